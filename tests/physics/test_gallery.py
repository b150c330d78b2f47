"""The built-in scenes are complete, and the predictions that they show agree with what they measure."""

import itertools
import re
import tempfile
import unittest
from pathlib import Path

import numpy as np

import gallery
import kinds_gallery
import water_gallery
from analysis import mismatch, worst
from checks import checks_in, tests_of
from gallery import FOLDER, SCENES, call, first_probe, first_screen
from tank import Table

TOPICS = {"basics", "interference", "diffraction", "reflection", "refraction", "lenses", "waveguides", "resonance",
          "motion", "sound", "light", "real water", "simple water", "art"}

BothBackEnds = tests_of(gallery)


class RealWater(unittest.TestCase):
    def test_claims(self) -> None:
        """On the CPU alone: these are long runs, and test_water.py holds the other back end to it."""
        for item in checks_in(water_gallery).values():
            with self.subTest(item.title):
                self.assertLessEqual(item.measure("cpu").value, item.bound)


class SoundAndLight(unittest.TestCase):
    def test_claims(self) -> None:
        for item in checks_in(kinds_gallery).values():
            with self.subTest(item.title):
                self.assertLessEqual(item.measure("cpu").value, item.bound)


class OtherPredictions(unittest.TestCase):
    def assert_curve(self, name: str, start: float, end: float, bound: float, number: int = 1) -> None:
        screen = first_screen("cpu", name, start, end, {}, number)
        self.assertLess(mismatch(screen.intensity, screen.predicted), bound, name)

    def assert_marks(self, name: str, start: float, end: float, settings: Table) -> None:
        """Each of these has 14 cells a wavelength or more, where waves are 0.5 % slow."""
        trace = first_probe("cpu", name, end, settings)
        self.assertLess(worst([trace.frequency_error(mark, start) for mark in trace.marks]), 0.005, name)

    def test_exact_curves(self) -> None:
        self.assert_curve("drum", 0, 10, 0.02)
        self.assert_curve("standing-waves", 10, 14, 0.02)
        self.assert_curve("coating", 8, 14, 0.02)
        self.assert_curve("source-row", 7, 8, 0.012)

    def test_the_coat_lets_more_in(self) -> None:
        screen = first_screen("cpu", "coating", 10, 13, {}, number=3)
        coated, bare = screen.places < -0.2, screen.places > 0.2
        self.assertAlmostEqual(screen.intensity[bare].mean() / screen.intensity[coated].mean(), 0.85, delta=0.005)
        self.assertLess(mismatch(screen.intensity[coated | bare], screen.predicted[coated | bare]), 0.01)

    def test_heights_of_a_humps_echo_and_of_what_goes_on(self) -> None:
        """In the medium the hump is 13 cells wide at half its height."""
        screen = first_screen("cpu", "hump", 6, 6.6, {})
        heights = screen.displacement.min(), screen.displacement.max()
        self.assertLess(worst(heights - screen.predicted_displacement[[0, -1]]), 0.012)

    def test_kirchhoffs_curves(self) -> None:
        """His theory is rough for slits that are a wavelength or so wide, and thick."""
        self.assert_curve("double-slit", 15, 17, 0.1)
        self.assert_curve("single-slit", 9, 14, 0.1)

    def test_grating_orders(self) -> None:
        """The grid's (kh)²/6 is 3.5 % here."""
        self.assertLess(first_screen("cpu", "grating", 11, 16, {}).fringe_error(0.3), 0.035)

    def test_time_reversal_spells_the_word_again(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            for time in (0, 14):
                call("time-reversal", {}, "--backend", "cpu", "--time", str(time), "--field", f"{time}.npy",
                     folder=folder)
            word, again = (np.load(Path(folder) / f"{time}.npy")[110:205, 180:380] for time in (0, 14))
        self.assertGreater(np.corrcoef(word.ravel(), again.ravel())[0, 1], 0.998)

    def test_marked_frequencies(self) -> None:
        self.assert_marks("beats", 4, 20, {})
        self.assert_marks("struck-drum", 0, 80, {})
        self.assert_marks("room-modes", 0, 2, {"source.speaker.signal": "ricker", "tank.damping": 1})


class Completeness(unittest.TestCase):
    def test_every_topic_has_scenes(self) -> None:
        self.assertGreaterEqual(len(SCENES), 40)
        self.assertEqual({topic for scene in SCENES.values() for topic in scene["topics"]}, TOPICS)

    def test_every_scene_has_two_sentences_topics_and_sliders(self) -> None:
        for name, scene in SCENES.items():
            with self.subTest(name):
                self.assertEqual(len(re.findall(r"[.?!](?: |$)", scene["description"])), 2)
                self.assertIn(len(scene["topics"]), (1, 2, 3))
                self.assertIn(len(scene["slider"]), (2, 3))
                self.assertLessEqual(max(len(slider["label"]) for slider in scene["slider"]), 14)

    def test_every_scene_has_a_thumbnail_and_is_in_the_manual(self) -> None:
        self.assertEqual({path.stem for path in FOLDER.glob("thumbnails/*.jpg")}, set(SCENES))
        manual = (FOLDER.parent / "docs/gallery.md").read_text(encoding="utf-8")
        self.assertEqual([name for name in SCENES if f"`{name}`" not in manual], [])

    def test_sliders_run_without_a_warning_at_every_combination_of_their_ends(self) -> None:
        for name, scene in SCENES.items():
            ends = [[(slider["key"], end) for end in slider["range"]] for slider in scene["slider"]]
            for corner in itertools.product(*ends):
                with self.subTest(name, corner=corner):
                    call(name, dict(corner), "--backend", "cpu", "--steps", "0")
