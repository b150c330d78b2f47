"""Small scenes with known answers, and a test case in which an unexpected warning is a failure."""

import unittest
import warnings
from typing import Any

import numpy as np
import wavetank

Scene = dict[str, Any]

BOX_OMEGA = 2 * np.pi * 5 / 24
STRIP_EDGES = {"left": "absorbing", "right": "absorbing", "bottom": "periodic", "top": "periodic"}


def box(**tables: object) -> Scene:
    """The lowest mode of a box with fixed sides, which swings at (c/2)·√(1/4² + 1/3²) = 5/24 Hz."""
    return {
        "tank": {"size": [4, 3], "resolution": 64, "edges": "fixed"},
        "initial": {"displacement": "sin(pi*x/4) * sin(pi*y/3)"},
        "probe": [{"name": "middle", "position": [2, 1.5]}],
    } | tables


def strip(tank: Scene | None = None, length: float = 8, source: Scene | None = None, **tables: object) -> Scene:
    """A plane wave from an eighth of the way along, of a wavelength of 40 cells unless `source` says otherwise."""
    x, height = length / 8, length / 40
    return {
        "tank": {"size": [length, height], "resolution": 320, "edges": STRIP_EDGES} | (tank or {}),
        "source": [{"name": "plane", "shape": "line", "from": [x, 0], "to": [x, height]} | (source or {"wavelength": x})],
        "probe": [{"name": "far", "position": [3 * x, height / 2]}],
        "screen": [{"name": "behind", "from": [7 * x, 0], "to": [7 * x, height]}],
    } | tables


def everywhere(**keys: object) -> Scene:
    return {"name": "all", "shape": "rectangle", "center": [0, 0], "size": [100, 100], "material": "medium"} | keys


class TankTest(unittest.TestCase):
    def setUp(self) -> None:
        self.enterContext(warnings.catch_warnings())
        warnings.simplefilter("error")

    def refuses(self, pattern: str) -> Any:
        return self.assertRaisesRegex(wavetank.InputError, pattern)
