"""Free walls that pass through cells, and sources and probes beside them."""

import numpy as np
from scipy.special import hankel1

from analysis import frequency_near, tone, windowed, worst
from checks import Measured, check
from tank import Array, Table, cells, probes_at, run, sides

SOLID = {"shape": "rectangle", "center": [0, 0], "size": [1000, 1000], "material": "free"}


def axes(degrees: float) -> tuple[Array, Array]:
    ahead = np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])
    return ahead, np.array([-ahead[1], ahead[0]])


def bar(center: Array, size: list[float], degrees: float, material: str) -> Table:
    return {"shape": "rectangle", "center": center, "size": size, "angle": degrees, "material": material}


def amplitudes(times: Array, traces: Array, frequency: float, settle: float) -> Array:
    late = times > settle
    scale = 2 / windowed(np.ones(np.count_nonzero(late))).sum()
    return np.array([scale * abs(tone(times[late], windowed(trace[late]), frequency)) for trace in traces])


def pipe_error(backend: str, degrees: float, index: float = 1, courant: float = 0.6) -> float:
    """Of the lowest frequencies of two closed pipes side by side, 4 and 8 cells wide."""
    length, middle = 60, np.array([40.13, 40.29])
    ahead, aside = axes(degrees)
    centers = [middle - 6 * aside, middle + 5 * aside]
    pipes = [{**bar(center, [length, width], degrees, "medium"), "index": index}
             for center, width in zip(centers, (4, 8))]
    exact = 1 / (2 * length * index)
    start = f"sin(pi*({ahead[0]}*x + {ahead[1]}*y - {ahead @ middle})/{length})"
    result = run(backend, {"tank": cells(80, 80, "free", courant=courant), "object": [SOLID, *pipes],
                           "initial": {"displacement": start},
                           "probe": probes_at([center + 25 * ahead for center in centers])}, time=8 / exact)
    return worst([frequency_near(result.times, trace, exact) / exact - 1 for trace in result.probes])


@check("Slanted pipes, lowest frequency", "60 cells long, 4 and 8 wide, at 45° and 20°", 0.02, " %")
def slanted_pipes(backend: str) -> Measured:
    return Measured(100 * worst([pipe_error(backend, degrees) for degrees in (45, 20)]))


@check("The same, filled with a medium", "index 1.5, at 33°", 0.02, " %")
def filled_pipes(backend: str) -> Measured:
    return Measured(100 * pipe_error(backend, 33, index=1.5))


@check("The same at the stability limit, where no mass is spare", "C = 0.707, at 45° and 20°", 0.8, " %")
def pipes_at_the_limit(backend: str) -> Measured:
    return Measured(100 * worst([pipe_error(backend, degrees, courant=0.707) for degrees in (45, 20)]))


@check("Source and probes on a slanted wall, against 2·\\|H₀\\|", "λ = 20, r = 1–2λ, at 27°", 1.5, " %")
def on_the_wall(backend: str) -> Measured:
    ahead, aside = axes(27)
    foot, distances = np.array([100.3, 95.4]), np.arange(20, 40, 1.3)
    surface = foot + 0.01 * aside
    # The wall bends where it enters a layer, so the tank is too large for that echo to arrive.
    result = run(backend, {"tank": cells(230, 210), "object": [bar(foot - 100 * aside, [500, 200], 27, "free")],
                           "source": [{"position": surface, "frequency": 1 / 20}],
                           "probe": probes_at(surface + np.outer(distances, ahead))}, time=200)
    exact = 2 * abs(hankel1(0, 2 * np.pi * distances / 20))
    return Measured(100 * worst(amplitudes(result.times, result.probes, 1 / 20, 90) / exact - 1))


@check("Plane wave down a duct into the layers, amplitude", "λ = 30, 5.5 cells wide, pushed and imposed", 0.8, " %")
def duct(backend: str) -> Measured:
    errors = []
    for imposed in (False, True):
        line = {"shape": "line", "from": [10.5, 0], "to": [10.5, 16], "frequency": 1 / 30, "imposed": imposed}
        result = run(backend, {"tank": cells(60, 16, sides("absorbing", "free")), "source": [line],
                               "object": [SOLID, bar(np.array([30, 7.95]), [200, 5.5], 0, "medium")],
                               "probe": probes_at([[x, y] for x in range(20, 60, 4) for y in (5.25, 8, 10.65)])},
                     time=400)
        errors.append(worst(amplitudes(result.times, result.probes, 1 / 30, 150) - 1))
    return Measured(100 * worst(errors))


@check("Heard just behind a thin wall, with sources just before it", "0.1 cells from it, at 0°, 27° and 45°", 0)
def behind_the_wall(backend: str) -> Measured:
    heard = []
    for degrees in (0, 27, 45):
        ahead, aside = axes(degrees)
        middle = np.array([20.3, 20.2])
        along = middle + np.outer(np.arange(-12, 12, 0.37), ahead)
        wall = {"shape": "line", "points": [middle - 50 * ahead, middle + 50 * ahead], "thickness": 1,
                "material": "free"}
        result = run(backend, {"tank": cells(40, 40, "free"), "object": [wall],
                               "source": [{"position": spot, "frequency": 0.05} for spot in along + 0.6 * aside],
                               "probe": probes_at([middle + 0.6 * aside, *(along - 0.6 * aside)])}, steps=100)
        heard.append(worst(result.probes[1:]) / worst(result.probes[0]))
    return Measured(worst(heard))


@check("A level of 1 beside a wall and 0 inside, read from a map", "field and probes, also as it travels off", 1e-6)
def level_beside_the_wall(backend: str) -> Measured:
    y, x = np.indices((32, 32)) + 0.5
    water = 1.0 * (np.hypot(x - 22.2, y - 19.1) > 9.15)
    disc = {"shape": "circle", "center": [22.2, 19.1], "radius": 9.15, "material": "free"}
    scene = {"tank": cells(32, 32, "free"), "object": [disc], "initial": {"displacement": {"file": "level.npy"}},
             "probe": probes_at([[15.7, 12.6], [22.2, 12]])}
    still = run(backend, scene, steps=50, arrays={"level.npy": water})
    moved = run(backend, {**scene, "object": [{**disc, "travel": [0, 5], "period": 60}]}, steps=50,
                arrays={"level.npy": water})
    return Measured(worst([worst(still.field - water), worst(still.probes[0] - 1), worst(still.probes[1]),
                           moved.probes[1, -1] - 1]))
