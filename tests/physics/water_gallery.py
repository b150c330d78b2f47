"""What the built-in scenes of real water claim, against what they measure. Most grids are coarser, to save time."""

import tempfile
from pathlib import Path

import numpy as np
from scipy.ndimage import map_coordinates
from scipy.special import ai_zeros, airy

from analysis import heading, mismatch, worst
from checks import Measured, check
from gallery import SCENES, call, first_screen
from tank import Array, Table
from water_theory import wavenumber


def field_at(backend: str, name: str, time: float, settings: Table) -> tuple[Array, float]:
    """The surface, and the side of its cells."""
    with tempfile.TemporaryDirectory() as folder:
        summary = call(name, settings, "--backend", backend, "--time", str(time), "--field", "u.npy", folder=folder)
        return np.load(Path(folder) / "u.npy").astype(float), summary["cell"]


# The wedge's edge is a caustic, where the height is Ai(0), a known share of the Airy function's peak just inside it.
@check("A boat's wake, its edge against the marked wedge", "two speeds", 1, "°")
def kelvin_wedge(backend: str) -> Measured:
    boat, mark = SCENES["ship-wake"]["source"][0], SCENES["ship-wake"]["note"][0]
    apex = np.array(mark["center"])
    back, out = abs(mark["to"] - apex)
    angles, distances = np.arange(10, 30, 0.05), np.linspace(15, 35, 200)

    def edge(speed: float) -> float:
        field, cell = field_at(backend, "ship-wake", (apex[0] - boat["position"][0]) / speed,
                               {"source.boat.velocity.x": speed, "tank.resolution": 320})
        x = apex[0] - np.outer(np.cos(np.radians(angles)), distances)
        y = apex[1] + np.outer(np.sin(np.radians(angles)), distances)
        heights = np.std(map_coordinates(field, [y / cell - 0.5, x / cell - 0.5]), axis=1)
        return float(angles[heights > heights.max() * airy(0)[0] / ai_zeros(1)[2][0]][-1])

    return Measured(worst([edge(speed) - np.degrees(np.arctan2(out, back)) for speed in (2.8, 3.4)]))


@check("Groups of waves against their predicted shape", "deep and shallow", 0.1)
def groups(backend: str) -> Measured:
    screens = [first_screen(backend, "group-velocity", 0, 36, {"tank.depth": depth})
               for depth in (0.6, 0.1)]
    return Measured(worst([mismatch(screen.displacement, screen.predicted_displacement) for screen in screens]))


@check("Snell's law over the glass plate", "two frequencies", 1, "°")
def glass_plate(backend: str) -> Measured:
    def error(frequency: float) -> float:
        field, cell = field_at(backend, "glass-plate", 2.8, {"source.bar.frequency": frequency, "tank.resolution": 240})
        deep, shallow = (wavenumber(frequency / np.sqrt(9810), depth, 7.34) for depth in (10, 2))  # in mm
        turn = 45 - np.degrees(np.arcsin(np.sin(np.pi / 4) * deep / shallow))
        return heading(field[round(0.02 / cell):round(0.1 / cell), round(0.22 / cell):round(0.33 / cell)]) + turn

    return Measured(worst([error(6), error(8)]))


@check("Swell, its intensity on the way to the shore", "from 15 m deep to 1.3 m", 0.05)
def shoaling(backend: str) -> Measured:
    screen = first_screen(backend, "swell", 152, 176, {"tank.resolution": 240})
    return Measured(worst(screen.intensity / screen.predicted - 1))


# The law is for a slope much longer than the wave. This one reflects a little of so long a pulse.
@check("A tsunami's height on the shelf against Green's law", "from 4,000 m deep to 250 m", 0.08)
def greens_law(backend: str) -> Measured:
    screen = first_screen(backend, "tsunami", 0, 4700, {"tank.resolution": 320})
    crest = np.argmax(screen.displacement)
    return Measured(abs(screen.displacement[crest] / screen.predicted_displacement[crest] - 1))
