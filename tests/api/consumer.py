"""A test case that uses wavetank from outside, in a folder of its own with a space in its name."""

import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ["WAVETANK"]).resolve()
CMAKE = os.environ.get("CMAKE", "cmake")
WINDOW_LIBRARIES = r"(?i)glfw|imgui|sdl2|glad|libE?GL(?!ib)|libX11|icon_font"


class ConsumerTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="a user ")))

    def call(self, *command: str | Path, env: dict[str, str] | None = None) -> str:
        result = subprocess.run(
            command, cwd=self.folder, env=os.environ | (env or {}), capture_output=True, encoding="utf-8", check=False
        )
        self.assertEqual(result.returncode, 0, f"{command}\n{result.stdout}{result.stderr}")
        return result.stdout

    def check_example(self, *options: str) -> None:
        """Builds examples/embed, which must need nothing of the window's, and print what the program computes."""
        source = shutil.copytree(ROOT / "examples/embed", self.folder / "embed")
        build = self.folder / "build"
        self.call(CMAKE, "-S", source, "-B", build, *options)
        self.call(CMAKE, "--build", build, "--parallel", os.environ.get("WAVETANK_JOBS", "2"))
        self.assertNotRegex((build / "CMakeCache.txt").read_text(encoding="utf-8"), WINDOW_LIBRARIES)
        self.assertNotRegex(self.call("ldd", build / "embed"), WINDOW_LIBRARIES)
        printed = self.call(build / "embed")

        scene = (source / "main.cpp").read_text(encoding="utf-8").split('R"(')[1].split(')"')[0]
        (self.folder / "s.toml").write_text(scene + "poke = [{ position = [2, 3] }]", encoding="utf-8")
        self.call(PROGRAM, *"run s.toml --backend cpu --time 6 --probes p.npy --field u.npy".split())
        rows = np.load(self.folder / "p.npy")
        expected = [*rows[np.searchsorted(rows[:, 0], np.arange(1, 7) - 1e-9), 1], np.load(self.folder / "u.npy")[0, 0]]
        self.assertGreater(np.abs(expected).max(), 1e-3)
        np.testing.assert_allclose([float(value) for value in re.findall(r"[-+][\d.]+", printed)], expected, atol=1e-6)
        self.assertIn("160 x 120 cells", printed)
