"""Screens from `run`, and the field displays from `render`, against a standing wave."""

import csv
import subprocess

import numpy as np
from program import ProgramTest

# A wave of amplitude 0.5 and wavelength 1 meets a fixed end at x = 4, so u = ±sin(2πx)·cos(2πt).
STANDING = """
[tank]
size = [4, 0.5]
resolution = 160
edges = { left = "absorbing", right = "fixed" }
[[source]]
name = "the wave"
shape = "line"
from = [0.5, 0]
to = [0.5, 0.5]
amplitude = 0.5
[[screen]]
name = '=a, "b"'
from = [3.5, 0.1]
to = [1.5, 0.4]
predicted_displacement = "sin(2*pi*x) * cos(2*pi*t)"
predicted_intensity = "k = 2*pi * source.'the wave'.frequency / tank.speed; 7 * sin(k*x)^2"
fit_height = true
predicted_peaks = ["tank.speed / 4", "asin(2)"]
[[screen]]
from = [2, 0]
to = [2, 0.5]
"""


class MeasureTest(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("w.toml", STANDING)

    def test_screens_match_a_standing_wave(self) -> None:
        for backend in ("cpu", "gl"):
            summary = self.simulate("w.toml --time 15 --average-from 12 --screens s.npy", backend)
            self.assertEqual(summary["predictions"], {"screens": {'=a, "b"': [0.25, None]}})
            table = np.load(self.folder / "s.npy")
            _, s, x, y, u, mean, predicted_u, predicted_mean = table[table[:, 0] == 1].T
            np.testing.assert_allclose(s, np.sign(2.5 - x) * np.hypot(x - 2.5, y - 0.25), atol=1e-12)
            exact = np.sin(2 * np.pi * x) * np.cos(2 * np.pi * summary["time"])
            np.testing.assert_allclose(predicted_u, exact, atol=1e-9)
            np.testing.assert_allclose(u, predicted_u, atol=0.02)
            np.testing.assert_allclose(mean, np.sin(2 * np.pi * x) ** 2 / 2, atol=0.01)
            np.testing.assert_allclose(predicted_mean, mean, atol=0.01)
            self.assertTrue(np.isnan(table[table[:, 0] == 2, 6:]).all())

    def test_names_stay_text_and_a_missing_setting_is_a_warning(self) -> None:
        missing = "--set screen.2.predicted_intensity=object.gone.width"
        _, errors = self.call(f"run w.toml --backend cpu --steps 1 --screens s.csv {missing}")
        self.assertRegex(errors, 'warning: .*"screen2".*no object "gone"')
        with (self.folder / "s.csv").open(encoding="utf-8") as file:
            rows = list(csv.DictReader(file))
        self.assertEqual(rows[0]["screen"], "'=a, \"b\"")
        self.assertEqual((rows[-1]["screen"], rows[-1]["s"], rows[-1]["predicted_intensity"]), ("screen2", "0.25", ""))

    def test_refusals(self) -> None:
        self.refused("run s.toml --steps 1 --screens s.csv", "no [[screen]]")
        self.refused("run w.toml --steps 1 --screens s.wav", ".csv or .npy")
        self.refused("run w.toml --steps 1 --screens s.npy --field s.npy", "both named")

    def picture(self, display: str, time: float, backend: str = "cpu") -> np.ndarray:
        self.call(
            f"render w.toml -o p.png --view flat --size 320x40 --time {time} --backend {backend} "
            f"--set view.display={display} --set view.colormap=gray"
        )
        command = "ffmpeg -v error -i p.png -pix_fmt rgb24 -f rawvideo -"
        data = subprocess.run(command.split(), cwd=self.folder, check=True, capture_output=True).stdout
        return np.frombuffer(data, np.uint8).reshape(40, 320, 3)[20].astype(float)

    def test_means_stand_still_and_are_dark_at_the_nodes(self) -> None:
        for display in ("intensity", "decibels", "amplitude"):
            row = self.picture(display, 16).mean(axis=1)
            for node in range(80, 281, 40):
                self.assertIn(np.argmin(row[node - 20 : node + 20]), (19, 20), display)
                self.assertGreater(row[node + 20] - row[node], 80, display)
        np.testing.assert_array_equal(self.picture("amplitude", 16).mean(axis=1), row)
        np.testing.assert_allclose(self.picture("amplitude", 16.3, "gl").mean(axis=1)[60:], row[60:], atol=3)

    def test_the_phase_turns_over_at_each_node(self) -> None:
        row = self.picture("phase", 16)
        np.testing.assert_allclose(row[100], row[180], atol=8)
        self.assertGreater(np.abs(row[100] - row[140]).max(), 80)
