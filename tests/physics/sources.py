"""Signals, beams, motions and changes do what the scene format says."""

from collections.abc import Callable
from functools import cache

import numpy as np
from scipy.ndimage import gaussian_filter1d
from scipy.optimize import brentq

from analysis import heading, mismatch, worst
from checks import Measured, check
from tank import STEP, Array, Run, Table, cells, probes_at, run, run_steady, sides, upright_line

Signal = Callable[[Array], Array]


def ease(cycles: Array) -> Array:
    r = np.clip(cycles / 2, 0, 1)
    return r - np.sin(2 * np.pi * r) / (2 * np.pi)


def sine(cycles: Array, degrees: float = 0) -> Array:
    return np.sin(2 * np.pi * cycles + np.radians(degrees)) * ease(cycles)


def ricker(cycles: Array) -> Array:
    a = np.pi * (cycles - 1.5)
    return (1 - 2 * a**2) * np.exp(-(a**2))


def rate_of(signal: Signal) -> Signal:
    return lambda t: (signal(t + 1e-6) - signal(t - 1e-6)) / 2e-6


def along_strip(backend: str, source: Table, distance: float, changes: tuple[Table, ...] = ()) -> Run:
    """Five seconds of a plane wave at 2 m/s. At 2 Hz a wavelength is 100 cells, and no echo returns in time."""
    tank = {"size": [12, 0.08], "resolution": 1200, "speed": 2, "edges": sides("free", "periodic")}
    return run(backend, {"tank": tank, "source": [upright_line(6.005, 0.08, name="line", frequency=2, **source)],
                         "probe": probes_at([[6.005 + distance, 0.03]]), "change": changes}, time=5)


@check("Signals from a line against A·s(t − distance/c)", "each signal, with start, stop, phase and repeat", 0.5, " %")
def signals(backend: str) -> Measured:
    def packet(t: Array) -> Array:
        return -np.sin(np.pi * np.clip(2 * t / 3, 0, 1)) ** 2 * np.cos(4 * np.pi * t) / (4 * np.pi)

    def chirp(t: Array) -> Array:
        cycles = 2 * t + t**2 / 8
        return -ease(cycles) * ease(10 - cycles) * np.cos(2 * np.pi * cycles) / (2 * np.pi * (2 + t / 4))

    cases: list[tuple[Table, Signal]] = [
        ({"amplitude": -3, "phase": 70, "start": 0.3, "stop": 4},
         lambda t: -3 * sine(2 * (t - 0.3), 70) * ease(2 * (4 - t))),
        ({"signal": "ricker", "repeat": 1.1}, lambda t: sum(ricker(2 * (t - 1.1 * n)) for n in range(5))),
        ({"signal": "packet", "cycles": 3, "repeat": 2}, rate_of(lambda t: packet(t % 2))),
        ({"signal": "chirp", "end_frequency": 3, "duration": 4}, rate_of(chirp)),
        ({"signal": "formula", "formula": "t^2 * exp(-3*t)", "start": 1},
         lambda t: np.maximum(t - 1, 0) ** 2 * np.exp(-3 * (t - 1)))]
    errors = []
    for source, signal in cases:
        result = along_strip(backend, source, -0.2)
        errors.append(mismatch(result.probes[0], signal(result.times - 0.1)))
    return Measured(100 * worst(errors))


@check("Phase through a `[[change]]`", "frequency stepped and glided, speed, Courant number, resolution", 2, " %")
def changes(backend: str) -> Measured:
    frequency = {"time": 1.5, "key": "source.line.frequency", "value": 3}
    cases: list[tuple[Table, Signal]] = [
        (frequency, lambda t: 2 * t + np.maximum(t - 1.5, 0)),
        ({**frequency, "over": 2}, lambda t: 2 * t + np.clip(t - 1.5, 0, 2) ** 2 / 4 + np.maximum(t - 3.5, 0)),
        ({"time": 1.6, "key": "tank.speed", "value": 1.5}, lambda t: 2 * t),
        ({"time": 1.6, "key": "tank.courant", "value": 0.4}, lambda t: 2 * t),
        ({"time": 1.6, "key": "tank.resolution", "value": 1500}, lambda t: 2 * t)]
    errors = []
    for change, cycles in cases:
        result = along_strip(backend, {}, 0, (change,))
        errors.append(mismatch(result.probes[0], sine(cycles(result.times))))
    return Measured(100 * worst(errors))


@check("Probe times and `--time` across a change of speed", "seconds", 1e-9)
def clock(backend: str) -> Measured:
    result = run(backend, {"tank": cells(16, 16, "free"), "probe": probes_at([[3, 3]]),
                           "change": [{"time": 5, "key": "tank.speed", "value": 4}]}, time=7)
    # Nine steps of 0.6 s reach the change, and eleven of 0.15 s the end.
    exact = np.cumsum([0] + 9 * [0.6] + 11 * [0.15])
    return Measured(worst([*(result.times - exact), result.summary["time"] - exact[-1], result.summary["dt"] - 0.15]))


@check("Probes and intensity against each other and the field", "5000 steps, a late poke", 1e-5)
def records(backend: str) -> Measured:
    result = run(backend, {"tank": cells(24, 19, "fixed"), "probe": probes_at([[7.5, 11.5], [7.75, 12.1]]),
                           "poke": [{"position": [7.5, 11.5], "radius": 2, "amplitude": 1.5, "time": 2}]},
                 steps=5000, average_from=30)
    on_cell, between = result.probes
    bilinear = np.array([0.4, 0.6]) @ result.field[11:13, 7:9] @ np.array([0.75, 0.25])
    return Measured(worst([result.intensity[11, 7] / np.mean(on_cell[50:] ** 2) - 1, between[-1] - bilinear,
                           *(on_cell[:5] - [0, 0, 0, 0, 1.5]), len(on_cell) - 5001]))


def beam(backend: str, steer: float, taper: float) -> Run:
    line = {"shape": "line", "from": [10, 10], "to": [10, 310], "frequency": 1 / 20, "taper": taper, "steer": steer}
    return run_steady(backend, {"tank": cells(96, 320), "source": [line]}, 160, 20)


@check("Steering angle", "25° and −40°, λ = 20", 0.5, "°")
def steering(backend: str) -> Measured:
    return Measured(worst([heading(beam(backend, steer, 0.5).field[:, 12:]) - steer for steer in (25, -40)]))


@check("Taper against a raised cosine", "taper 0.6, 15λ long", 2, " %")
def taper(backend: str) -> Measured:
    result = beam(backend, 0, 0.6)
    inset = np.clip((150 - abs(result.centers()[1][:, 10] - 160)) / 90, 0, 1)
    return Measured(100 * worst(result.amplitude[:, 10] - (1 - np.cos(np.pi * inset)) / 2))


def retarded_wave(path: Callable[[Array], Array], listener: complex, time: float, frequency: float) -> float:
    """A sine from a moving point, by the Green's function. Places are complex numbers."""
    if abs(listener - path(np.array(0.0))) >= time:
        return 0
    last = brentq(lambda sent: time - sent - abs(listener - path(np.array(sent))), 0, time)
    # The substitution sent = last·(1 − w²) removes the singularity at the wave front.
    w = (np.arange(600) + 0.5) / 600
    sent = last * (1 - w**2)
    spread = np.sqrt((time - sent) ** 2 - abs(listener - path(sent)) ** 2)
    return 2 / np.pi * np.mean(sine(frequency * sent) * 2 * last * w / spread)


@cache
def motion_errors(backend: str) -> Array:
    """At every step, as shares of the peak."""
    orbit = {"motion": "orbit", "center": [40, 50], "period": 300}
    cases: list[tuple[Table, Callable[[Array], Array]]] = [
        ({"velocity": [0.1, -0.05]}, lambda t: 30 + 50j + (0.1 - 0.05j) * t),
        ({"motion": "shuttle", "travel": [6, 8], "period": 200},
         lambda t: 30 + 50j + (6 + 8j) * (1 - abs(t % 200 / 100 - 1))),
        (orbit, lambda t: 40 + 50j - 10 * np.exp(2j * np.pi * t / 300)),
        ({**orbit, "clockwise": True}, lambda t: 40 + 50j - 10 * np.exp(-2j * np.pi * t / 300))]
    errors = []
    for motion, path in cases:
        result = run(backend, {"tank": cells(96, 96), "probe": probes_at([[80.5, 75.5]]),
                               "source": [{"position": [30, 50], "frequency": 1 / 60, **motion}]}, time=360)
        exact = np.array([retarded_wave(path, 80.5 + 75.5j, time, 1 / 60) for time in result.times])
        errors.append((result.probes[0] - exact) / worst(exact))
    return np.array(errors)


@check("Moving sources against the retarded Green's function", "straight, shuttle and both orbits, λ = 60", 2, " %")
def motions(backend: str) -> Measured:
    return Measured(100 * worst(motion_errors(backend)))


@check("The same without the shortest waves", "smoothed over σ = λ/15", 1, " %")
def smoothed_motions(backend: str) -> Measured:
    return Measured(100 * worst(gaussian_filter1d(motion_errors(backend), 4 / STEP, mode="constant")))


@check("Drift of a closed tank's level, over that from half a cycle", "after stopped sines, packets and chirps", 1e-3)
def level_at_rest(backend: str) -> Measured:
    chirp = {"signal": "chirp", "end_frequency": 1 / 15, "duration": 130}
    drifts = []
    for source in ({"stop": 163, "phase": 30}, {"stop": 51}, {"signal": "ricker"}, {"signal": "packet", "cycles": 1.3},
                   {"signal": "packet", "stop": 71}, chirp, {**chirp, "stop": 60}):
        scene = {"tank": cells(16, 16, "free"), "source": [{"position": [5.3, 9], "frequency": 1 / 20, **source}]}
        early, late = (run(backend, scene, time=time).field.sum() for time in (180, 300))
        drifts.append((late - early) / 120 / (4 * 20 / np.pi))
    return Measured(worst(drifts))
