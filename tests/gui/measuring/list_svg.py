"""Parses an SVG as XML, and lists its texts, lines and pictures, one to a row: `list_svg.py IN.svg OUT.txt`."""

import sys
from pathlib import Path
from xml.etree import ElementTree

SVG = "{http://www.w3.org/2000/svg}"
root = ElementTree.parse(sys.argv[1]).getroot()
rows = [f"text\t{text.get('x')} {text.get('y')}\t{text.text}" for text in root.iter(SVG + "text")]
rows += [f"line\t{line.get('stroke-dasharray', '')}\t{line.get('points')}" for line in root.iter(SVG + "polyline")]
rows += [f"image\t\t{image.get('{http://www.w3.org/1999/xlink}href')}" for image in root.iter(SVG + "image")]
Path(sys.argv[2]).write_text("\n".join(rows) + "\n", encoding="utf-8")
