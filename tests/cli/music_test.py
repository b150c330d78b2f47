"""Videos with music, television's frame rates, and ProRes."""

import json
import subprocess
import unittest
import wave
from typing import Any

import numpy as np

from program import TANK, ProgramTest

RATE = 44100
CLICKS = [0.3, 0.85, 1.3, 2.1, 2.6]
SONG = "-a: b;'c'.mp3"
# The source holds its cell, so the cell moves only in a burst.
FOLLOWER = '[[source]]\nposition = [2.0625, 1.5625]\nfrequency = 1\nimposed = true\nfollow = "beats"\n'
TINY = "--backend cpu --view flat --size 32x24 --supersample 1"


def onsets(values: np.ndarray, rate: float, threshold: float) -> np.ndarray:
    loud = np.flatnonzero(np.abs(values) > threshold) / rate
    return loud[np.diff(loud, prepend=-1) > 0.1]


class Music(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        time = np.arange(3 * RATE) / RATE
        sound = sum((time >= at) * np.sin(3000 * (time - at)) * np.exp(-60 * np.abs(time - at)) for at in CLICKS)
        with wave.open(str(self.folder / "clicks.wav"), "wb") as file:
            file.setparams((1, 2, RATE, 0, "NONE", ""))
            file.writeframes((25000 * sound).astype("<i2").tobytes())
        self.write("m.toml", f'{TANK}[view]\ntime_scale = 12\n[music]\nfile = "clicks.wav"\n{FOLLOWER}')

    def tool(self, *arguments: str) -> bytes:
        return subprocess.run([*arguments], cwd=self.folder, check=True, stdout=subprocess.PIPE).stdout

    def streams(self, name: str) -> list[dict[str, Any]]:
        return json.loads(self.tool("ffprobe", "-v", "error", "-show_streams", "-of", "json", name))["streams"]

    def clicks_in(self, name: str) -> np.ndarray:
        raw = self.tool("ffmpeg", "-v", "error", "-i", name, "-ac", "1", "-ar", "48000", "-f", "s16le", "-")
        return onsets(np.frombuffer(raw, "<i2").astype(float), 48000, 8000)

    def test_each_video_carries_an_mp3_in_step_at_29_97(self) -> None:
        self.tool("ffmpeg", "-v", "error", "-i", "clicks.wav", f"file:{SONG}")
        self.write("n.toml", f'{TANK}[view]\ntime_scale = 2\n[music]\nfile = "{SONG}"\nskip = 0.25\n')
        for name, codec in (("a.mp4", "aac"), ("a.webm", "opus"), ("a.mov", "pcm_s16le")):
            with self.subTest(name):
                self.call(f"render n.toml {TINY} --time 0.5 --duration 1 --fps 29.97 -o {name}")
                picture, sound = self.streams(name)
                self.assertEqual((picture["r_frame_rate"], sound["codec_name"]), ("30000/1001", codec))
                np.testing.assert_allclose(self.clicks_in(name), [0.35, 0.8], atol=0.001)
        self.assertFalse([name for name in self.contents() if name.startswith(".")])

    def test_bursts_and_sound_stay_together_through_changes_of_pace(self) -> None:
        changes = "".join(
            f'[[change]]\ntime = {time}\nkey = "view.time_scale"\nvalue = {pace}\n' for time, pace in ((6, 24), (20, 9))
        )
        self.write("n.toml", (self.folder / "m.toml").read_text() + changes)
        # 6 s take half a second of the song, and 6 more a quarter.
        self.call(f"render n.toml {TINY} --set view.range=0.3 --time 12 --duration 2 --fps 24000/1001 -o a.mov")
        np.testing.assert_allclose(self.clicks_in("a.mov"), np.array(CLICKS[1:]) - 0.75, atol=0.001)
        self.call("render n.toml --backend cpu --heights --height-range 1 --time 12 --duration 2 --fps 23.976 -o %d.png")
        raw = self.tool("ffmpeg", "-v", "error", "-i", "%d.png", "-f", "rawvideo", "-pix_fmt", "gray16le", "-")
        heights = np.frombuffer(raw, "<u2").reshape(-1, 24, 32)[:, 11, 16] - 32768.0
        np.testing.assert_allclose(onsets(heights, 23.976, 100), np.array(CLICKS[1:]) - 0.75, atol=1 / 23.976)

    def test_a_video_lasts_as_long_as_its_song_and_a_loop_fades_its_sound(self) -> None:
        self.call(f"render m.toml {TINY} --fps 5 -o a.mov")
        self.assertEqual([float(stream["duration"]) for stream in self.streams("a.mov")], [3, 3])
        self.write("n.toml", f'{TANK}[music]\nformula = "t / 10"\n')
        self.assertIn("its music", self.call(f"render n.toml {TINY} --time 3 --duration 3 --fps 10 --loop -o b.mov")[1])
        ramp = np.frombuffer(self.tool("ffmpeg", "-v", "error", "-i", "b.mov", "-f", "f32le", "-"), "<f4")[::2]
        self.assertGreater(np.ptp(ramp), 0.15)
        self.assertLess(np.abs(ramp - np.roll(ramp, 1)).max(), 1e-4)

    def test_prores_keeps_the_alpha_of_the_pngs(self) -> None:
        call = "render s.toml --backend cpu --size 64x48 --transparent --duration 0.1 --fps 23.976"
        self.call(f"{call} -o a.mov")
        self.call(f"{call} -o %d.png")
        (stream,) = self.streams("a.mov")
        self.assertEqual([stream[key] for key in ("profile", "r_frame_rate")], ["4444", "24000/1001"])
        movie, pictures = (
            np.frombuffer(self.tool("ffmpeg", "-v", "error", "-i", name, "-f", "rawvideo", "-pix_fmt", "rgba", "-"), "u1")
            .reshape(-1, 4)
            .astype(float)
            for name in ("a.mov", "%d.png")
        )
        self.assertEqual((movie[:, 3].min(), movie[:, 3].max()), (0, 255))
        self.assertLessEqual(np.abs(movie - pictures)[:, 3].max(), 1)
        self.assertLess(np.abs(movie - pictures)[pictures[:, 3] == 255].mean(), 1)

    def test_bad_music_is_refused_with_its_line(self) -> None:
        self.write("text.mp3", "no song")
        (self.folder / "cut.wav").write_bytes((self.folder / "clicks.wav").read_bytes()[:9000])
        for text, cause in (
            ('[music]\nfile = "gone.mp3"', "gone.mp3"),
            ('[music]\nfile = "text.mp3"', "a song is a WAV"),
            ('[music]\nfile = "cut.wav"', "truncated"),
            ('[music]\nformula = "sqrt(1 - t)"', "NaN"),
            ('[music]\nformula = "sin("', "bad formula"),
            ("[rain]\nband = [200, 40]\nfollow = 'beats'", "must rise"),
            ("[[change]]\nkey = 'music.skip'\nvalue = 1", "cannot change"),
        ):
            with self.subTest(text):
                self.write("bad.toml", TANK + text)
                self.refused("run bad.toml --backend cpu --steps 1", "bad.toml:5", cause)
        self.refused(f"render m.toml {TINY} --fps 12.5 -o a.mp4", "29.97")
        self.write("n.toml", TANK + FOLLOWER)
        self.assertIn("there is no music", self.call("run n.toml --backend cpu --steps 1")[1])


if __name__ == "__main__":
    unittest.main()
