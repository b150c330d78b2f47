"""Compares waves over an elliptic shoal with the measurements of Berkhoff, Booij and Radder (1982).

    berkhoff.py FOLDER    FOLDER holds section1.dat to section5.dat and section678.dat, as NHWAVE distributes them.
"""

import sys
from pathlib import Path

import numpy as np
from scipy.ndimage import map_coordinates

from checks import BACKENDS
from tank import Array, run

AMPLITUDE = 0.0232
BOUND = 0.27
ORIGIN = np.array([12, 10])  # of the measurements, in the built-in scene


def measurements(folder: Path) -> Array:
    """A row of x, y and the amplitude for each point."""
    rows = [[2 * number - 1, y, height] for number in range(1, 6) for y, height in np.loadtxt(folder / f"section{number}.dat")]
    rows += [[-x, y, height] for x, *heights in np.loadtxt(folder / "section678.dat") for y, height in zip((-2, 0, 2), heights)]
    return np.array(rows) * [1, 1, 1e-3]


def error(backend: str, points: Array) -> float:
    """The root mean square, as a share of the incident amplitude."""
    result = run(backend, "berkhoff-shoal", time=50, average_from=40)
    columns, rows = ((points[:, :2] + ORIGIN) / result.summary["cell"] - 0.5).T
    ours = map_coordinates(result.amplitude, [rows, columns], order=1)
    return float(np.sqrt(np.mean((ours - points[:, 2])**2)) / AMPLITUDE)


def main(folder: Path) -> int:
    points = measurements(folder)
    errors = {backend: error(backend, points) for backend in BACKENDS}
    for backend, value in errors.items():
        print(f"{backend}: {value:.3f} over {len(points)} points; required: at most {BOUND}")
    return int(not all(value <= BOUND for value in errors.values()))


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
