"""What the built-in scenes of sound and light claim, against what they measure."""

import numpy as np

from analysis import crest, worst
from checks import Measured, check
from gallery import first_screen
from tank import Table

LIGHT_SPEED = 299792458


def misfit(backend: str, name: str, start: float, period: float, settings: Table) -> float:
    """Of the mean intensity over four periods, as a share of the predicted peak."""
    screen = first_screen(backend, name, start, start + 4 * period, settings)
    return worst(screen.intensity - screen.predicted) / worst(screen.predicted)


@check("Young's slits, places of the bright fringes", "green and red", 0.012)
def young(backend: str) -> Measured:
    red = {"source.laser.wavelength": "700 nm", "object.barrier.spacing": "3 um", "tank.resolution": 450}
    return Measured(worst([first_screen(backend, "young-slits", 60e-15, 70e-15, settings).fringe_error(0.1)
                           for settings in ({}, red)]))


@check("Soap film, peak of the reflected beam", "bright and dark", 0.02)
def film(backend: str) -> Measured:
    end = 55e-15 + 4 * 585e-9 / LIGHT_SPEED
    bright, dark = (first_screen(backend, "thin-film", 55e-15, end, settings)
                    for settings in ({}, {"object.film.thickness": "260 nm"}))
    return Measured(worst([s.intensity.max() - s.predicted.max() for s in (bright, dark)]) / bright.predicted.max())


@check("Bragg mirror, share of the light that passes", "green, and at the edge of the gap", 0.006)
def bragg(backend: str) -> Measured:
    screens = (first_screen(backend, "bragg-mirror", 90e-15, 90e-15 + 8 * length / LIGHT_SPEED,
                            {"source.laser.wavelength": length}) for length in (540e-9, 640e-9))
    return Measured(worst([2 * worst(screen.intensity - screen.predicted) for screen in screens]))


@check("Lloyd's mirror, intensity", "21 cells a wavelength", 0.07)
def lloyd(backend: str) -> Measured:
    return Measured(misfit(backend, "lloyd-mirror", 60e-15, 633e-9 / LIGHT_SPEED, {}))


@check("Two loudspeakers, mean squared pressure", "in phase and out", 0.03)
def loudspeakers(backend: str) -> Measured:
    return Measured(worst([misfit(backend, "loudspeakers", 0.03, 1 / 800, {"source.right.phase": phase})
                           for phase in (0, 180)]))


# Weinstein's end correction for a channel with thin walls is (d/2π)(ln(4π/kd) + 1 − γ).
@check("Organ pipe, pitch of its fourth resonance", "on a coarser grid", 0.007)
def organ_pipe(backend: str) -> Measured:
    tones = np.array([434.0, 440.0, 446.0])
    loudness = [first_screen(backend, "organ-pipe", 0.055, 0.055 + 4 / tone,
                             {"source.tone.frequency": tone, "tank.resolution": 240}).intensity.max() for tone in tones]
    length, bore, k = 1.56 - 0.255, 0.1, 2 * np.pi * 440 / 343
    end = bore / (2 * np.pi) * (np.log(4 * np.pi / (k * bore)) + 1 - np.euler_gamma)
    return Measured(abs(crest(tones, np.array(loudness)) / (7 * 343 / (4 * (length + end))) - 1))
