"""What walls let through, and what absorbing ones send back."""

import numpy as np

from analysis import tone, worst
from checks import Measured, check
from tank import Array, Table, cells, probes_at, run, sides

MATERIALS = ("fixed", "free", "absorbing")
THIN = 0.01


def head_on_reflection(backend: str, degrees: float) -> float:
    """A beam's echo from an absorbing wall, as a share of its echo from a fixed one."""
    ahead = np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])
    aside = np.array([-ahead[1], ahead[0]])
    middle = np.array([80.2, 80.1])
    beam = {"shape": "line", "from": middle - 20 * ahead - 70 * aside, "to": middle - 20 * ahead + 70 * aside,
            "taper": 1, "signal": "packet", "cycles": 4, "frequency": 1 / 20}

    def heard(solver: str, material: str) -> complex:
        wall = {"shape": "rectangle", "center": middle + 70 * ahead, "size": [100, 500], "angle": degrees}
        result = run(solver, {"tank": cells(160, 160), "source": [beam], "probe": probes_at([middle]),
                              "object": [{**wall, "material": material}]}, time=190)
        return tone(result.times, result.probes[0], 1 / 20)

    unhindered = heard("cpu", "medium")
    return abs(heard(backend, "absorbing") - unhindered) / abs(heard("cpu", "fixed") - unhindered)


@check("Absorbing wall, head-on reflection, square to the grid", "λ = 20", 5, " %")
def absorbing_square(backend: str) -> Measured:
    return Measured(100 * head_on_reflection(backend, 0))


@check("Absorbing wall, head-on reflection, slanted", "λ = 20, at 8°, 16°, 23°, 34° and 45°", 5, " %")
def absorbing_slanted(backend: str) -> Measured:
    return Measured(100 * worst([head_on_reflection(backend, degrees) for degrees in (8, 16, 23, 34, 45)]))


def pens(at: Array, material: str) -> list[list[Table]]:
    """Ways to fence in the point `at`, all within 11 cells of it."""
    turns = np.radians([17, 137, 257])
    spokes = np.column_stack([np.cos(turns), np.sin(turns)])
    corners = at + 8 * spokes
    edges = [(a + (a - b) * 0.1, b + (b - a) * 0.1) for a, b in zip(corners, np.roll(corners, 1, axis=0))]
    rim = {"outline": True, "thickness": THIN}
    fences: list[list[Table]] = [
        [{"shape": "circle", "center": at, "radius": 7.3, **rim}],
        [{"shape": "ellipse", "center": at, "radii": [9, 4], "angle": 33, **rim}],
        [{"shape": "rectangle", "center": at, "size": [12, 9], "angle": 45, **rim}],
        [{"shape": "polygon", "points": corners, **rim}],
        [{"shape": "line", "points": [*corners, corners[0]], "thickness": THIN}],
        [{"shape": "arc", "center": at, "radius": 6.1, "sweep": 360, "thickness": THIN}],
        [{"shape": "parabola", "center": at + [-4 * side, 0], "angle": 90 - 90 * side, "focal_length": 2,
          "aperture": 14, "thickness": THIN} for side in (1, -1)],
        [{"shape": "lens", "center": at + 3 * spoke, "angle": np.degrees(turn), "aperture": 14,
          "curvatures": [0.02, -0.02], "thickness": THIN} for spoke, turn in zip(spokes, turns)],
        [{"shape": "rectangle", "center": at + 3 * spoke, "size": [THIN, 14], "angle": np.degrees(turn)}
         for spoke, turn in zip(spokes, turns)],
        [{"shape": "slits", "from": a, "to": b + (b - a) * 1.2, "count": 1, "width": 0.1, "thickness": THIN}
         for a, b in ((at + (a - at) / 2.6, at + (b - at) / 2.6) for a, b in edges)],
        [{"shape": "polygon", "points": [a, b, b + THIN]} for a, b in edges],
        [{"shape": "circle", "center": at, "radius": 7.3},
         {"shape": "circle", "center": at, "radius": 7.3 - THIN, "material": "medium"}],
    ]
    return [[{"material": material, **part} for part in fence] for fence in fences]


@check("Leak out of thin pens", "every shape and material, slivers, a ring left by an eraser", 0)
def pen_leak(backend: str) -> Measured:
    kinds = len(pens(np.zeros(2), "fixed"))
    objects, spots = [], []
    for row, material in enumerate(2 * MATERIALS):
        for kind in range(kinds):
            # The first three rows are centred on cells, where ties are likeliest.
            spots.append(np.array([kind, row]) * (26 if row < 3 else 26.03) + 12.5)
            objects += pens(spots[-1], material)[kind]
    result = run(backend, {"tank": cells(26 * kinds, 26 * 6, "free"), "object": objects,
                           "source": [{"position": spot, "frequency": 0.1} for spot in spots]}, steps=150,
                 average_from=0)
    x, y = result.centers()
    outside = np.all([np.hypot(x - a, y - b) > 12 for a, b in spots], axis=0)
    return Measured(np.sqrt(worst(result.intensity[outside]) / min(result.intensity[int(b), int(a)] for a, b in spots)))


@check("Leak past thin, slanted barriers", "through the layers, across periodic edges, up to closed ones", 0)
def barrier_leak(backend: str) -> Measured:
    leaks = []
    for edge in ("absorbing", "periodic", "free"):
        # A barrier must meet itself across a periodic edge.
        path = np.array([[20.2, 0], [27.9, 17], [20.2 if edge == "periodic" else 34.1, 37]])
        barriers = [[{"shape": "line", "points": path, "thickness": THIN}],
                    [{"shape": "polygon", "points": [*path, *(path[::-1] + [THIN, 0])]}]]
        # Side by side, with a source in every other bay.
        cases = [(barrier, material) for barrier in barriers for material in MATERIALS]
        objects = [{**part, "points": np.array(part["points"]) + [32 * n, 0], "material": material}
                   for n, (barrier, material) in enumerate(cases) for part in barrier]
        sources = [{"position": [9 + 32 * n, 9], "frequency": 0.1} for n in range(0, len(cases) + 1, 2)]
        result = run(backend, {"tank": cells(32 * len(cases) + 20, 37, sides("absorbing", edge)), "object": objects,
                               "source": sources}, steps=300, average_from=0)
        bays = result.intensity[:, 9::32].max(axis=0)
        leaks.append(np.sqrt(bays[1::2].max() / bays[::2].min()))
    return Measured(worst(leaks))
