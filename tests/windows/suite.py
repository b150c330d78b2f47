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
LEFT_OUT: dict[str, tuple[str, ...]] = {
    "signals": (
        "test_interrupt_leaves_no_litter",
        "test_an_interrupt_ends_an_ffmpeg_that_hangs",
        "test_ctrl_c_leaves_nothing",
        "test_recorded_changes_can_be_interrupted",
    ),
    "resource limits": (
        "LimitsTest",
        "test_a_header_that_claims_a_huge_picture_is_refused_without_the_memory",
        "test_file_size_limit",
        "test_sources_share_a_sound",
        "test_a_full_disk_spoils_no_older_file",
    ),
    "/dev/full": ("test_one_full_output_holds_back_the_others",),
    "permission bits": ("test_read_only_folder",),
    "symbolic links": ("test_bad_output_is_refused_before_simulating", "test_success_replaces_an_older_file_through_a_link"),
    "a colon in a name": ("test_awkward_names",),
    "a pseudo-terminal": ("test_progress_is_shown_on_a_terminal_only",),
    "a way to hide the display or OpenGL": (
        "test_info_says_what_is_missing",
        "test_without_opengl",
        "test_window_without_a_display_shows_the_render_command",
    ),
}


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
        name = "é 波 🌊 волна's $x 100%"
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
        for need, names in LEFT_OUT.items():
            if name in names or type(case).__name__ in names:
                setattr(case, name, unittest.skip(f"needs {need}")(getattr(case, name)))
    return 0 if unittest.TextTestRunner(verbosity=2).run(suite).wasSuccessful() else 1


if __name__ == "__main__":
    sys.exit(main())
