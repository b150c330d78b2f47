"""A hump, fired bursts and a row of sources, against their closed forms."""

import numpy as np
from scipy.special import hankel2

from analysis import mismatch, worst
from checks import Measured, check
from sources import along_strip
from tank import Array, Table, cells, probes_at, run


def hump(cycles: Array) -> Array:
    return np.exp(-(np.pi * (cycles - 1.25)) ** 2)


def shots(name: str, *times: float) -> tuple[Table, ...]:
    return tuple({"time": time, "key": f"source.{name}.shots", "value": n + 1} for n, time in enumerate(times))


@check("A line's hump, and three more that are fired, against a Gaussian", "two overlap; 2 m on, λ = 100", 0.1, " %")
def fired_humps(backend: str) -> Measured:
    times = (1.2, 1.5, 2.7)  # whole numbers of steps
    result = along_strip(backend, {"signal": "hump", "amplitude": -2}, 2, shots("line", *times))
    exact = sum(-2 * hump(2 * (result.times - 1 - start)) for start in (0, *times))
    return Measured(100 * mismatch(result.probes[0], exact))


@check("A point's hump against the Green's function", "30 cells away, λ = 60", 0.15, " %")
def point_hump(backend: str) -> Measured:
    result = run(backend, {"tank": cells(64, 48), "probe": probes_at([[46.5, 24.5]]),
                           "source": [{"position": [16.5, 24.5], "signal": "hump", "frequency": 1 / 60}]}, time=220)
    # With the delay r·cosh w, the Green's function has no singularity.
    w = (np.arange(800) + 0.5) / 200
    a = np.pi * ((result.times[:, None] - 30 * np.cosh(w)) / 60 - 1.25)
    exact = 2 / np.pi * np.sum(-np.sqrt(2 * np.e) * a * np.exp(-a**2), axis=1) / 200
    return Measured(100 * mismatch(result.probes[0], exact))


@check("Drift of a closed tank's level after fired humps, over that from half a cycle", "one is retuned", 2e-5)
def level_after_shots(backend: str) -> Measured:
    retuned = {"time": 52, "key": "source.dipper.frequency", "value": 1 / 14}
    scene = {"tank": cells(16, 16, "free"), "change": [*shots("dipper", 11, 30), retuned],
             "source": [{"name": "dipper", "position": [5.3, 9], "signal": "hump", "frequency": 1 / 20}]}
    early, late = (run(backend, scene, time=time).field.sum() for time in (180, 300))
    return Measured(abs(late - early) / 120 / (4 * 20 / np.pi))


@check("A row against a sum of Hankel functions", "4 points, turned and phased; and grown from 2 while it runs; λ = 30",
       1.2, " %")
def row(backend: str) -> Measured:
    source = {"name": "row", "shape": "row", "position": [40, 44], "count": 4, "spacing": 11, "angle": 70,
              "phase_step": 50, "phase": 20, "frequency": 1 / 30}
    # At half the frequency for 90 s it loses a cycle and a half, and the points that join must lose them too.
    grown = {"source": [{**source, "count": 2, "phase_step": -80, "frequency": 1 / 60}],
             "change": [{"time": 90, "key": "source.row.frequency", "value": 1 / 30},
                        {"time": 100, "key": "source.row.count", "value": 4},
                        {"time": 110, "key": "source.row.phase_step", "value": 50}]}
    errors = []
    for scene, lost in (({"source": [source]}, 0), (grown, 1.5)):
        result = run(backend, {"tank": cells(88, 88), **scene}, time=360)
        x, y = result.centers()
        distances = [abs(x + 1j * y - 40 - 44j - 11 * (n - 1.5) * np.exp(1j * np.radians(70))) for n in range(4)]
        angle = 2 * np.pi * (result.summary["time"] / 30 - lost)
        exact = sum(-1j * hankel2(0, 2 * np.pi * r / 30) * np.exp(1j * (angle + np.radians(20 + 50 * n)))
                    for n, r in enumerate(distances)).imag
        away = np.min(distances, axis=0) > 4
        errors.append(mismatch(result.field[away], exact[away]))
    return Measured(100 * worst(errors))
