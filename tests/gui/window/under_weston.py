"""The window on Wayland, shown and hidden. `scripts/compat wayland` runs it, with GLFW 3.4.

Weston runs in a virtual X server, through which it gets keys: its headless back end has no seat, without which
GLFW 3.4.0 crashes as it starts. Going to another workspace hides the window.
"""

import os
import signal
import subprocess
import tempfile
import time
import unittest
from collections.abc import Callable
from pathlib import Path


class WestonTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.log = self.folder / "log"
        self.environment = {**os.environ, "XDG_RUNTIME_DIR": str(self.folder), "XDG_CONFIG_HOME": str(self.folder)}
        (self.folder / "weston.ini").write_text("[shell]\nnum-workspaces=2\nstartup-animation=none\n")
        self.spawn("weston", "--backend=x11-backend.so", "--use-pixman", "--socket=weston", "--width=640", "--height=400")
        self.until((self.folder / "weston").exists, "weston")
        del self.environment["DISPLAY"]
        self.environment["WAYLAND_DISPLAY"] = "weston"
        self.window = self.spawn(os.environ["WAVETANK"], "pond", "--set", "view.mode=flat", "--window", "600x300",
                                 "--capture-dir", self.folder, log=self.log, WAYLAND_DEBUG="client", WAVETANK_GL_DEBUG="1")
        self.await_frames()

    def spawn(self, *words: object, log: Path = Path(os.devnull), **environment: str) -> "subprocess.Popen[bytes]":
        output = self.enterContext(log.open("w"))
        process = subprocess.Popen(list(map(str, words)), env=self.environment | environment, stdout=output, stderr=output)
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        return process

    def until(self, condition: Callable[[], object], what: str) -> None:
        deadline = time.monotonic() + 30
        while not condition():
            self.assertLess(time.monotonic(), deadline, f"waiting for {what}")
            time.sleep(0.1)

    def frames(self) -> int:
        return self.log.read_text().count(".attach(")

    def await_frames(self) -> None:
        before = self.frames()
        self.until(lambda: self.frames() > before + 20, "frames")

    def press(self, key: str) -> None:
        subprocess.run(["xdotool", "mousemove", "300", "200", "key", key], check=True)

    def hide(self) -> None:
        self.press("super+F2")
        time.sleep(2)

    def cpu_seconds(self) -> float:
        fields = Path(f"/proc/{self.window.pid}/stat").read_text().split()
        return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")

    def test_it_names_its_desktop_file(self) -> None:
        self.assertIn('set_app_id("wavetank")', self.log.read_text()[:100_000])

    def test_it_sleeps_while_hidden_and_wakes_when_shown(self) -> None:
        self.hide()
        frames, seconds = self.frames(), self.cpu_seconds()
        time.sleep(2)
        self.assertEqual(self.frames(), frames)
        self.assertLess(self.cpu_seconds() - seconds, 0.05)
        self.press("super+F1")
        self.await_frames()

    def test_it_can_be_stopped_while_hidden(self) -> None:
        self.hide()
        self.window.terminate()
        self.assertEqual(self.window.wait(10), -signal.SIGTERM)

    def test_a_recording_goes_on_while_hidden(self) -> None:
        self.press("ctrl+F9")
        self.until(lambda: list(self.folder.glob("*/00002.png")), "the recording")
        self.hide()
        count = len(list(self.folder.glob("*/*.png")))
        self.until(lambda: len(list(self.folder.glob("*/*.png"))) > count + 30, "more of it")


if __name__ == "__main__":
    unittest.main(verbosity=2)
