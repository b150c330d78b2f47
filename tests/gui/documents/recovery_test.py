"""Real windows that are killed with unsaved work, beside others that go on."""

import os
import signal
import subprocess
import tempfile
import time
import tomllib
import unittest
from collections.abc import Callable
from pathlib import Path

import numpy as np

WIDTH, HEIGHT = 500, 400
ACCENT = (86, 176, 240)


def xdotool(*words: object) -> str:
    return subprocess.run(["xdotool", *map(str, words)], capture_output=True, text=True, timeout=60, check=False).stdout


def accented_button() -> tuple[int, int] | None:
    """The middle of the accent-coloured text over the tank, which is a card's first answer."""
    command = ["import", "-silent", "-window", "root", "-crop", f"{WIDTH}x{HEIGHT}+0+0", "-depth", "8", "rgb:-"]
    pixels = subprocess.run(command, capture_output=True, timeout=60, check=True).stdout
    screen = np.frombuffer(pixels, np.uint8).reshape(HEIGHT, WIDTH, 3).astype(int)
    rows, columns = np.nonzero(np.abs(screen[100:, 100:] - ACCENT).max(axis=2) < 30)
    return (100 + int(np.median(columns)), 100 + int(np.median(rows))) if rows.size else None


class RecoveryTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def until(self, condition: Callable[[], object], what: str) -> None:
        deadline = time.monotonic() + 60
        while not condition():
            self.assertLess(time.monotonic(), deadline, f"waiting for {what}")
            time.sleep(0.05)

    def titled(self, title: str) -> str:
        return xdotool("search", "--onlyvisible", "--name", f"^{title} - wavetank$").strip()

    def start(self, name: str) -> subprocess.Popen[bytes]:
        scene = self.folder / f"{name}.toml"
        scene.write_text('[tank]\nresolution = 32\n[view]\nmode = "flat"\n')
        process = subprocess.Popen(
            [os.environ["WAVETANK"], scene, "--window", f"{WIDTH}x{HEIGHT}"],
            env={**os.environ, "XDG_CONFIG_HOME": str(self.folder)},
        )
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        self.until(lambda: self.titled(name), "the window")
        xdotool("windowmove", self.titled(name), 0, 0, "windowfocus", "--sync", self.titled(name))
        return process

    def start_and_edit(self, name: str) -> subprocess.Popen[bytes]:
        process = self.start(name)
        xdotool("key", "space", "key", "5")  # the next look
        self.until(lambda: self.titled(rf"\*{name}"), "the mark in the title")
        return process

    def kept(self) -> dict[str, str]:
        texts = [file.read_text() for file in self.folder.glob("wavetank/unsaved/*.toml")]
        return {text.splitlines()[0].removeprefix("# title: "): text for text in texts}

    def test_work_comes_back_after_a_kill_and_another_window_keeps_its_own(self) -> None:
        killed = self.start_and_edit("killed")
        self.until(self.kept, "the work to be kept")
        killed.kill()
        killed.wait()
        living = self.start_and_edit("living")
        self.until(lambda: len(self.kept()) == 2, "both to be kept")
        before = self.kept()
        living.send_signal(signal.SIGTERM)
        self.assertEqual(living.wait(60), -signal.SIGTERM)
        self.assertEqual(self.kept(), before)

        # The latest is offered first.
        self.start("third")
        self.until(accented_button, "the offer")
        xdotool("mousemove", *(accented_button() or ()), "sleep", 0.3, "click", 1)
        self.until(lambda: self.titled(r"\*living"), "the work to come back")
        xdotool("key", "ctrl+s")
        self.until(lambda: self.titled("living"), "the save")
        self.assertEqual(tomllib.loads((self.folder / "living.toml").read_text()), tomllib.loads(before["living"]))
        self.assertEqual(self.kept(), {"killed": before["killed"]})
