"""Closed tanks: their frequencies, energy and damping."""

from functools import cache

import numpy as np
from scipy.special import j0, jn_zeros, jnp_zeros

from analysis import frequency_near, tone, windowed, worst
from checks import Measured, check
from tank import STEP, Array, cells, probes_at, run


def unit_tank(resolution: int, edges: str = "fixed") -> dict[str, object]:
    return {"size": [1, 1], "resolution": resolution, "edges": edges}


@check("Rectangle, frequency of mode (2,3)", "256², fixed and free edges", 3e-5)
def rectangle(backend: str) -> Measured:
    exact = np.sqrt(13) / 2
    errors = []
    for edges, shape in (("fixed", "sin"), ("free", "cos")):
        result = run(backend, {"tank": unit_tank(256, edges), "probe": probes_at([[0.15, 0.1]]),
                               "initial": {"displacement": f"{shape}(2*pi*x) * {shape}(3*pi*y)"}}, time=20 / exact)
        errors.append(frequency_near(result.times, result.probes[0], exact) / exact - 1)
    return Measured(worst(errors))


@cache
def pulse(backend: str, resolution: int) -> Measured:
    sigma = 0.03
    poke = {"position": [0.5, 0.5], "radius": sigma, "profile": "gaussian"}
    result = run(backend, {"tank": unit_tank(resolution), "poke": [poke]}, time=0.3)
    k = (np.arange(4000) + 0.5) * 9 / sigma / 4000
    weights = sigma**2 * np.exp(-((k * sigma) ** 2) / 2) * np.cos(k * result.summary["time"]) * k * (k[1] - k[0])
    x, y = result.centers()
    radii = np.linspace(0, 0.71, 2500)
    exact = np.interp(np.hypot(x - 0.5, y - 0.5), radii, j0(np.outer(radii, k)) @ weights)
    half = np.s_[resolution // 2, resolution // 2:]
    return Measured(float(np.linalg.norm(result.field - exact) / np.linalg.norm(exact)),
                    {"x": x[half] - 0.5, "measured": result.field[half], "theory": exact[half]})


@check("Gaussian pulse against its Hankel transform, L2", "σ = 0.03, t = 0.3, unit tank, 512²", 2.5e-3)
def gaussian_pulse(backend: str) -> Measured:
    return pulse(backend, 512)


@check("Gaussian pulse, order of convergence", "256² to 512²", 1.9, at_least=True)
def gaussian_order(backend: str) -> Measured:
    return Measured(np.log2(pulse(backend, 256).value / pulse(backend, 512).value))


@check("Energy drift, undamped", "128², 1e5 steps", 5e-5)
def energy_drift(backend: str) -> Measured:
    scene = {"tank": unit_tank(128, "free"), "poke": [{"position": [0.37, 0.58], "radius": 0.03}]}
    energy = run(backend, scene, steps=100_000).summary["energy"]
    return Measured(abs(energy["end"] / energy["start"] - 1))


@check("Damping rate", "g = 1e-6, 2e-5 and 5e-4", 1e-3)
def damping_rate(backend: str) -> Measured:
    errors = []
    for g, half in ((1e-6, 10_000), (2e-5, 2000), (5e-4, 1000)):
        result = run(backend, {"tank": cells(32, 32, "fixed", damping=g / STEP), "probe": probes_at([[8, 5]]),
                               "initial": {"displacement": "sin(2*pi*x/32) * sin(3*pi*y/32)"}}, steps=2 * half - 1)
        times = result.times[:half]
        frequency = frequency_near(times[:400], result.probes[0, :400], np.sqrt(13) / 64)
        early, late = (abs(tone(times, windowed(part), frequency)) for part in np.split(result.probes[0], 2))
        errors.append(np.log(early / late) / (g * half) - 1)
    return Measured(worst(errors))


@cache
def drum_errors(backend: str, resolution: int, material: str) -> Array:
    """Of the ten lowest modes, and any twin of the last. A ring of probes tells apart those that are close."""
    zeros, orders = ((jn_zeros, ((0, 1), (1, 1), (2, 1), (0, 2), (3, 1), (1, 2))) if material == "fixed" else
                     (jnp_zeros, ((1, 1), (2, 1), (0, 1), (3, 1), (4, 1), (1, 2))))
    radius = 0.45
    angles = np.arange(24) * 2 * np.pi / 24
    result = run(backend, {
        "tank": unit_tank(resolution),
        "object": [{"shape": "circle", "center": [0.5, 0.5], "radius": radius, "invert": True, "material": material}],
        "poke": [{"position": [0.5 + 0.23 * np.cos(0.4), 0.5 + 0.23 * np.sin(0.4)], "radius": 0.05,
                  "profile": "gaussian"}],
        "probe": probes_at(0.5 + 0.25 * np.column_stack([np.cos(angles), np.sin(angles)]))}, time=14)
    errors = []
    for m, n in orders:
        exact = zeros(m, n)[-1] / (2 * np.pi * radius)
        for pattern in (np.cos, np.sin) if m > 0 else (np.cos,):
            errors.append(frequency_near(result.times, pattern(m * angles) @ result.probes, exact) / exact - 1)
    return np.array(errors)


def drum_convergence(backend: str, material: str) -> Measured:
    resolutions = np.array([64, 128, 256])
    errors = np.array([worst(drum_errors(backend, int(resolution), material)) for resolution in resolutions])
    return Measured(-np.polyfit(np.log(resolutions), np.log(errors), 1)[0], {"x": resolutions, "measured": errors})


@check("Circular drum, ten lowest frequencies against Bessel zeros", "radius 0.45 of 256 cells", 1.5e-4)
def drum(backend: str) -> Measured:
    return Measured(worst(drum_errors(backend, 256, "fixed")))


@check("Circular drum, order of convergence", "64², 128² and 256²", 1.9, at_least=True)
def drum_order(backend: str) -> Measured:
    return drum_convergence(backend, "fixed")


@check("Hard round room, eleven lowest frequencies against zeros of J′", "radius 0.45 of 256 cells", 6e-5)
def round_room(backend: str) -> Measured:
    return Measured(worst(drum_errors(backend, 256, "free")))


@check("Hard round room, order of convergence", "64², 128² and 256²", 1.9, at_least=True)
def round_room_order(backend: str) -> Measured:
    return drum_convergence(backend, "free")


@check("L-shaped drum, first eigenvalue 9.6397238", "256², walls on cell centres", 5e-4)
def l_shape(backend: str) -> Measured:
    eigenvalue, arm = 9.6397238, 127
    exact = np.sqrt(eigenvalue) / (2 * np.pi * arm)
    corners = 0.5 + arm * np.array([[0, 0], [2, 0], [2, 1], [1, 1], [1, 2], [0, 2]])
    result = run(backend, {"tank": cells(256, 256, "fixed"), "probe": probes_at([[90, 90]]),
                           "object": [{"shape": "polygon", "points": corners, "invert": True}],
                           "poke": [{"position": [80, 80], "radius": 20, "profile": "gaussian"}]}, time=16 / exact)
    return Measured(abs((frequency_near(result.times, result.probes[0], exact) / exact) ** 2 - 1))
