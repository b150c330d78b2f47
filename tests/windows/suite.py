"""What scripts/test-windows runs: the command-line tests, and the window."""

import os
import subprocess
import sys
import time
import unittest
from collections.abc import Iterator
from pathlib import Path

from program import PATIENCE, ProgramTest

# The tests that set up or expect something that Windows does not have.
LEFT_OUT: dict[str, str] = {}


class WindowsTest(ProgramTest):
    def test_window_opens_draws_and_keeps_its_preferences_in_app_data(self) -> None:
        process = self.start("s.toml --window 640x480")
        search = ["xdotool", "search", "--sync", "--onlyvisible", "--name", "wavetank$"]
        window = subprocess.check_output(search, text=True, timeout=PATIENCE).split()[0]
        colours = ["import", "-window", window, "-format", "%k", "info:"]
        deadline = time.monotonic() + PATIENCE
        while int(subprocess.check_output(colours)) < 500:
            self.assertLess(time.monotonic(), deadline, "the window stays blank")
            time.sleep(0.2)
        subprocess.run(["wine", "taskkill", "/im", "wavetank.exe"], check=True, capture_output=True)  # asks it to close
        self.assertEqual(process.wait(PATIENCE), 0)
        self.assertTrue(list(Path(os.environ["WINEPREFIX"]).glob("drive_c/users/*/AppData/Roaming/wavetank/*")))

    def test_names_outside_any_one_code_page(self) -> None:
        name = "é 波 волна's $x 100%"
        self.write(f"{name}/{name}.toml", (self.folder / "s.toml").read_text(encoding="utf-8"))
        scene = f'"{name}\\\\{name}.toml"'
        self.simulate(f'{scene} --steps 1 --field "{name}.npy"')
        self.call(f'render {scene} --view flat --size 32x24 --duration 0.05 -o "{name}/{name}.mp4"')
        self.assertEqual((self.folder / f"{name}.npy").read_bytes()[1:6], b"NUMPY")
        self.assertEqual((self.folder / name / f"{name}.mp4").read_bytes()[4:8], b"ftyp")


def cases(suite: unittest.TestSuite) -> Iterator[unittest.TestCase]:
    for item in suite:
        yield from cases(item) if isinstance(item, unittest.TestSuite) else [item]


def main() -> int:
    os.environ["WAVETANK_WINE_SCREEN"] = os.environ["DISPLAY"]
    # Wine's services stay up, or each test would start them again and wait for them to let go of its pipes.
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    subprocess.run(["wineserver", "--persistent"], check=True, **quiet)
    subprocess.run(["wine", "wineboot"], check=True, **quiet)

    loader = unittest.TestLoader()
    loader.testNamePatterns = [f"*{pattern}*" for pattern in sys.argv[1:]] or None
    suite = loader.discover(str(Path(__file__).parents[1] / "cli"), "*_test.py")
    suite.addTests(loader.loadTestsFromTestCase(WindowsTest))
    for case in cases(suite):
        name = case.id().rpartition(".")[2]
        if name in LEFT_OUT:
            setattr(case, name, unittest.skip(LEFT_OUT[name])(getattr(case, name)))
    return 0 if unittest.TextTestRunner(verbosity=2).run(suite).wasSuccessful() else 1


if __name__ == "__main__":
    sys.exit(main())
