"""The program itself in a window, worked with real input and judged by the screen and by the files it leaves."""

import json
import os
import subprocess
import tempfile
import time
import unittest
from collections.abc import Callable
from pathlib import Path

import numpy as np
from cli.program import ffmpeg_without
from numpy.typing import NDArray

CALM = """
[tank]
resolution = 200
[view]
mode = "flat"
colormap = "gray"
range = 0.2
"""


def tool(*words: object) -> bytes:
    return subprocess.run([str(word) for word in words], check=True, capture_output=True, timeout=60).stdout


def decode(ppm: bytes) -> NDArray[np.int16]:
    _, size, _, pixels = ppm.split(b"\n", 3)
    width, height = map(int, size.split())
    return np.frombuffer(pixels, np.uint8).reshape(height, width, 3).astype(np.int16)


def picture(path: Path) -> NDArray[np.int16]:
    return decode(tool("convert", path, "-depth", 8, "ppm:-"))


class WindowTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.captures = self.folder / "new folder"
        self.log = self.folder / "log"
        self.calm = self.folder / "calm.toml"
        self.calm.write_text(CALM)

    def start(self, *arguments: object, **environment: str) -> None:
        command = [os.environ["WAVETANK"], *map(str, arguments), "--window", "800x500", "--capture-dir", self.captures]
        environment = {**os.environ, "XDG_CONFIG_HOME": str(self.folder), **environment}
        self.process = subprocess.Popen(command, cwd="/", env=environment, stderr=self.enterContext(self.log.open("w")))
        self.addCleanup(self.process.wait)
        self.addCleanup(self.process.kill)
        self.window = tool("xdotool", "search", "--sync", "--onlyvisible", "--name", "wavetank$").decode().strip()
        tool("xdotool", "windowmove", self.window, 0, 0, "windowfocus", "--sync", self.window)
        self.until(lambda: self.screen().std() > 5, "the first frame")

    def until(self, condition: Callable[[], object], what: str) -> None:
        deadline = time.monotonic() + 60
        while not condition():
            self.assertIsNone(self.process.poll(), self.log.read_text())
            self.assertLess(time.monotonic(), deadline, f"waiting for {what}")
            time.sleep(0.05)

    def screen(self) -> NDArray[np.int16]:
        return decode(tool("import", "-silent", "-window", self.window, "-depth", 8, "ppm:-"))

    def screenshot(self) -> NDArray[np.int16]:
        before = set(self.captures.glob("wavetank*.png"))
        tool("xdotool", "key", "F12")
        self.until(lambda: set(self.captures.glob("wavetank*.png")) - before, "a screenshot")
        (new,) = set(self.captures.glob("wavetank*.png")) - before
        return picture(new)

    def quit(self) -> None:
        tool("xdotool", "key", "ctrl+q")
        self.assertEqual(self.process.wait(60), 0, self.log.read_text())

    def record_a_while(self) -> Path:
        tool("xdotool", "key", "F9")
        self.until(lambda: any(video.stat().st_size > 5000 for video in self.captures.glob("*.mp4")), "some video")
        return next(self.captures.glob("*.mp4"))

    def assert_plays(self, video: Path) -> dict[str, object]:
        (stream,) = json.loads(tool("ffprobe", "-count_frames", "-show_streams", "-of", "json", video))["streams"]
        self.assertEqual((stream["codec_name"], stream["pix_fmt"], stream["r_frame_rate"]), ("h264", "yuv420p", "30/1"))
        self.assertGreaterEqual(int(stream["nb_read_frames"]), 30)
        self.assertAlmostEqual(float(stream["duration"]), int(stream["nb_read_frames"]) / 30, delta=0.05)
        return stream

    def test_opens_on_moving_water_and_takes_screenshots(self) -> None:
        self.start()
        first, second = self.screenshot(), self.screenshot()
        self.assertEqual(first.shape, (500, 800, 3))
        self.assertGreater(np.abs(first - second).mean(), 0.2)
        self.assertLess(first[:-60, -40:].max(), 80, "the panel is left out, above the scale bar")
        self.quit()

    def test_a_click_lands_under_the_pointer_at_each_display_scale(self) -> None:
        self.addCleanup(tool, "xprop", "-root", "-remove", "RESOURCE_MANAGER")
        for scale in (1, 1.5, 2):
            with self.subTest(scale=scale):
                tool("xprop", "-root", "-f", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER", f"Xft.dpi:{96 * scale}")
                self.start(self.calm)
                self.assertEqual(self.screen().shape[1], 800 * scale)
                x, y, reach = int(300 * scale), int(200 * scale), int(30 * scale)
                tool("xdotool", "key", "space", "mousemove", x, y, "click", 1)

                def dent() -> NDArray[np.bool_]:
                    return self.screen()[y - reach : y + reach + 1, x - reach : x + reach + 1].max(axis=2) < 40

                self.until(lambda: dent().any(), "the dent")
                rows, columns = np.nonzero(dent())
                self.assertLess(np.hypot(rows.mean() - reach, columns.mean() - reach), 1)
                self.quit()

    def test_a_recording_survives_a_resize_and_quitting(self) -> None:
        # A travelling wave changes as much in one frame as in any other, however long the recording gets.
        wave = ("tank.edges=periodic", "initial.displacement=0.2*sin(pi*x)", "initial.velocity=-0.2*pi*cos(pi*x)")
        self.start(self.calm, *(f"--set={setting}" for setting in wave))
        video = self.record_a_while()
        size = video.stat().st_size
        tool("xdotool", "windowsize", "--sync", self.window, 611, 333)
        self.until(lambda: video.stat().st_size > size, "more video")
        self.quit()
        self.assert_plays(video)
        frames = np.frombuffer(tool("ffmpeg", "-i", video, "-s", "160x120", "-f", "rawvideo", "-pix_fmt", "gray", "-"), np.uint8)
        changes = np.abs(np.diff(frames.reshape(-1, 160 * 120).astype(int), axis=0)).mean(axis=1)
        self.assertGreater(changes.min(), 0.3 * np.median(changes), "no frame repeats")

    def test_captures_can_show_the_panels(self) -> None:
        (self.folder / "wavetank").mkdir()
        (self.folder / "wavetank/settings.toml").write_text("[window]\ncapture_panels = true\n")
        self.start("--set", "view.mode=flat")
        self.assertGreater(self.screenshot()[:, -40:].max(), 180, "the panel's numbers")
        video = self.record_a_while()
        tool("xdotool", "key", "F9")
        self.until(lambda: video.name in self.log.read_text(), "the end of the recording")
        stream = self.assert_plays(video)
        self.assertEqual((stream["width"], stream["height"]), (800, 500))

    def test_corrupt_settings_do_not_keep_it_from_starting(self) -> None:
        (self.folder / "wavetank/unsaved").mkdir(parents=True)
        for name in ("settings.toml", "recent.txt", "gpu-tuning.txt", "unsaved/1.toml"):
            (self.folder / "wavetank" / name).write_bytes(b"[window\n\xff\0" * 9)
        self.start(self.calm, "--backend", "gl")
        self.assertEqual(self.screenshot().shape, (500, 800, 3))
        self.quit()
        self.assertIn(b"\xff", (self.folder / "wavetank/settings.toml").read_bytes(), "it is left to be mended")

    def test_without_ffmpeg_it_says_how_to_get_it_and_records_pictures(self) -> None:
        self.start(self.calm, PATH=str(self.folder))
        tool("xdotool", "key", "F9")
        self.until(lambda: "apt install ffmpeg" in self.log.read_text(), "the advice")
        tool("xdotool", "key", "ctrl+F9")
        self.until(lambda: list(self.captures.glob("*/00002.png")), "numbered pictures")
        self.quit()
        self.assertEqual(list(self.captures.glob("*.mp4")), [])

    def test_without_libx264_it_records_with_another_encoder_and_says_which(self) -> None:
        self.start(self.calm, **ffmpeg_without("*' lib'*", self.folder))
        tool("xdotool", "key", "F9")
        self.until(lambda: "encoded with mpeg4" in self.log.read_text(), "the note")
        self.quit()
        self.assertIn(b"codec_name=mpeg4", tool("ffprobe", "-show_streams", *self.captures.glob("*.mp4")))

    def test_a_take_outlives_an_unusable_folder(self) -> None:
        self.captures = self.calm / "not a folder"
        self.start(self.calm)
        tool("xdotool", "key", "F8", "sleep", 1)
        self.quit()
        self.assertEqual(len(list(self.folder.glob("wavetank/wavetank*.toml"))), 1)

    def test_every_view_works_with_opengl_3_3(self) -> None:
        self.start("drum", MESA_GL_VERSION_OVERRIDE="3.3")
        tool("xdotool", "key", "space", "key", "r")
        views = []
        for key in "123":
            tool("xdotool", "key", key)
            views.append(self.screenshot())
        for n, view in enumerate(views):
            self.assertGreater(view.std(), 20)
            self.assertGreater(np.abs(view - views[n - 1]).mean(), 1)
        self.quit()
