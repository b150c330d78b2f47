"""What `bench` reports, and that its baselines compute what wavetank does. No speed is asserted."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path


class BenchTest(unittest.TestCase):
    def setUp(self) -> None:
        self.config = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.memo = self.config / "wavetank/gpu-tuning.txt"

    def bench(self, *arguments: str, **environment: str) -> str:
        environment = {**os.environ, "XDG_CONFIG_HOME": str(self.config), "WAVETANK_GL_DEBUG": "1", **environment}
        command = [os.environ["WAVETANK"], "bench", "--quick", *arguments]
        return subprocess.run(command, env=environment, check=True, stdout=subprocess.PIPE, text=True).stdout

    def test_reports_every_method_and_view_and_remembers_the_kernel(self) -> None:
        self.memo.parent.mkdir()
        self.memo.write_text("another card\t4.6\tits own shape\n")
        report = json.loads(self.bench("--json"))
        solvers = {solver["id"]: solver for solver in report["solvers"]}
        self.assertEqual(set(solvers), {"naive", "fragment", "gl", "gl_busy", "memory", "velocity", "cpu", "cpu_busy",
                                        "gl_water", "gl_ripples", "cpu_water", "cpu_ripples"})
        self.assertEqual(solvers["cpu_water"]["baseline"], "cpu")
        for baseline in ("naive", "fragment", "velocity"):
            self.assertLess(solvers[baseline]["difference"], 1e-4)
        calls = {row["id"]: (row["dispatches"], row["barriers"], row["allocations"]) for row in report["gl_step"]}
        self.assertEqual(calls, {"open": (2, 2, 0), "busy": (3, 2, 0), "busy_intensity": (3, 2, 0), "water": (3, 2, 0),
                                 "ripples": (4, 3, 0)})
        self.assertEqual({frame["view"] for frame in report["frames"]}, {"mesh", "cubes", "flat", "water"})
        self.assertAlmostEqual(report["frames"][-1]["steps"], 16, delta=1)

        other, ours = self.memo.read_text().splitlines()
        self.assertIn("another card", other)
        self.assertTrue(ours.startswith(report["renderer"]) and ours.endswith(report["kernel"]))
        written = self.memo.stat().st_ino
        self.assertIn(report["kernel"], self.bench())
        self.assertEqual(self.memo.stat().st_ino, written, "it is tuned only once")

    def test_measures_rewinding_in_the_scenes_that_are_named(self) -> None:
        (row,) = json.loads(self.bench("--json", "--rewind", "room-modes"))["rewind"]
        self.assertEqual(row["scene"], "room-modes")
        self.assertAlmostEqual(row["reach"], 2, delta=0.05)
        self.assertGreater(row["bytes"], 2 * 4 * 160 * 100)
        self.assertGreaterEqual(row["longest_seek"], row["median_seek"])

    def test_without_compute_shaders_it_measures_the_rest(self) -> None:
        table = self.bench(MESA_GL_VERSION_OVERRIDE="3.3")
        self.assertIn("wavetank cpu", table)
        self.assertIn("cubes", table)
        self.assertNotIn("wavetank gl", table)
