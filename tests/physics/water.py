"""Real water. A cell is 1 m and gravity is 1 m/s², so depths, lengths and times are in the grid's own units."""

from typing import Any

import numpy as np
from scipy.special import hankel1, jnp_zeros

from analysis import frequency_near, mismatch, phasors, two_ways, worst
from checks import Measured, check
from tank import Array, Run, Table, cells, probes_at, run, sides, upright_line
from water_theory import evolved, group_speed, omega, step_response, wake, wavenumber


def sea(width: int, height: int, edges: str | Table, depth: Any, tension: float = 0, **more: Any) -> Table:
    return cells(width, height, edges, **{"wave": "water", "depth": depth, "gravity": 1, "density": 1,
                                          "surface_tension": tension, "viscosity": 0, **more})


def frequency_of(wavelength: float, depth: float, tension: float = 0) -> float:
    return float(omega(2 * np.pi / wavelength, depth, tension)) / (2 * np.pi)


def percent_off(actual: Array, expected: Array) -> float:
    return 100 * float(np.linalg.norm(actual - expected) / np.linalg.norm(expected))


def flume(backend: str, tank: Table, frequency: float, time: float, places: Array, *objects: Table) -> Array:
    """The steady wave at some places along a channel, from a line of amplitude 1 near its left end."""
    return phasors(run(backend, {"tank": tank, "object": list(objects), "probe": probes_at([[x, 4] for x in places]),
                                 "source": [upright_line(8.5, 8, frequency=frequency, amplitude=1)]}, time=time),
                   frequency)


CHANNEL = sides("absorbing", "periodic")


def drop(backend: str, depth: float, time: float, tension: float = 0, poked: bool = True) -> Measured:
    shape = "(1 - ((x-80)^2 + (y-80)^2)/72) * exp(-((x-80)^2 + (y-80)^2)/72)"
    start = {"poke": [{"position": [80, 80], "radius": 6, "amplitude": 1}]} if poked else {
        "initial": {"displacement": shape}}
    result = run(backend, {"tank": sea(160, 160, "periodic", depth, tension), **start}, time=time)
    x, y = result.centers()
    q = ((x - 80)**2 + (y - 80)**2) / 72
    theory = evolved((1 - q) * np.exp(-q), result.summary["time"], depth, tension)
    return Measured(percent_off(result.field, theory), {"x": x[80], "measured": result.field[80], "theory": theory[80]})


@check("A drop against the Fourier solution, L2", "radius 6, depth 32, t = 60", 2.2, " %")
def deep_drop(backend: str) -> Measured:
    return drop(backend, 32, 60)


@check("The same in shallow water", "depth 4, t = 45", 1.5, " %")
def shallow_drop(backend: str) -> Measured:
    return drop(backend, 4, 45)


@check("The same with surface tension", "depth 16, σ/ρg = 2, t = 45", 1.9, " %")
def capillary_drop(backend: str) -> Measured:
    return drop(backend, 16, 45, 2)


@check("The same as an initial field", "depth 32, σ/ρg = 0.5, t = 60", 2.2, " %")
def initial_drop(backend: str) -> Measured:
    return drop(backend, 32, 60, 0.5, poked=False)


@check("A hull's wake against the Fourier solution, L2", "round, length 20, speed 2.5, depth 32, t = 130", 1.6, " %")
def hull_wake(backend: str) -> Measured:
    hull = {"shape": "hull", "position": [40, 64], "size": [20, 20], "draft": 1, "velocity": [2.5, 0]}
    result = run(backend, {"tank": sea(256, 128, "periodic", 32), "source": [hull]}, time=130)
    x, y = result.centers()
    pressure = np.exp(-8 * (((x - 40) / 20)**2 + ((y - 64) / 20)**2))
    return Measured(percent_off(result.field, wake(pressure, 2.5, 5 * np.sqrt(20), result.summary["time"], 32)))


@check("A step, reflected and passed, against mode matching", "depths 4 to 1, 8 to 2, 12 to 3, 24 to 6, 32 to 16", 0.025)
def steps(backend: str) -> Measured:
    misses = []
    before, after = np.arange(60.5, 110, 2), np.arange(210.5, 250, 2)
    for deep, shallow in ((4, 1), (8, 2), (12, 3), (24, 6), (32, 16)):
        frequency = frequency_of(48, deep)
        shelf = {"shape": "rectangle", "center": [370, 4], "size": [400, 100], "material": "medium", "depth": shallow}
        wave = flume(backend, sea(256, 8, CHANNEL, deep), frequency, 400, np.r_[before, after], shelf)
        sent, reflected = two_ways(before, wave[:len(before)])
        measured = np.array([reflected, two_ways(after, wave[len(before):])[0]]) / sent
        misses += list(measured - step_response(frequency, deep, shallow))
    return Measured(worst(misses))


@check("Shoaling against the ratio of group speeds", "depths 24 to 1.5, and 6 to 0.6", 2.2, " %")
def shoaling(backend: str) -> Measured:
    misses = []
    before, after = np.arange(50.5, 80, 2), np.arange(350.5, 376, 2)
    for deep, shallow, wavelength in ((24, 1.5, 56), (6, 0.6, 56)):
        frequency = frequency_of(wavelength, deep)
        bed = f"{deep} * ({shallow / deep})^((1 - cos(pi * min(max((x - 80) / 260, 0), 1))) / 2)"
        wave = flume(backend, sea(384, 8, CHANNEL, bed), frequency, 640, np.r_[before, after])
        growth = two_ways(after, wave[len(before):])[0] / two_ways(before, wave[:len(before)])[0]
        speeds = [group_speed(wavenumber(frequency, depth), depth) for depth in (deep, shallow)]
        misses.append(growth / np.sqrt(speeds[0] / speeds[1]) - 1)
    return Measured(100 * worst(misses))


def echo(backend: str, depth: float, edges: Table) -> float:
    """The difference from a tank too large to echo in time, in dB of the highest wave that reaches an edge."""
    points = np.indices((16, 16)).reshape(2, -1).T * 4.2 + 0.5
    on_rim = np.any((points < 1) | (points > 63), axis=1)

    def record(solver: str, margin: int) -> Array:
        grown = {side: margin * (kind == "absorbing") for side, kind in edges.items()}
        shift = np.array([grown["left"], grown["bottom"]])
        tank = sea(64 + 2 * grown["left"], 64 + 2 * grown["bottom"], edges, depth)
        return run(solver, {"tank": tank, "poke": [{"position": shift + 24, "radius": 4, "amplitude": 1}],
                            "probe": probes_at(points + shift)}, time=100).probes

    large = record("cpu", int(50 * np.sqrt(depth)))
    return float(20 * np.log10(worst(record(backend, 0) - large) / worst(large[on_rim])))


@check("Open edges against a larger tank", "a drop of radius 4; depths 16 and 3", -70, " dB")
def open_edges(backend: str) -> Measured:
    return Measured(max(echo(backend, depth, sides("absorbing", "absorbing")) for depth in (16, 3)))


@check("The same with the layers' extra damping", "hard top and bottom", -50, " dB")
def mixed_edges(backend: str) -> Measured:
    return Measured(max(echo(backend, depth, sides("absorbing", "free")) for depth in (16, 3)))


ROUGH: Table = {
    "tank": sea(48, 40, "absorbing", "9 - x/5 + 3*sin(y/4)", 0.5),
    "object": [{"shape": "rectangle", "center": [20, 0], "size": [3, 30], "angle": 20},
               {"shape": "rectangle", "center": [0, 30], "size": [24, 2.5], "material": "absorbing"},
               {"shape": "circle", "center": [28, 36], "radius": 7, "material": "medium", "depth": 1}],
    "poke": [{"position": [12, 18], "radius": 2, "amplitude": 1}, {"position": [30, 20], "radius": 2, "amplitude": 1}],
    "probe": probes_at([[10, 10], [30, 22], [28, 36], [2, 38]])}


@check("Growth: the last fifth of a run over the third", "slopes, land and walls into the layers, 40,000 steps", 1)
def growth(backend: str) -> Measured:
    fifths = np.split(run(backend, ROUGH, steps=39_999).probes, 5, axis=1)
    return Measured(worst(fifths[4]) / worst(fifths[2]))


@check("That scene with sources and a hull, against the other back end", "2,000 steps", 2e-5)
def back_ends_agree(backend: str) -> Measured:
    scene = {**ROUGH, "tank": {**ROUGH["tank"], "viscosity": 0.002, "surf": 1}, "source": [
        {"position": [8, 8], "frequency": 0.1, "amplitude": 0.3},
        {"shape": "hull", "position": [4, 20], "size": [10, 6], "draft": 0.5, "velocity": [0.3, 0.05]}]}
    other = "cpu" if backend == "gl" else "gl"
    return Measured(mismatch(run(backend, scene, steps=2000).field, run(other, scene, steps=2000).field))


def standing_wave(backend: str, tank: Table, half_waves: int, time: float) -> Run:
    return run(backend, {"tank": tank, "initial": {"displacement": f"cos({half_waves}*pi*x/64)"},
                         "probe": probes_at([[0.5, 4]])}, time=time)


@check("Frequencies of standing waves", "10 to 128 cells long, depths 0.3 to 64, with and without tension", 0.25, " %")
def dispersion(backend: str) -> Measured:
    misses = []
    for depth, tension, half_waves in ((0.3, 0, 4), (2, 0, 8), (9, 0, 1), (64, 0, 2), (64, 0, 12), (20, 4, 8)):
        frequency = frequency_of(128 / half_waves, depth, tension)
        result = standing_wave(backend, sea(64, 8, "free", depth, tension), half_waves, 12 / frequency)
        misses.append(frequency_near(result.times, result.probes[0], frequency) / frequency - 1)
    return Measured(100 * worst(misses))


@check("Viscous decay against 2νk²", "waves of 11 to 32 cells, depths 1 to 32", 4, " %")
def viscous_decay(backend: str) -> Measured:
    misses = []
    for depth, tension, half_waves in ((32, 0, 12), (32, 2, 4), (6, 0, 6), (1, 0, 8)):
        frequency = frequency_of(128 / half_waves, depth, tension)
        rate = frequency / 8
        viscosity = rate / (2 * (half_waves * np.pi / 64)**2)
        result = standing_wave(backend, sea(64, 8, "free", depth, tension, viscosity=viscosity), half_waves, 12 / frequency)
        crests = [part[np.argmax(abs(result.probes[0][part]))] for part in np.array_split(np.arange(len(result.times)), 12)]
        misses.append(-np.polyfit(result.times[crests], np.log(abs(result.probes[0][crests])), 1)[0] / rate - 1)
    return Measured(100 * worst(misses))


@check("Sloshing in a round basin against Bessel's roots", "radius 28, depth 12, with and without tension", 0.03, " %")
def round_basin(backend: str) -> Measured:
    misses = []
    for tension in (0, 3):
        result = run(backend, {
            "tank": sea(64, 64, "free", 12, tension), "probe": probes_at([[55, 33]]),
            "object": [{"shape": "circle", "center": [32, 32], "radius": 28, "invert": True}],
            "initial": {"displacement": "(x - 32)/28 + ((x - 32)^2 - (y - 32)^2)/784"}}, time=500)
        for order in (1, 2):
            frequency = float(omega(jnp_zeros(order, 1)[0] / 28, 12, tension)) / (2 * np.pi)
            misses.append(frequency_near(result.times, result.probes[0], frequency) / frequency - 1)
    return Measured(100 * worst(misses))


@check("A line's wave against its amplitude", "depths 0.5 to 32, with and without tension", 0.2, " %")
def line_amplitude(backend: str) -> Measured:
    places = np.arange(70.5, 110, 2)
    return Measured(100 * worst([
        two_ways(places, flume(backend, sea(128, 8, CHANNEL, depth, tension), frequency_of(20, depth, tension), 500,
                               places))[0] - 1 for depth, tension in ((0.5, 0), (4, 0), (32, 0), (16, 4))]))


@check("A point's wave against H₀(kr)", "2 to 3 wavelengths away; depths 3 and 16", 1.3, " %")
def point_amplitude(backend: str) -> Measured:
    misses = []
    radii = np.arange(36, 52, 3)
    for depth in (3, 16):
        frequency = frequency_of(18, depth)
        result = run(backend, {"tank": sea(80, 48, "absorbing", depth), "probe": probes_at([[12.5 + r, 24.5] for r in radii]),
                               "source": [{"position": [12.5, 24.5], "wavelength": 18, "amplitude": 1}]}, time=200)
        misses += list(abs(phasors(result, frequency) / hankel1(0, 2 * np.pi / 18 * radii)) - 1)
    return Measured(100 * worst(misses))


@check("An absorbing wall's echo, head-on", "waves of 12 to 48 cells, depths 2 and 24", 11, " %")
def beach(backend: str) -> Measured:
    places = np.arange(60.5, 110, 2)
    wall = {"shape": "rectangle", "center": [160, 4], "size": [10, 100], "material": "absorbing"}
    waves = [two_ways(places, flume(backend, sea(176, 8, CHANNEL, depth), frequency_of(wavelength, depth), 420, places, wall))
             for depth in (2, 24) for wavelength in (12, 48)]
    return Measured(100 * worst([back / sent for sent, back in waves]))


@check("A wall's `absorption` of 0.65, where it errs most", "48 cells long in 2 deep, and 12 in 24", 0.035)
def lined_wall(backend: str) -> Measured:
    places = np.arange(20.5, 50, 2)
    wall = {"shape": "rectangle", "size": [10, 100], "absorption": 0.65}
    waves = [two_ways(places, flume(backend, sea(80, 8, CHANNEL, depth), frequency_of(wavelength, depth), 280, places,
                                    {**wall, "center": [x, 4]}))
             for depth, wavelength, x in ((2, 48, 80.7), (24, 12, 80.2))]
    return Measured(worst([0.35 - (back / sent) ** 2 for sent, back in waves]))


@check("The echo of a shore with surf", "a wave of 60 cells up a slope of 1 in 40", 1, " %")
def surf(backend: str) -> Measured:
    places = np.arange(30.5, 70, 2)
    tank = sea(256, 8, CHANNEL, "min(4, (240 - x)/40)", surf=1)
    sent, back = two_ways(places, flume(backend, tank, frequency_of(60, 4), 650, places))
    return Measured(100 * back / sent)
