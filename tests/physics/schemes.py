"""The update itself: the two classic schemes as special cases, and one back end against the other."""

from pathlib import Path

import numpy as np

from analysis import mismatch, worst
from checks import Measured, check
from tank import STEP, Array, cells, run, sides


def laplacian(u: Array) -> Array:
    """With the indices of neighbours clamped."""
    padded = np.pad(u, 1, mode="edge")
    return padded[:-2, 1:-1] + padded[2:, 1:-1] + padded[1:-1, :-2] + padded[1:-1, 2:] - 4 * u


@check("`classic-mesh` against the velocity form in float64", "500 steps", 1e-4)
def classic_mesh(backend: str) -> Measured:
    u, v = np.zeros((2, 128, 128))
    u[64, 64] = 10
    for _ in range(500):
        v[1:-1, 1:-1] = 0.999 * (v + 0.5 * laplacian(u))[1:-1, 1:-1]
        u += v
    return Measured(mismatch(run(backend, "classic-mesh", steps=500).field, u))


@check("`classic-cubes` against plain leapfrog in float64", "600 steps", 1e-4)
def classic_cubes(backend: str) -> Measured:
    u = np.zeros((256, 256))
    u[127:129, 127:129] = 0.2
    past = u.copy()
    for _ in range(600):
        u, past = 2 * u - past + (1 / 60) ** 2 * laplacian(u) / (10 / 256) ** 2, u
    return Measured(mismatch(run(backend, "classic-cubes", steps=600).field, u))


@check("`staircase` against leapfrog on whole cells in float64", "a free disc, 300 steps", 3e-5)
def staircase(backend: str) -> Measured:
    y, x = np.indices((40, 40)) + 0.5
    water = np.hypot(x - 22.2, y - 19.1) > 9.15
    u = water * np.cos(x / 3)
    past = u.copy()
    for _ in range(300):
        u, past = water * (2 * u - past + STEP**2 * (laplacian(u) - u * laplacian(1.0 * water))), u
    disc = {"shape": "circle", "center": [22.2, 19.1], "radius": 9.15, "material": "free"}
    scene = {"tank": cells(40, 40, "free", staircase=True), "object": [disc],
             "initial": {"displacement": "cos(x/3)", "start": "classic"}}
    return Measured(mismatch(run(backend, scene, steps=300).field, u))


@check("A constant field, change", "C = 0.45, with damping, a medium and free and absorbing walls", 0)
def constant_field(backend: str) -> Measured:
    objects = [{"shape": "circle", "center": [x, 12], "radius": 4.3, "material": material, **more}
               for x, material, more in ((10, "free", {}), (20, "absorbing", {}), (30, "medium", {"index": 1.7}))]
    changes = []
    for damping, edges in ((0, "free"), (0.01, sides("periodic", "free"))):
        scene = {"tank": cells(75, 53, edges, courant=0.45, damping=damping), "object": objects,
                 "initial": {"displacement": 0.7}}
        start, end = (run(backend, scene, steps=steps).field for steps in (0, 2000))
        changes += [worst(end - start), np.median(end) - float(np.float32(0.7))]
    return Measured(worst(changes))


@check("Against the other back end: field, intensity and probes", "a scene that uses everything", 1e-4)
def agreement(backend: str) -> Measured:
    scene = str(Path(__file__).resolve().with_name("everything.toml"))
    ours, theirs = (run(name, scene, time=15, average_from=2, probed=True)
                    for name in (backend, "gl" if backend == "cpu" else "cpu"))
    return Measured(worst([mismatch(getattr(ours, part), getattr(theirs, part))
                           for part in ("field", "intensity", "probes", "times")]))
