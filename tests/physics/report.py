"""Rewrites the measured part of validation.md, and its picture, in the folder given. scripts/validate runs this."""

import os
import re
import subprocess
import sys
from pathlib import Path

import bursts_and_rows
import edges
import found_modes
import hard_walls
import materials
import media
import modes
import optics
import responses
import schemes
import sources
import walls
import water
from checks import BACKENDS, Check, checks_in
from figure import draw

SECTIONS = {"Closed tanks": modes, "Absorbing edges": edges, "Travelling waves": optics, "The update": schemes,
            "Walls": walls, "Free walls that cut cells": hard_walls, "Media, lenses and mirrors": media,
            "Densities and absorption": materials, "Sources, changes and outputs": sources, "Real water": water,
            "Modes and resonances": found_modes, "Humps, shots and rows": bursts_and_rows,
            "Spectra, phasors, power and far fields": responses}
START, END = "<!-- scripts/validate writes from here -->", "<!-- to here -->"


def number(value: float, unit: str) -> str:
    small = 0 < abs(value) < 0.01 and not unit
    text = re.sub(r"(\.0)?e-0?", "e-", f"{value:.1e}") if small else f"{value:.3g}"
    return re.sub("^-", "−", text) + unit


def row(item: Check) -> str:
    values = [item.measure(backend).value for backend in BACKENDS]
    cells = [number(value, item.unit) + ("" if item.passes(value) else " **missed**") for value in values]
    relation = "≥ " if item.at_least else "≤ " if item.bound != 0 else ""
    line = f"| {item.title} | {item.setting} | {' | '.join(cells)} | {relation}{number(item.bound, item.unit)} |"
    print(line, file=sys.stderr)
    return line


def machine() -> str:
    text = subprocess.run([os.environ["WAVETANK"], "info"], capture_output=True, text=True, check=True).stdout
    facts = dict(re.findall(r"^(.+?) {2,}(.+)$", text, re.MULTILINE))
    return f"`cpu` ran with SIMD target {facts['SIMD target']}, and `gl` on {facts['OpenGL renderer']}."


def main(docs: Path) -> int:
    lines = [START, "", machine(), ""]
    for title, module in SECTIONS.items():
        lines += [f"### {title}", "", "| Check | Setting | `cpu` | `gl` | Required |", "|---|---|---|---|---|"]
        lines += [*map(row, checks_in(module).values()), ""]
    page = docs / "validation.md"
    text = page.read_text(encoding="utf-8")
    page.write_text(text[:text.index(START)] + "\n".join([*lines, ""]) + text[text.index(END):], encoding="utf-8")
    draw(docs / "images" / "validation.png")
    return int(any("**missed**" in line for line in lines))


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
