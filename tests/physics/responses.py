"""What `wavetank spectrum` gives, and the steady wave of `wavetank run`."""

import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.special import hankel2, jv

from analysis import mismatch, worst
from checks import Measured, check
from tank import Array, Table, call, cells, sides, upright_line, write_scene
from water import CHANNEL, frequency_of, sea
from water_theory import omega, step_response


def screen(name: str, start: list[float], end: list[float]) -> Table:
    return {"name": name, "from": start, "to": end}


def slab(left: float, right: float, **more: object) -> Table:
    return {"shape": "rectangle", "center": [(left + right) / 2, 0], "size": [right - left, 1000], "material": "medium",
            **more}


def spectrum(backend: str, scene: Table, low: float, high: float) -> Array:
    """The frequencies, and then a row for each screen."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        call(folder, backend, "spectrum", write_scene(folder, scene), "--band", f"{low}:{high}", "-o", "t.npy")
        return np.load(folder / "t.npy").T


@dataclass
class Steady:
    phasors: Array
    power: dict[str, list[float]]
    angles: Array  # in radians
    far: Array


def steady(backend: str, scene: Table, *frequencies: float, far: bool = False) -> Steady:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        options = ["--phasors", "p.npy", *["--power"] * ("screen" in scene), *["--far-field", "f.npy"] * far]
        options += ["--frequencies", ",".join(map(str, frequencies))] * bool(frequencies)
        summary = call(folder, backend, "run", write_scene(folder, scene), *options)
        _, angles, amplitudes, phases = np.load(folder / "f.npy").T if far else np.empty((4, 0))
        return Steady(np.load(folder / "p.npy"), summary.get("power", {}).get("screens"), np.radians(angles),
                      amplitudes * np.exp(1j * np.radians(phases)))


def transfer_matrix(frequency: float, layers: list[tuple[float, float, float]]) -> float:
    """The power that passes layers of (index, admittance, thickness), between half-planes of admittance 1."""
    matrix = np.identity(2, complex)
    for index, admittance, thickness in layers:
        turn = 2 * np.pi * frequency * index * thickness
        matrix = matrix @ [[np.cos(turn), 1j * np.sin(turn) / admittance], [1j * admittance * np.sin(turn), np.cos(turn)]]
    return float(abs(2 / matrix.sum())**2)


def channel(length: int, tank: Table, *objects: Table) -> Table:
    return {"tank": tank, "object": list(objects), "source": [upright_line(6, 8)],
            "screen": [screen("before", [12, 0], [12, 8]), screen("after", [length - 6, 0], [length - 6, 8])]}


@check("Bragg mirror's transmission against the transfer matrix", "5 pairs of indices 1.5 and 1, λ = 120, ±40 %", 8e-3)
def bragg_mirror(backend: str) -> Measured:
    mirror = [slab(20.3 + 50 * n, 40.3 + 50 * n, index=1.5) for n in range(5)]
    frequencies, _, after = spectrum(backend, channel(256, cells(256, 8, CHANNEL), *mirror), 0.6 / 120, 1.4 / 120)
    return Measured(worst(after - [transfer_matrix(f, [(1.5, 1.5, 20), (1, 1, 30)] * 5) for f in frequencies]))


@check("The same on a grid four times as fine", "λ = 480", 5e-3)
def fine_mirror(backend: str) -> Measured:
    mirror = [slab(20 + 200 * n, 100 + 200 * n, index=1.5) for n in range(5)]
    frequencies, _, after = spectrum(backend, channel(940, cells(940, 8, CHANNEL), *mirror), 0.6 / 480, 1.4 / 480)
    return Measured(worst(after - [transfer_matrix(f, [(1.5, 1.5, 80), (1, 1, 120)] * 5) for f in frequencies]))


@check("The same for sound through a plate", "twice the speed and the density, 40 cells thick, λ = 40 to 200", 8e-3)
def plate(backend: str) -> Measured:
    tank = cells(96, 8, CHANNEL, wave="sound", speed=1, density=1)
    frequencies, _, after = spectrum(backend, channel(96, tank, slab(30, 70, speed=2, density=2)), 1 / 200, 1 / 40)
    return Measured(worst(after - [transfer_matrix(f, [(0.5, 0.25, 40)]) for f in frequencies]))


@check("The same for water over a step, against matched modes", "depth 12 to 3, λ = 30 to 90", 8e-3)
def water_step(backend: str) -> Measured:
    scene = channel(96, sea(96, 8, CHANNEL, 12), slab(52, 200, depth=3))
    frequencies, _, after = spectrum(backend, scene, frequency_of(90, 12), frequency_of(30, 12))[:, ::40]
    return Measured(worst(after - [1 - step_response(f, 12, 3)[0]**2 for f in frequencies]))


@check("Power in and out of a lossless grating, of the incident power", "a wall and a rod, three orders",
       0.02, " %")
def balance(backend: str) -> Measured:
    scene = {"tank": cells(96, 40, CHANNEL), "source": [upright_line(6, 40)],
             "object": [{"shape": "circle", "center": [40, 12], "radius": 5.3, "material": "free"},
                        {"shape": "circle", "center": [50, 29], "radius": 6, "material": "medium", "index": 1.4}],
             "screen": [screen("in", [14, 0], [14, 40]), screen("out", [88.7, 0], [88.7, 40])]}
    _, entering, leaving = spectrum(backend, scene, 1 / 34, 1 / 24)
    return Measured(100 * worst(entering - leaving) if leaving.max() < 0.95 else np.nan)


@check("Phasors of a point against H₀, no fitted constant", "λ = 24 and 40, r from 12 cells, complex L2", 1, " %")
def point_phasors(backend: str) -> Measured:
    source = {"position": [40.5, 30.5], "frequency": 1, "amplitude": 3, "phase": 70, "start": 13}
    found = steady(backend, {"tank": cells(96, 64), "source": [source]}, 1 / 24, 1 / 40).phasors
    y, x = np.indices((64, 96))
    r = np.hypot(x - 40, y - 30)
    theory = np.array([-3j * hankel2(0, 2 * np.pi * r[r > 12] / wavelength) for wavelength in (24, 40)])
    return Measured(100 * np.linalg.norm(found[:, r > 12] - theory) / np.linalg.norm(theory))


@check("Power of a plane wave in watts", "sound, light, and water with and without tension, λ = 60", 0.3, " %")
def plane_power(backend: str) -> Measured:
    def on_water(tension: float) -> tuple[Table, float, float]:
        k = 2 * np.pi / 60
        speed = float(omega(k + 1e-6, 10, tension) - omega(k - 1e-6, 10, tension)) / 2e-6
        energy = 5 * (1 + tension * k * k) / 2
        return sea(64, 8, CHANNEL, 10, 5 * tension, density=5), frequency_of(60, 10, tension), energy * speed

    errors = []
    for tank, frequency, intensity in ((cells(64, 8, CHANNEL, wave="sound"), 343 / 60, 1 / (2 * 1.2 * 343)),
                                       (cells(64, 8, CHANNEL, wave="light"), 299792458 / 60, 1 / (2 * 376.730)),
                                       on_water(0), on_water(10)):
        scene = {"tank": tank, "source": [upright_line(6, 8, frequency=frequency, amplitude=2)],
                 "screen": [screen("back", [50, 8], [42, 0])]}
        errors.append(steady(backend, scene).power["back"][0] / (-4 * 8 * intensity) - 1)
    return Measured(100 * worst(errors))


@check("Power of a point through a triangle of screens, against 2ωA²", "λ = 40", 0.4, " %")
def point_power(backend: str) -> Measured:
    corners = [[5.2, 7], [58, 11.4], [27.7, 60]]
    scene = {"tank": cells(64, 64), "source": [{"position": [30.5, 25.5], "frequency": 1 / 40}],
             "screen": [screen(f"s{n}", corners[n - 1], corners[n]) for n in range(3)]}
    return Measured(100 * abs(sum(power[0] for power in steady(backend, scene).power.values()) / (4 * np.pi / 40) - 1))


def array_factor(angles: Array, k: float, offsets: Array, weights: Array) -> Array:
    """Of points at those offsets from the middle of the tank."""
    return np.exp(1j * k * np.column_stack([np.cos(angles), np.sin(angles)]) @ np.transpose(offsets)) @ weights


def row_of_eight(backend: str, tank: Table, frequency: float) -> Measured:
    row = {"shape": "row", "position": [52, 24], "count": 8, "spacing": 12, "angle": 0, "phase_step": 60,
           "frequency": frequency, "amplitude": 1}
    found = steady(backend, {"tank": tank, "source": [row]}, far=True)
    n = np.arange(8)
    theory = array_factor(found.angles, 2 * np.pi / 24, np.column_stack([12 * (n - 3.5), 0 * n]), np.exp(1j * np.pi / 3 * n))
    return Measured(mismatch(abs(found.far), abs(theory)))


@check("Far field of eight phased sources against the array factor", "λ = 24, λ/2 apart, in a tank of 4.3 × 2 λ", 0.011)
def phased_row(backend: str) -> Measured:
    return row_of_eight(backend, cells(104, 48), 1 / 24)


@check("The same on water", "depth 4", 0.011)
def phased_row_on_water(backend: str) -> Measured:
    return row_of_eight(backend, sea(104, 48, "absorbing", 4), frequency_of(24, 4))


@check("Far field of a point by a wall or an edge, against its images", "λ = 30, fixed and free, a corner; complex", 0.011)
def images(backend: str) -> Measured:
    def error(edges: Table | str, walls: list[Table], signs: tuple[float, float]) -> float:
        """The wall or edge on the left, if any, is at x = 0, and that below at y = 0 or 8."""
        floor = 8 * len(walls)
        scene = {"tank": cells(80, 64, edges), "object": walls, "source": [{"position": [30.5, 28.5], "frequency": 1 / 30}]}
        found = steady(backend, scene, far=True)
        places = np.array([[30.5, 28.5], [-30.5, 28.5], [30.5, 2 * floor - 28.5], [-30.5, 2 * floor - 28.5]]) - [40, 32]
        theory = array_factor(found.angles, 2 * np.pi / 30, places, np.array([1, signs[0], signs[1], signs[0] * signs[1]]))
        seen = (found.angles >= 0) & (found.angles <= (np.pi / 2 if signs[0] else np.pi))
        unseen = (np.sin(found.angles) < -1e-6) | (np.cos(found.angles) * abs(signs[0]) < -1e-6)
        return mismatch(found.far[seen], theory[seen]) if np.isnan(found.far[unseen]).all() else np.nan

    def ground(material: str) -> list[Table]:
        return [{"shape": "rectangle", "center": [40, 0], "size": [200, 16], "material": material}]

    corner = {**sides("absorbing", "absorbing"), "left": "fixed", "bottom": "free"}
    return Measured(worst([error("absorbing", ground("fixed"), (0, -1)), error("absorbing", ground("free"), (0, 1)),
                           error(corner, [], (-1, 1))]))


@check("The same over an absorbing floor, against its plane waves' reflection", "λ = 30, absorption 0.1, 0.8 and 1", 0.025)
def soft_floor(backend: str) -> Measured:
    errors = []
    for absorption in (0.1, 0.8, 1):
        wall = {"material": "absorbing"} if absorption == 1 else {"material": "free", "absorption": absorption}
        floor = {"shape": "rectangle", "center": [40, 0], "size": [200, 16], **wall}
        found = steady(backend, {"tank": cells(80, 48), "object": [floor],
                                 "source": [{"position": [40.5, 18.5], "frequency": 1 / 30}]}, far=True)
        head_on, sines = np.sqrt(1 - absorption), np.sin(found.angles[found.angles > 0])
        admittance = (1 - head_on) / (1 + head_on)
        theory = 1 + (sines - admittance) / (sines + admittance) * np.exp(-2j * np.pi / 30 * 21 * sines)
        errors.append(mismatch(abs(found.far[found.angles > 0]), abs(theory)))
    return Measured(worst(errors))


@check("Far field that a fixed disc scatters from a plane wave, against its series", "λ = 30, radius 12", 2.5e-3)
def scattering(backend: str) -> Measured:
    scene = {"tank": cells(64, 64), "object": [{"shape": "circle", "center": [32, 32], "radius": 12}],
             "source": [upright_line(8.5, 64, frequency=1 / 30)]}
    found = steady(backend, scene, far=True)
    orders, size = np.arange(-15, 16), 2 * np.pi * 12 / 30
    theory = np.exp(1j * np.outer(found.angles, orders)) @ (jv(orders, size) / hankel2(orders, size))
    return Measured(mismatch(abs(found.far), abs(theory)))
