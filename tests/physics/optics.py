"""Travelling waves against their closed forms."""

import numpy as np
from scipy.ndimage import map_coordinates
from scipy.special import hankel1

from analysis import crest, frequency_near, heading, tone, worst
from checks import Measured, check
from tank import cells, probes_at, run, run_steady, sides, upright_line


@check("Point source against \\|H₀\\|, no fitted constant", "λ = 20, r = 1–5λ, on a cell's centre and corner", 2.5, " %")
def point_source(backend: str) -> Measured:
    errors = []
    for middle in (104, 104.5):
        source = {"position": [middle, middle], "frequency": 1 / 20}
        result = run_steady(backend, {"tank": cells(208, 208), "source": [source]}, 240, 20)
        x, y = result.centers()
        r = np.hypot(x - middle, y - middle) / 20
        ring = (r >= 1) & (r <= 5)
        errors.append(worst(result.amplitude[ring] / abs(hankel1(0, 2 * np.pi * r[ring])) - 1))
    ray = np.s_[104, 108:]
    return Measured(100 * worst(errors),
                    {"x": r[ray], "measured": result.amplitude[ray], "theory": abs(hankel1(0, 2 * np.pi * r[ray]))})


@check("Plane wave across an open tank, amplitude in every cell", "λ = 20, 400², on cell centres and faces", 1.5, " %")
def plane_wave(backend: str) -> Measured:
    errors = []
    for x in (20, 20.5):
        result = run_steady(backend, {"tank": cells(400, 400), "source": [upright_line(x, 400, frequency=1 / 20)]},
                            500, 20)
        errors.append(worst(result.amplitude - 1))
    return Measured(100 * worst(errors))


@check("Reflection at index 2, against 1/3", "λ = 40", 1.5, " %")
def reflection(backend: str) -> Measured:
    result = run(backend, {
        "tank": cells(800, 8, sides("free", "periodic")), "probe": probes_at([[420, 4]]),
        "object": [{"shape": "rectangle", "center": [800, 4], "size": [400, 100], "material": "medium", "index": 2}],
        "source": [upright_line(400, 8, signal="packet", frequency=1 / 40)]}, time=700)
    late = result.times > 300
    incident, reflected = (abs(tone(result.times[part], result.probes[0, part], 1 / 40)) for part in (~late, late))
    return Measured(100 * abs(3 * reflected / incident - 1))


@check("Snell angle, 45° into index 1.5", "λ = 30", 0.25, "°")
def snell(backend: str) -> Measured:
    # Seven wavelengths along the line fit the periodic height, so the wave is endless.
    result = run(backend, {
        "tank": cells(240, 297, sides("absorbing", "periodic")),
        "object": [{"shape": "rectangle", "center": [300, 0], "size": [400, 1000], "material": "medium", "index": 1.5}],
        "source": [upright_line(5, 297, frequency=1 / 30, steer=45)]}, time=600)
    exact = np.degrees(np.arcsin(np.sin(np.radians(45)) / 1.5))
    return Measured(abs(heading(result.field[:, 105:]) - exact), {"field": result.field, "theory": exact})


@check("Double-slit minima, all eight", "λ = 20, spacing 4λ, r = 20λ", 0.5, "°")
def double_slit(backend: str) -> Measured:
    slits = {"shape": "slits", "from": [20, 0], "to": [20, 752], "thickness": 2, "width": 10, "spacing": 80}
    result = run_steady(backend, {"tank": cells(432, 752), "object": [slits],
                                  "source": [upright_line(8, 752, frequency=1 / 20)]}, 540, 20)
    angles = np.linspace(-68, 68, 1361)
    arc = [375.5 + 400 * np.sin(np.radians(angles)), 19.5 + 400 * np.cos(np.radians(angles))]
    intensity = map_coordinates(result.intensity, arc)
    exact = np.degrees(np.arcsin((np.arange(-4, 4) + 0.5) / 4))
    found = [crest(angles[abs(angles - angle) < 4], -intensity[abs(angles - angle) < 4]) for angle in exact]
    return Measured(worst(found - exact), {"x": angles, "measured": intensity / intensity.max(), "theory": exact})


@check("Doppler shift ahead, Mach 0.5", "λ = 40", 0.5, " %")
def doppler(backend: str) -> Measured:
    result = run(backend, {"tank": cells(448, 96), "probe": probes_at([[430, 48]]),
                           "source": [{"position": [30, 48], "velocity": [0.5, 0], "frequency": 1 / 40}]}, time=720)
    steady = result.times > 460
    return Measured(100 * abs(frequency_near(result.times[steady], result.probes[0, steady], 1 / 20) * 20 - 1))
