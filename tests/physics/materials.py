"""Sound where the density changes, and walls that swallow a share of a wave."""

from typing import Any

import numpy as np
from scipy.special import h1vp, hankel1, jv, jvp

from analysis import phasors, tone, two_ways, worst
from checks import Measured, check
from tank import Array, Table, cells, probes_at, run, sides, upright_line

AIR, WATER = {"speed": 343, "density": 1.2}, {"speed": 1481, "density": 998}
TISSUE, BONE = {"speed": 1540, "density": 1050}, {"speed": 3500, "density": 1900}
PAIRS = ((AIR, WATER), (WATER, AIR), (TISSUE, BONE))


def sound(width: int, height: int, edges: str | Table, fluid: Table) -> Table:
    return cells(width, height, edges, wave="sound", **fluid)


def surface_error(backend: str, near: Table, far: Table, turns: int, height: int, surface: float) -> float:
    """Of the wave sent back and the wave let through. Its phase goes round `turns` times up the tank."""
    frequency = min(near["speed"], far["speed"]) / 30
    sine = turns * near["speed"] / (frequency * height)
    beyond = {"shape": "rectangle", "center": [surface + 500, 0], "size": [1000, 1000], "material": "medium", **far}
    places = [*np.arange(10.5, 40, 3), 45.5]
    result = run(backend, {
        "tank": sound(48, height, sides("absorbing", "periodic"), near), "object": [beyond],
        "source": [upright_line(3.5, height, frequency=frequency, steer=np.degrees(np.arcsin(sine)))],
        "probe": probes_at([[x, 4.5] for x in places])}, time=11 / frequency)
    values = phasors(result, frequency, 2)
    sent, back = two_ways(np.array(places[:-1]), values[:-1])
    first, second = (np.sqrt(1 - (sine * fluid["speed"] / near["speed"]) ** 2) / (fluid["speed"] * fluid["density"])
                     for fluid in (near, far))
    echo = (first - second) / (first + second)
    return worst([back / sent / abs(echo) - 1, abs(values[-1]) / sent / (1 + echo) - 1])


@check("Head-on, reflected and passed, against the impedances",
       "air to water and back, tissue to bone; λ = 30 in the slower", 0.7, " %")
def head_on(backend: str) -> Measured:
    return Measured(100 * worst([surface_error(backend, near, far, 0, 8, surface)
                                 for (near, far), surface in zip(PAIRS, (42, 42.45, 42.7))]))


@check("The same for a wave that comes at a slant", "at 9°, 46° and 18°", 0.5, " %")
def slanted(backend: str) -> Measured:
    return Measured(100 * worst([surface_error(backend, near, far, 1, height, 42.3)
                                 for (near, far), height in zip(PAIRS, (192, 180, 96))]))


def cylinder_error(backend: str, outer: Table, inner: Table, wavelength: float) -> float:
    radius, frequency, middle = 20, outer["speed"] / wavelength, np.array([40.2, 40.4])
    angles = np.linspace(0, np.pi, 7)
    result = run(backend, {
        "tank": sound(80, 80, "absorbing", outer), "source": [upright_line(3.5, 80, frequency=frequency)],
        "object": [{"shape": "circle", "center": middle, "radius": radius, "material": "medium", **inner}],
        "probe": probes_at(middle + 32 * np.column_stack([np.cos(angles), np.sin(angles)]))}, time=12 / frequency)
    k, m = 2 * np.pi / wavelength, np.arange(-20.0, 21)[:, None]
    index = outer["speed"] / inner["speed"]
    slope = index * outer["density"] / inner["density"] * jvp(m, index * k * radius) / jv(m, index * k * radius)
    scattered = (slope * jv(m, k * radius) - jvp(m, k * radius)) / (h1vp(m, k * radius) - slope * hankel1(m, k * radius))
    outgoing = 1j**m * hankel1(m, 32 * k) * np.exp(1j * m * angles)
    exact = np.exp(32j * k * np.cos(angles)) + np.sum(scattered * outgoing, axis=0)
    return worst(abs(phasors(result, frequency, 2)) - abs(exact))


@check("Round a disc, against the exact series", "water in air, bone in tissue; radius 20, λ = 40; of the incident", 4, " %")
def disc(backend: str) -> Measured:
    return Measured(100 * worst([cylinder_error(backend, outer, inner, 40) for outer, inner in PAIRS[::2]]))


@check("A point and a line inside a dense medium, against their amplitudes", "water in a tank of air, λ = 30", 0.5, " %")
def sources_inside(backend: str) -> Measured:
    sea = {"shape": "rectangle", "center": [0, 0], "size": [1000, 1000], "material": "medium", **WATER}
    frequency = WATER["speed"] / 30
    errors = []
    for source, expected in (({"position": [10.5, 16.5]}, abs(hankel1(0, 2 * np.pi))), (upright_line(10.5, 32), 1)):
        result = run(backend, {"tank": sound(48, 32, "absorbing", AIR), "object": [sea], "probe": probes_at([[40.5, 16.5]]),
                               "source": [{**source, "frequency": frequency}]}, time=8 / frequency)
        errors.append(abs(phasors(result, frequency, 2)[0]) / expected - 1)
    return Measured(100 * worst(errors))


def down_ducts(backend: str, degrees: float, ends: list[Table], wavelength: float, beyond: float = 10,
               **tank: Any) -> tuple[Array, Array]:
    """A burst's echo from each object, which ends a slanted duct of its own, and the wave just inside that."""
    ahead = np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])
    aside = np.array([-ahead[1], ahead[0]])
    speed, length = tank.get("speed", 1), 6.5 * wavelength
    objects: list[Table] = [{"shape": "rectangle", "center": [0, 0], "size": [9999, 9999], "material": "free"}]
    sources, places = [], []
    for number, end in enumerate(ends):
        start = np.array([8.3, 8.1 + 14.37 * number])
        duct = {"shape": "rectangle", "angle": degrees}
        objects += [{**duct, "center": start + length / 2 * ahead, "size": [length + 1, 7], "material": "medium"},
                    {**duct, "center": start + (length + 500) * ahead, "size": [1000, 7], **end}]
        sources.append({"shape": "line", "from": start + ahead - 4 * aside, "to": start + ahead + 4 * aside,
                        "signal": "packet", "cycles": 4, "frequency": speed / wavelength})
        places += [start + length / 2 * ahead, start + (length + 3) * ahead]
    size = np.ceil(places[-1] + beyond * ahead + 8).astype(int)
    result = run(backend, {"tank": cells(*size, **tank), "object": objects, "source": sources,
                           "probe": probes_at(places)}, time=(1.5 * length + 5.5 * wavelength) / speed)
    early = result.times < (length + 2.2 * wavelength) / speed

    def heard(rows: Array, when: Array) -> Array:
        return np.array([abs(tone(result.times, row * when, speed / wavelength)) for row in rows])

    sent = heard(result.probes[::2], early)
    return heard(result.probes[::2], ~early) / sent, heard(result.probes[1::2], result.times > 0) / sent


def slanted_surface_error(backend: str, near: Table, far: Table, degrees: float) -> float:
    wavelength = 30 * max(near["speed"] / far["speed"], 1)
    beyond = wavelength * far["speed"] / near["speed"]
    depth = f"((x - 8.3)*{np.cos(np.radians(degrees))} + (y - 8.1)*{np.sin(np.radians(degrees))} - {6.5 * wavelength})"
    end = {"material": "medium", **far, "damping": f"{1.5 * far['speed'] / beyond} * max({depth} / {beyond}, 0)^3"}
    (back,), (passed,) = down_ducts(backend, degrees, [end], wavelength, 2.5 * beyond, wave="sound", **near)
    ratio = far["speed"] * far["density"] / (near["speed"] * near["density"])
    return worst([back * (ratio + 1) / abs(ratio - 1) - 1, passed * (ratio + 1) / (2 * ratio) - 1])


@check("Head-on, on a surface that is slanted to the grid", "water to air, across a duct at 23°", 0.6, " %")
def slanted_surface(backend: str) -> Measured:
    return Measured(100 * slanted_surface_error(backend, WATER, AIR, 23))


def swallowed(backend: str, degrees: float, walls: list[Table]) -> Array:
    return 1 - down_ducts(backend, degrees, walls, 20)[0] ** 2


def absorption_error(backend: str, material: str) -> Measured:
    shares = np.array([0.05, 0.3, 0.6, 0.9, 1])
    return Measured(worst([swallowed(backend, degrees, [{"material": material, "absorption": share} for share in shares]) - shares
                           for degrees in (0, 23, 45)]))


@check("A free wall's `absorption`, from 0.05 to 1", "λ = 20, across a duct at 0°, 23° and 45°", 0.015)
def lined_free(backend: str) -> Measured:
    return absorption_error(backend, "free")


@check("A fixed wall's", "the same", 0.025)
def lined_fixed(backend: str) -> Measured:
    return absorption_error(backend, "fixed")
