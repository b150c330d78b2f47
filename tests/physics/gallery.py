"""The predictions that four built-in scenes show, against what they measure.

Each runs at its defaults, and with its sliders moved. Longer waves then get a coarser grid, to save time.
"""

import json
import os
import subprocess
import tempfile
import tomllib
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.signal import find_peaks

from analysis import crest, frequency_near, tone, windowed, worst
from checks import Measured, check
from tank import Array, Table

FOLDER = Path(__file__).resolve().parents[2] / "scenes"
SCENES = {path.stem: tomllib.loads(path.read_text(encoding="utf-8")) for path in sorted(FOLDER.glob("*.toml"))}


def call(name: str, settings: Table, *options: str, folder: str | None = None) -> Table:
    """The summary of a run. A warning is an error."""
    command = [os.path.abspath(os.environ["WAVETANK"]), "run", name, "--threads", "1", *options]
    command += [f"--set={key}={value}" for key, value in settings.items()]
    done = subprocess.run(command, cwd=folder, env={"LP_NUM_THREADS": "0", **os.environ}, capture_output=True,
                          text=True, check=False)
    if done.returncode != 0 or done.stderr:
        raise AssertionError(done.stderr)
    return json.loads(done.stdout)


@dataclass
class Screen:
    places: Array
    intensity: Array
    predicted: Array
    marks: list[float]
    displacement: Array
    predicted_displacement: Array

    def peaks(self, curve: Array, prominence: float) -> Array:
        found = find_peaks(curve, prominence=prominence * curve.max())[0]
        return np.array([crest(self.places[n - 1:n + 2], curve[n - 1:n + 2]) for n in found])

    def beam_center(self) -> float:
        """The centroid of what is above half the peak. A broad beam's very top moves with the slightest ripple."""
        return float(np.average(self.places, weights=np.maximum(self.intensity - self.intensity.max() / 2, 0)))

    def fringe_error(self, prominence: float) -> float:
        """The worst shift of a peak, as a share of the outermost one's distance from the middle."""
        measured, predicted = self.peaks(self.intensity, prominence), self.peaks(self.predicted, prominence)
        return worst(measured - predicted) / worst(predicted) if len(measured) == len(predicted) >= 3 else np.nan


@dataclass
class Trace:
    times: Array
    values: Array
    marks: list[float]

    def frequency_error(self, mark: float, start: float = 0, end: float = np.inf) -> float:
        """Of the spectrum's peak near `mark`. NaN if that is too weak to be seen on the plot."""
        inside = (start <= self.times) & (self.times <= end)
        times, values = self.times[inside], self.values[inside]
        found = frequency_near(times, values, mark)
        seen = abs(tone(times, windowed(values), found)) > 0.05 * worst(np.fft.rfft(windowed(values)))
        return found / mark - 1 if seen else np.nan


def first_screen(backend: str, name: str, start: float, end: float, settings: Table, number: int = 1) -> Screen:
    """Or the screen of another number."""
    with tempfile.TemporaryDirectory() as folder:
        summary = call(name, settings, "--backend", backend, "--time", str(end), "--average-from", str(start),
                       "--screens", "screens.npy", folder=folder)
        rows = np.load(Path(folder) / "screens.npy")
    _, places, _, _, displacement, intensity, predicted_displacement, predicted = rows[rows[:, 0] == number].T
    marks = summary.get("predictions", {}).get("screens", {}).get(SCENES[name]["screen"][number - 1]["name"], [])
    return Screen(places, intensity, predicted, marks, displacement, predicted_displacement)


def first_probe(backend: str, name: str, end: float, settings: Table) -> Trace:
    with tempfile.TemporaryDirectory() as folder:
        summary = call(name, settings, "--backend", backend, "--time", str(end), "--probes", "probes.npy",
                       folder=folder)
        rows = np.load(Path(folder) / "probes.npy")
    return Trace(rows[:, 0], rows[:, 1], summary["predictions"]["probes"][SCENES[name]["probe"][0]["name"]])


# The grid turns a ray near an axis outwards by (kh)²/6 of its angle, which is 1.6 % at 20 cells a wavelength.
# Kirchhoff's theory ignores the slits' thickness, which changes the envelope and moves a peak about 1 % more.
@check("Double slit, places of the bright fringes", "20 cells a wavelength", 0.03)
def double_slit(backend: str) -> Measured:
    moved = {"object.barrier.spacing": 3.2, "source.plane.frequency": 1.5, "tank.resolution": 360}
    return Measured(worst([first_screen(backend, "double-slit", 15, 17, settings).fringe_error(0.1)
                           for settings in ({}, moved)]))


# The law is for one ray, and the beam holds a spread of ±6°, not all transmitted alike. The bound is a sixth of it.
@check("Snell's law, angle of refraction", "14 cells a wavelength in the glass", 1, "°")
def snell(backend: str) -> Measured:
    def error(tilt: float, settings: Table) -> float:
        screen = first_screen(backend, "refraction", 12.5, 12.5 + 3 / 1.8, settings)
        entry = 2.6 + 2.9 * np.tan(np.radians(45 + tilt)) - 5.5  # from the middle of the screen, 3.5 m below
        places = np.array([screen.beam_center(), screen.marks[0]])
        measured, predicted = np.degrees(np.arctan((places - entry) / 3.5))
        return measured - predicted

    moved = {"source.beam.steer": -20, "object.glass.index": 1.3, "source.beam.frequency": 1.8,
             "tank.resolution": 400}
    return Measured(worst([error(0, {}), error(-20, moved)]))


# Ahead of the source a wavelength is 13 cells, where waves are 0.6 % slow. At Mach 0.5 the pitch errs as much.
@check("Doppler effect, pitch coming and going", "13 cells a wavelength ahead", 0.01)
def doppler(backend: str) -> Measured:
    def errors(turn_heard: float, settings: Table) -> list[float]:
        trace = first_probe(backend, "doppler", turn_heard + 6, settings)
        coming, going = trace.marks
        return [trace.frequency_error(coming, 8, turn_heard), trace.frequency_error(going, turn_heard + 0.5)]

    moved = {"source.siren.period": 36, "source.siren.frequency": 1.2, "tank.resolution": 224}
    return Measured(worst(errors(13, {}) + errors(19, moved)))


# The mode has 60 cells a wavelength or more, where waves are 0.04 % slow at most.
@check("Round drum, frequency of its mode", "radius 147 cells", 5e-4)
def drum(backend: str) -> Measured:
    moved = {"tank.speed": 3, "object.rim.radius": 4.2, "tank.resolution": 224}
    traces = [first_probe(backend, "drum", 14, {}), first_probe(backend, "drum", 16, moved)]
    return Measured(worst([trace.frequency_error(trace.marks[0]) for trace in traces]))
