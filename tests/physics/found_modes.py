"""What `wavetank modes` finds. It works on the processor, so only the checks that run the tank differ by back end."""

import json
import os
import subprocess
import tempfile
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from scipy.optimize import newton
from scipy.special import h1vp, hankel1, jn_zeros, jnp_zeros, jv, jvp

from analysis import worst
from checks import Measured, check
from tank import Array, Table, cells, probes_at, run, sides, toml


@dataclass
class Found:
    frequencies: Array
    qs: Array  # NaN for none
    degeneracies: list[int]
    regions: Array
    shapes: Array


@cache
def call(scene: str, options: str) -> Found:
    with tempfile.TemporaryDirectory() as name:
        if "=" in scene:
            (Path(name) / "scene.toml").write_text(scene)
            scene = "scene.toml"
        command = [os.path.abspath(os.environ["WAVETANK"]), "modes", scene, "--threads", "1", "--shapes", "s.npy"]
        modes = json.loads(subprocess.check_output(command + options.split(), cwd=name))["modes"]
        return Found(np.array([mode["frequency"] for mode in modes]), np.array([mode["q"] for mode in modes], float),
                     [mode["degeneracy"] for mode in modes], np.array([mode["region"] for mode in modes]),
                     np.load(Path(name) / "s.npy"))


def find(scene: Table, options: str) -> Found:
    return call("".join(f"{key} = {toml(value)}\n" for key, value in scene.items()), options)


def round_error(material: str) -> float:
    """NaN unless exactly the modes with nodal diameters are named as pairs."""
    zeros = jn_zeros if material == "fixed" else jnp_zeros
    exact = sorted((zero, 2 if m else 1) for m in range(9) for zero in zeros(m, 3) for _ in range(2 if m else 1))[:20]
    rim = {"shape": "circle", "center": [128, 128], "radius": 115, "invert": True, "material": material}
    found = find({"tank": cells(256, 256, "free"), "object": [rim]}, "--count 20")
    named = found.degeneracies == [partners for _, partners in exact] and np.isnan(found.qs).all()
    return worst(found.frequencies * 2 * np.pi * 115 / [zero for zero, _ in exact] - 1) if named else np.nan


@check("Round drum, 20 lowest modes against Bessel zeros", "radius 115 cells", 1.5e-4)
def drum(_: str) -> Measured:
    return Measured(round_error("fixed"))


@check("Hard round room, 20 lowest against zeros of J′", "radius 115 cells", 1e-4)
def round_room(_: str) -> Measured:
    return Measured(round_error("free"))


@check("Torus, 12 modes near a frequency, in sets of four and eight", "48², against the scheme's own dispersion", 1e-6)
def torus(_: str) -> Measured:
    m, n = np.mgrid[-8:9, -8:9].reshape(2, -1) * np.pi / 48
    exact = np.arcsin(0.6 * np.hypot(np.sin(m), np.sin(n))) / (0.6 * np.pi)
    nearest = np.sort(exact[np.argsort(abs(exact - 0.045))[:12]])
    found = find({"tank": cells(48, 48, "periodic")}, "--count 12 --near 0.045")
    return Measured(worst(found.frequencies / nearest - 1) if found.degeneracies == [4] * 4 + [8] * 8 else np.nan)


@check("`twin-drums`, one drum's eight lowest against the other's", "triangles of 24 cells", 1e-9)
def twin_drums(_: str) -> Measured:
    found = call("twin-drums", "--count 16 --set tank.resolution=168")
    return Measured(worst(found.frequencies[found.regions == 1] / found.frequencies[found.regions == 2] - 1))


def disc_pole(order: int, index: float, guess: complex) -> complex:
    """k·radius, where the fields inside and outside a dielectric disc join smoothly."""
    def step(x: complex) -> complex:
        return index * jvp(order, index * x) * hankel1(order, x) - jv(order, index * x) * h1vp(order, x)

    return newton(step, guess, x1=guess * 1.001)


DISC = {"tank": cells(128, 128), "object": [{"shape": "circle", "center": [64, 64], "radius": 44,
                                             "material": "medium", "index": 2}]}


@check("Dielectric disc, Q of both partners of a resonance", "index 2, radius 44 cells, m = 4, 5 and 7", 0.02)
def disc_q(_: str) -> Measured:
    found = find(DISC, "--count 20 --near 0.014")
    errors = []
    for order, guess in ((4, 3 - 0.1j), (5, 3.7 - 0.05j), (7, 4.9 - 0.01j)):
        pole = disc_pole(order, 2, guess)
        partners = found.qs[abs(found.frequencies * 2 * np.pi * 44 / pole.real - 1) < 0.003]
        errors += list(partners * -2 * pole.imag / pole.real - 1) if len(partners) == 2 else [np.nan]
    return Measured(worst(errors))


@check("Slab in open air, frequencies and Q of resonances 3 to 7", "index 4, 80 cells thick", 0.02)
def slab(_: str) -> Measured:
    glass = {"shape": "rectangle", "center": [64, 4], "size": [80, 20], "material": "medium", "index": 4}
    found = find({"tank": cells(128, 8, sides("absorbing", "free")), "object": [glass]}, "--count 5 --near 0.0078")
    orders = np.arange(3, 8)
    qs = orders * np.pi / (2 * np.log(5 / 3))
    return Measured(max(worst(found.frequencies * 640 / orders - 1), worst(found.qs / qs - 1)))


def basin(depth: float | str, **more: object) -> Table:
    return {"tank": cells(48, 20, "free", wave="water", depth=depth, **more)}


@check("Basin of water, against ω² = gk·tanh(kh)", "five modes, 48 × 20 cells and 6 deep", 5e-4)
def sloshing(_: str) -> Measured:
    k = np.sort(np.hypot(*np.meshgrid(np.arange(5) / 48, np.arange(3) / 20)).ravel())[1:6] * np.pi
    exact = np.sqrt(9.81 * k * np.tanh(6 * k)) / (2 * np.pi)
    return Measured(worst(find(basin(6), "--count 5").frequencies / exact - 1))


def running_error(backend: str, scene: Table, number: int) -> float:
    """Starts the tank in a mode, and compares its complex frequency over four periods with the one reported."""
    found = find(scene, f"--count {number}")
    frequency, q, shape = found.frequencies[-1], found.qs[-1], found.shapes[-1]
    row, column = np.unravel_index(shape.argmax(), shape.shape)
    started = scene | {"initial": {"displacement": {"file": "mode.npy"}}, "probe": probes_at([[column + 0.5, row + 0.5]])}
    result = run(backend, started, time=4 / frequency, arrays={"mode.npy": shape})
    lag = len(result.times) // 16
    u = result.probes[0]
    # A decaying sine obeys u(t + 2τ) = a·u(t + τ) + b·u(t).
    a, b = np.linalg.lstsq(np.column_stack([u[lag:-lag], u[:-2 * lag]]), u[2 * lag:], rcond=None)[0]
    rate = np.log(max(np.roots([1, -a, -b]), key=np.imag)) / result.times[lag]
    return abs(rate / (np.pi * frequency * (2j - np.nan_to_num(1 / q))) - 1)


@check("A tank that starts in a mode swings and fades as reported", "air and a denser gas in a damped room", 1e-6)
def running_room(backend: str) -> Measured:
    gas = {"shape": "circle", "center": [15, 14], "radius": 8, "material": "medium", "index": 1.5, "density": 4}
    pillar = {"shape": "circle", "center": [33, 20], "radius": 4, "material": "fixed"}
    tank = cells(48, 32, sides("periodic", "free"), wave="sound", damping=3)
    return Measured(running_error(backend, {"tank": tank, "object": [gas, pillar]}, 4))


@check("The same over a sloping bed, found by ringing", "3 to 9 cells deep", 2e-5)
def running_basin(backend: str) -> Measured:
    return Measured(running_error(backend, basin("3 + x/8", damping=0.02), 3))
