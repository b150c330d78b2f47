"""Graded media, lenses and mirrors."""

import numpy as np
from scipy.special import h1vp, hankel1, jv, jvp

from analysis import crest, tone, worst
from checks import Measured, check
from tank import Array, Table, cells, probes_at, run, run_steady, sides, upright_line


def through_slab(backend: str, medium: Table, arrays: dict[str, Array] | None = None) -> tuple[Array, Array]:
    """The times, and a pulse before and after the slab from x = 600 to 1000."""
    slab = {"shape": "rectangle", "center": [800, 4], "size": [400, 100], "material": "medium", **medium}
    result = run(backend, {"tank": cells(1400, 8, sides("free", "periodic")), "object": [slab],
                           "source": [upright_line(580, 8, signal="ricker", frequency=1 / 80)],
                           "probe": probes_at([[600, 4], [1000, 4]])}, time=900, arrays=arrays)
    return result.times, result.probes


@check("Travel time through a varying index", "linear grading, a formula, a `.npy` map", 0.3, " %")
def travel_time(backend: str) -> Measured:
    x = (np.arange(350) + 0.5) * 4
    hump = np.tile(1 + np.sin(np.pi * (x - 600) / 400) ** 2 / 2, (3, 1))
    errors = []
    for medium, mean in (({"index": 1, "grading": "linear", "end_index": 1.6}, 1.3),
                         ({"index": "1 - 0.4 * sin(pi * (x - 600) / 400)^2"}, 0.8),
                         ({"index": {"file": "hump.npy"}}, 1.25)):
        times, (before, after) = through_slab(backend, medium, {"hump.npy": hump})
        errors.append((crest(times, after) - crest(times, before)) / (400 * mean) - 1)
    return Measured(100 * worst(errors))


@check("Loss in a damped medium", "exp(−1) over five wavelengths", 1, " %")
def medium_damping(backend: str) -> Measured:
    times, (_, damped) = through_slab(backend, {"damping": 1 / 400})
    _, (_, clear) = through_slab(backend, {})
    return Measured(100 * abs(abs(tone(times, damped, 1 / 80) / tone(times, clear, 1 / 80)) * np.e - 1))


@check("Parabolic mirror, focus against `focal_length`", "aperture 12λ, focal length 3λ", 0.1, " λ")
def mirror_focus(backend: str) -> Measured:
    # A burst keeps the incoming wave from standing against its echo.
    places = np.arange(50.0, 91)
    result = run(backend, {
        "tank": cells(112, 256), "probe": probes_at([[x, 128] for x in places]),
        "object": [{"shape": "parabola", "center": [10, 128], "focal_length": 60, "aperture": 240, "thickness": 2}],
        "source": [upright_line(100, 256, signal="ricker", frequency=1 / 20)]}, time=230)
    echo = result.times > 120
    strength = np.array([abs(tone(result.times[echo], row[echo], 1 / 20)) for row in result.probes])
    return Measured(abs(crest(places, strength) - 70) / 20)


@check("Lens, focus against the exact series", "two half-circle faces, index 1.3, aperture 4λ", 0.1, " λ")
def lens_focus(backend: str) -> Measured:
    radius, index, wavelength = 64, 1.3, 32
    lens = {"shape": "lens", "center": [80, 80.5], "aperture": 2 * radius, "curvatures": [1 / radius, 1 / radius],
            "thickness": 1e-6, "material": "medium", "index": index}
    result = run_steady(backend, {"tank": cells(240, 160), "object": [lens],
                                  "source": [upright_line(8, 160, frequency=1 / wavelength)]}, 600, wavelength)
    r = result.centers()[0][80, 146:] - 80

    # A plane wave and what a cylinder scatters, matched in value and slope at its surface.
    k, m = 2 * np.pi / wavelength, np.arange(-40.0, 41)[:, None]
    inner = index * jvp(m, index * k * radius) / jv(m, index * k * radius)
    scattered = (inner * jv(m, k * radius) - jvp(m, k * radius)) / (h1vp(m, k * radius) - inner * hankel1(m, k * radius))
    exact = abs(np.exp(1j * k * r) + np.sum(1j**m * scattered * hankel1(m, k * r), axis=0))
    return Measured(abs(crest(r, result.amplitude[80, 146:]) - crest(r, exact)) / wavelength)


@check("Luneburg lens, focus against its rim", "radial grading, radius 4λ", 0.25, " λ")
def luneburg_focus(backend: str) -> Measured:
    ball = {"shape": "circle", "center": [96, 88], "radius": 80, "material": "medium", "index": np.sqrt(2),
            "grading": "radial", "end_index": 1}
    result = run_steady(backend, {"tank": cells(208, 176), "object": [ball],
                                  "source": [upright_line(8, 176, frequency=1 / 20)]}, 320, 20)
    return Measured(abs(crest(result.centers()[0][0], result.amplitude[88]) - 176) / 20)
