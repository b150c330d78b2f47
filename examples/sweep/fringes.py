"""Prints each slit spacing of sweep.sh, and the angle of the first dark fringe as measured and as predicted."""

import json
from pathlib import Path

import numpy as np

WAVELENGTH, SLITS_X, MIDDLE_Y = 0.5, 2.58, 4.5  # of the scene, in metres

for path in sorted(Path("out").glob("*.npy")):
    spacing = float(path.stem)
    cell = json.loads(path.with_suffix(".json").read_text())["cell"]
    intensity = np.load(path)
    edge = intensity[round(MIDDLE_Y / cell) :, -1]  # up the right edge, from the middle
    dark = np.argmax(np.diff(edge) > 0)
    angle = np.arctan2((dark + 0.5) * cell, intensity.shape[1] * cell - SLITS_X)
    print(f"{spacing} m: {np.degrees(angle):.1f}°, theory {np.degrees(np.arcsin(WAVELENGTH / 2 / spacing)):.1f}°")
