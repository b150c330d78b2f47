"""Absorbing edges."""

import numpy as np

from analysis import worst
from checks import Measured, check
from tank import Array, Table, cells, probes_at, run, sides

SIDE = 80
MOST_PROBES = 1000


def echo(backend: str, edges: Table, pulse: list[float], strips: tuple[Table, ...] = ()) -> Measured:
    """The difference from a tank too large to echo in time, in dB of the highest wave that reaches an edge."""
    points = np.indices((SIDE, SIDE)).reshape(2, -1).T + 0.5
    on_rim = np.any((points < 1) | (points > SIDE - 1), axis=1)

    def record(solver: str, margin: int) -> tuple[Array, Array]:
        grown = {side: margin * (kind == "absorbing") for side, kind in edges.items()}
        shift = np.array([grown["left"], grown["bottom"]])
        scene = {
            "tank": cells(SIDE + grown["left"] + grown["right"], SIDE + grown["bottom"] + grown["top"], edges),
            "object": [{**strip, "shape": "rectangle", "center": strip["center"] + shift} for strip in strips],
            "poke": [{"position": pulse + shift, "radius": 3}]}
        results = [run(solver, {**scene, "probe": probes_at(points[first:first + MOST_PROBES] + shift)}, time=200)
                   for first in range(0, len(points), MOST_PROBES)]
        return results[0].times, np.vstack([result.probes for result in results])

    (times, small), (_, large) = record(backend, 0), record("cpu", 110)
    peak = worst(large[on_rim])
    error = abs(small - large).max(axis=0) / peak
    return Measured(20 * np.log10(worst(error)), {"x": times, "measured": 20 * np.log10(error + 1e-12)})


@check("Open edges, worst cell against a larger tank", "drop of σ = 3 cells, 14 cells from a corner", -86, " dB")
def open_edges(backend: str) -> Measured:
    return echo(backend, sides("absorbing", "absorbing"), [14, 14])


@check("The same with mixed edges", "fixed top and bottom, absorbing sides", -49, " dB")
def mixed_edges(backend: str) -> Measured:
    return echo(backend, sides("absorbing", "fixed"), [30, 35])


@check("The same with objects in the layer", "a barrier and a half-plane of index 1.5", -59, " dB")
def objects_in_layer(backend: str) -> Measured:
    barrier = {"center": [10, 0], "size": [3, 1000]}
    half_plane = {"center": [0, 555], "size": [1000, 1000], "material": "medium", "index": 1.5}
    return echo(backend, sides("absorbing", "absorbing"), [40, 35], (half_plane, barrier))


@check("Trapped mode, last fifth of the run over the second", "slow patch in a channel into the layers, 1e5 steps", 1)
def trapped_mode(backend: str) -> Measured:
    # One bank is a fixed edge, and the other a wall that runs through the layers.
    result = run(backend, {
        "tank": cells(16, 16, {**sides("absorbing", "fixed"), "top": "free"}),
        "object": [{"shape": "circle", "center": [8, 7], "radius": 3, "material": "medium", "index": 1.25},
                   {"shape": "rectangle", "center": [8, 16], "size": [100, 4]}],
        "poke": [{"position": [7, 6], "radius": 1.5}], "probe": probes_at([[6, 6]])}, steps=99_999)
    fifths = np.split(result.probes[0], 5)
    return Measured(np.std(fifths[4]) / np.std(fifths[1]))


@check("Swell left by a start or a poke that reaches the layers", "peak from 8 to 24 crossings later", 1, " %")
def swell(backend: str) -> Measured:
    starts: list[Table] = [{"initial": {"displacement": "sin(x/4)"}}, {"initial": {"velocity": "cos(x/4) / 4"}},
                           {"poke": [{"position": [0, 0], "radius": 5}]}]
    late = []
    for start in starts:
        result = run(backend, {"tank": cells(64, 64), "probe": probes_at([[1, 1], [32, 32]]), **start}, time=24 * 64)
        late.append(worst(result.probes[:, result.times > 8 * 64]))
    return Measured(100 * worst(late))
