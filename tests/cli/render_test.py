"""What `render` draws and writes. ffmpeg reads the results back."""

import os
import re
import resource
import signal
import subprocess
import time
from typing import Any

import numpy as np
from program import OPENGL_3_3, PATIENCE, SCENE, TANK, ProgramTest

FLAT = "--view flat --set view.colormap=gray --set view.range=1"
OPEN = TANK + 'edges = "absorbing"\n'
SINE = "[[source]]\nposition = [1, 1]\nfrequency = 0.83\n"


class RenderTest(ProgramTest):
    def frames(self, name: str) -> np.ndarray:
        """Brightness by frame, row from the top, and column."""
        command = f"ffmpeg -v error -i {name} -vsync passthrough -pix_fmt gray -c:v pgm -f image2pipe -"
        data = subprocess.run(command.split(), cwd=self.folder, check=True, capture_output=True).stdout
        header = data[: data.index(b"\n255\n") + 5]
        width, height = map(int, header.split()[1:3])
        rows = np.frombuffer(data, np.uint8).reshape(-1, len(header) + width * height)
        return rows[:, len(header) :].reshape(-1, height, width).astype(int)

    def decoded(self, name: str, pixels: str) -> np.ndarray:
        """The bytes of every frame. Only libvpx reads a WebM's alpha."""
        decoder = "-c:v libvpx-vp9" if name.endswith(".webm") else ""
        command = f"ffmpeg -v error {decoder} -i {name} -vsync passthrough -sws_flags accurate_rnd+full_chroma_int"
        command += f" -pix_fmt {pixels} -f rawvideo -"
        data = subprocess.run(command.split(), cwd=self.folder, check=True, capture_output=True).stdout
        return np.frombuffer(data, np.uint8)

    def picture(self, arguments: str, **options: Any) -> np.ndarray:
        self.assertEqual(self.call(f"render {arguments} -o a.png", **options), ("", ""))
        return self.frames("a.png")[0]

    def test_flat_view_fits_the_tank_exactly_with_y_up(self) -> None:
        self.write("q.toml", TANK + '[initial]\ndisplacement = "x < 1 && y > 2 ? 1 : 0"\n')
        call = f"q.toml {FLAT} --time 0 --size"
        exact = self.picture(f"{call} 64x48")
        calm = exact[-1, -1]
        expected = np.zeros((48, 64), bool)
        expected[:16, :16] = True
        np.testing.assert_array_equal(exact > (calm + exact.max()) / 2, expected)
        wide = self.picture(f"{call} 100x48")
        np.testing.assert_allclose(wide[:, 18:82], exact, atol=1)
        self.assertEqual(len(np.unique(wide[:, np.r_[:18, 82:100]])), 1)
        self.assertNotEqual(wide[-1, 17], calm)

    def test_default_size_and_overlays_only_on_request(self) -> None:
        call = f"s.toml {FLAT} --set poke.1.amplitude=0"
        plain = self.picture(call)
        self.assertEqual(plain.shape, (720, 1280))
        self.assertEqual(len(np.unique(plain[:, 160:1120])), 1)
        self.assertGreater(np.count_nonzero(self.picture(f"{call} --overlays") != plain), 1000)

    def test_odd_and_tiny_sizes(self) -> None:
        self.assertEqual(self.picture("s.toml --size 33x17 --view mesh --overlays").shape, (17, 33))
        self.assertEqual(self.picture("s.toml --size 1x1 --view flat --overlays").shape, (1, 1))

    def test_videos_have_exact_frame_counts_and_even_sides(self) -> None:
        for name in ("a.mp4", "a.webm", "a.gif"):
            with self.subTest(name):
                self.call(f"render s.toml {FLAT} --size 33x25 --duration 0.68 --fps 10 -o {name}")
                frames = self.frames(name)
                self.assertEqual(frames.shape, (7, 26, 34))
                self.assertGreater(np.abs(frames[-1] - frames[0]).max(), 30)

    def test_frames_show_their_own_times(self) -> None:
        call = f"s.toml {FLAT} --size 32x24 --set view.time_scale=2"
        self.call(f"render {call} --duration 1.5 --fps 2 -o new/%03d.png")
        self.assertEqual(self.contents(), ["new", "new/000.png", "new/001.png", "new/002.png", "s.toml"])
        frames = self.frames("new/%03d.png")
        np.testing.assert_array_equal(frames[0], self.picture(f"{call} --time 0"))
        np.testing.assert_array_equal(frames[2], self.picture(call))  # the default poster time, 2 s
        self.call(f"render {call} --duration 0.5 --fps 2 --time 1 -o late%d.png")
        np.testing.assert_array_equal(frames[1], self.frames("late0.png")[0])

    def test_video_options_on_a_picture_get_a_warning(self) -> None:
        self.assertIn("no effect", self.call(f"render s.toml {FLAT} --size 8x8 --duration 1 -o a.png")[1])

    def test_a_gif_that_is_too_fast_for_browsers_gets_a_warning(self) -> None:
        command = f"render s.toml {FLAT} --size 8x8 --duration 0.1 -o a.gif"
        self.assertIn("browsers slow down", self.call(command)[1])
        self.assertNotIn("browsers", self.call(f"{command} --fps 50")[1])

    def test_a_log_on_a_full_disk_stops_nothing(self) -> None:
        with open("/dev/full", "w", encoding="utf-8") as full:
            self.call("render s.toml --size 32x32 --duration 2 -o logged.png", stderr=full)
        self.assertIn("logged.png", self.contents())

    def test_same_command_same_picture_and_back_ends_look_alike(self) -> None:
        call = "s.toml --size 96x64 --set rain.rate=5 --backend"
        first = self.picture(f"{call} cpu")
        np.testing.assert_array_equal(self.picture(f"{call} cpu"), first)
        self.assertGreater(first.std(), 5)
        self.assertLess(np.abs(self.picture(f"{call} gl") - first).mean(), 0.5)

    def test_every_view_works_on_opengl_3_3(self) -> None:
        views = ("mesh", "cubes", "flat")
        pictures = [self.picture(f"s.toml --size 96x64 --view {view}", env=OPENGL_3_3) for view in views]
        for number, picture in enumerate(pictures):
            self.assertGreater(picture.std(), 5)
            self.assertGreater(np.abs(picture - pictures[number - 1]).mean(), 0.5)

    def test_the_turntable_and_camera_glides_follow_the_frames_in_slow_motion(self) -> None:
        call = "--size 64x48 --set poke.1.amplitude=0 --set view.time_scale=0.01 --set view.azimuth=0"
        self.write("glide.toml", SCENE + '[[change]]\nkey = "view.azimuth"\nvalue = 40\nover = 0.01\n')
        self.call(f"render s.toml {call} --set view.turntable=40 --duration 1 --fps 2 -o turn%d.png")
        self.call(f"render glide.toml {call} --duration 1 --fps 2 -o glide%d.png")
        expected = self.picture(f"s.toml {call} --set view.azimuth=20")
        for name in ("turn%d.png", "glide%d.png"):
            first, second = self.frames(name)
            self.assertGreater(np.abs(first - expected).mean(), 1)
            np.testing.assert_allclose(second, expected, atol=1)

    def test_a_take_renders_to_its_end_in_any_view(self) -> None:
        recorded = '[[change]]\ntime = 0.1\nkey = "view.mode"\nvalue = "cubes"\norder = 1\n'
        self.write("take.toml", SCENE + "[view]\nposter_time = 0.75\n" + recorded)
        self.call(f"render take.toml {FLAT} --size 32x24 --fps 4 -o %d.png")
        frames = self.frames("%d.png")
        self.assertEqual(len(frames), 3)
        np.testing.assert_array_equal(frames[2], self.picture(f"s.toml {FLAT} --size 32x24 --time 0.5"))

    def test_a_picture_opens_as_its_scene_from_another_folder(self) -> None:
        np.save(self.folder / "u.npy", np.random.default_rng(1).random((24, 32)))
        self.write("q.toml", 'title = "λ/2"\n' + TANK + '[initial]\ndisplacement = { file = "u.npy" }\n')
        (self.folder / "away").mkdir()
        self.call("render q.toml --view flat --size 32x24 --set tank.speed=2 -o away/shot.png")
        np.testing.assert_array_equal(self.picture("away/shot.png --size 32x24"), self.frames("away/shot.png")[0])
        (self.folder / "u.npy").rename(self.folder / "away/u.npy")
        np.testing.assert_array_equal(self.picture("away/shot.png --size 32x24"), self.frames("away/shot.png")[0])

    def test_height_maps_hold_the_field_on_one_scale(self) -> None:
        self.simulate("s.toml --time 0.75 --field u.npy")
        field = np.load(self.folder / "u.npy")[::-1]
        _, notes = self.call("render s.toml --heights --set view.time_scale=0.75 --duration 2 --fps 1 -o %d.png")
        scale = float(re.findall(r"height range is (\S+) m", notes)[0])
        heights = (self.decoded("%d.png", "gray16le").view("<u2").reshape(2, 24, 32) - 32768.0) * scale / 32767
        self.assertTrue(0.85 * scale < np.abs(heights[0]).max() < scale)
        np.testing.assert_allclose(heights[1], field, atol=scale / 60000)
        self.call("render s.toml --heights --height-range 0.01 --time 0.75 -o a.png")
        levels = self.decoded("a.png", "gray16le").view("<u2").reshape(24, 32)
        np.testing.assert_allclose((levels - 32768.0) / 32767, np.clip(field / 0.01, -1, 1), atol=2e-5)
        self.refused("render s.toml --heights -o a.mp4", "16 bits", "%05d.png")

    def test_a_transparent_background_where_the_format_has_one(self) -> None:
        call = f"render s.toml {FLAT} --size 64x24 --transparent"
        for name in ("a.png", "%d.png --duration 0.05", "a.webm --duration 0.05", "a.gif --duration 0.05"):
            with self.subTest(name):
                self.call(f"{call} -o {name}")
                alpha = self.decoded(name.split()[0], "rgba").reshape(-1, 24, 64, 4)[..., 3]
                self.assertLess(alpha[:, :, np.r_[:14, 50:64]].max(), 3)
                self.assertGreater(alpha[:, :, 18:46].min(), 252)
        self.refused(f"{call} -o a.mp4", "cannot be transparent", ".webm")

    def test_supersampling_smooths_towards_one_picture(self) -> None:
        one, two, four = (self.picture(f"s.toml --size 64x48 --view cubes --supersample {n}") for n in (1, 2, 4))
        self.assertLess(np.abs(two - four).mean(), 0.7 * np.abs(one - four).mean())
        self.assertGreater(np.abs(two - four).mean(), 0)

    def test_videos_have_the_colours_of_the_picture_and_the_same_bytes_each_time(self) -> None:
        call = "render s.toml --view flat --size 128x96 --time 0.5 --set view.colormap=ember"
        self.call(f"{call} -o a.png")
        picture = self.decoded("a.png", "rgb24").reshape(-1, 3).astype(int)
        for kind in ("mp4", "webm", "gif"):
            with self.subTest(kind):
                for name in ("a", "b"):
                    self.call(f"{call} --duration 0.2 --fps 10 -o {name}.{kind}")
                self.assertEqual(*((self.folder / f"{name}.{kind}").read_bytes() for name in "ab"))
                error = self.decoded(f"a.{kind}", "rgb24").reshape(2, -1, 3)[0] - picture
                self.assertLess(np.abs(error.mean(axis=0)).max(), 1.5)
                self.assertLess(np.abs(error).mean(), 3)

    def test_a_full_disk_spoils_no_older_file(self) -> None:
        call = "render s.toml --view flat --size 96x72 --set rain.rate=50 --time 1"
        for name, older in (("a.mp4",) * 2, ("a.webm",) * 2, ("a.gif",) * 2, ("a.png",) * 2, ("%d.png", "0.png")):
            with self.subTest(name):
                file = self.write(older, "older")
                command = f"{call} --duration 0.2 -o {name}"
                limit = {"limits": {resource.RLIMIT_FSIZE: 1500}, "env": {"MESA_SHADER_CACHE_DISABLE": "true"}}
                self.refused(command, older, "too large", status=1, **limit)
                self.assertEqual(file.read_text(), "older")
                if name == older and os.path.exists("/dev/full"):
                    file.unlink()
                    file.symlink_to("/dev/full")
                    self.refused(command, name, "o space left", status=1)

    def test_an_interrupt_ends_an_ffmpeg_that_hangs(self) -> None:
        ffmpeg = self.tools / "ffmpeg"
        ffmpeg.write_text(f"#!/bin/sh\ncat > /dev/null\ntouch '{self.tools}/fed'\nsleep {2 * PATIENCE}\n")
        ffmpeg.chmod(0o755)
        path = {"PATH": f"{self.tools}:{os.environ['PATH']}"}
        process = self.start(f"render s.toml {FLAT} --size 8x8 --duration 0.1 -o a.mp4", env=path)
        while not (self.tools / "fed").exists() and process.poll() is None:
            time.sleep(0.01)
        process.send_signal(signal.SIGINT)
        self.assertIn("interrupted", process.communicate(timeout=PATIENCE)[1])
        self.assertEqual(self.contents(), ["s.toml"])

    def loop(self, scene: str, options: str = "--view flat", largest: float | None = None) -> str:
        """Checks a loop's seam, and that no other step is a jump. Returns what `render` said."""
        self.write("loop.toml", scene)
        _, notes = self.call(f"render loop.toml {options} --size 64x48 --loop --duration 2 --fps 15 -o %d.png")
        frames = self.decoded("%d.png", "rgb24").reshape(30, -1).astype(int)
        steps = np.abs(frames - np.roll(frames, 1, axis=0)).mean(axis=1)
        seam = steps[0] / np.median(steps[1:])
        self.assertTrue(0.7 < seam < 1.3, f"{seam}\n{notes}")
        self.assertLess(steps.max(), largest or 3 * np.median(steps), notes)
        self.assertAlmostEqual(float(re.findall(r"the seam is (\S+) times", notes)[0]), seam, delta=0.01)
        return notes

    def test_a_loop_fits_its_periods_and_needs_no_fade(self) -> None:
        orbit = '[[source]]\nposition = [2.5, 1.5]\nmotion = "orbit"\ncenter = [2.4, 1.5]\nperiod = 1.7\n'
        notes = self.loop(OPEN + SINE + orbit)
        self.assertIn("source.source1.frequency is 1 Hz instead of 0.83", notes)
        self.assertIn("source.source2.period is 2 s instead of 1.7", notes)
        self.assertNotIn("cross-fade", notes)
        bursts = '[[source]]\nposition = [1, 1]\nsignal = "ricker"\nfrequency = 0.5\nrepeat = 2.3\n'
        self.assertNotIn("cross-fade", self.loop(OPEN + bursts))
        notes = self.loop(OPEN + SINE, "--view mesh --supersample 1 --set view.turntable=100")
        self.assertIn("warning: to fit the loop, view.turntable is 180 °/s", notes)
        self.assertNotIn("cross-fade", notes)

    def test_camera_moves_need_no_fade(self) -> None:
        move = '[[change]]\ntime = {}\nkey = "view.azimuth"\nvalue = {}\nover = 1\n'
        scene = OPEN + SINE + "[view]\nazimuth = 0\n" + move.format(0, 10)
        notes = self.loop(scene + move.format(1, 0), "--view mesh --supersample 1 --set view.sway=3")
        self.assertNotRegex(notes, "cross-fade|glides back|double image")
        self.assertIn("view.sway_period is 2 s", notes)
        # In the flat view the tank's edge tells where the camera is.
        zoom = '[view]\nbackground = "#ff0000"\nzoom = 0.5\n[[change]]\nkey = "view.zoom"\nvalue = 0.9\nover = 1\nease = "both"\n'
        notes = self.loop(OPEN + SINE + zoom)
        self.assertIn("glides back in the last 1 s", notes)
        self.assertNotIn("cross-fade", notes)
        frames = self.decoded("%d.png", "rgb24").reshape(30, 48, 64, 3)
        widths = (frames[:, 24] != (255, 0, 0)).any(axis=2).sum(axis=1)
        widths = np.roll(widths, 15 - int(np.flatnonzero(widths == widths.max()).mean()))
        eased = 0.5 + 0.4 * np.sin(np.pi * np.arange(30) / 30) ** 2
        np.testing.assert_allclose(widths, eased * widths.max() / 0.9, atol=3)

    def test_a_loop_fits_a_wavelength_and_a_hull_in_water(self) -> None:
        notes = self.loop("""tank = {wave = "water", size = [1.6, 1.2], resolution = 64, edges = "absorbing", damping = 1}
            source = [
              {position = [0.3, 0.3], wavelength = 0.31},
              {shape = "hull", position = [1, 0.6], size = [0.3, 0.2], motion = "orbit", center = [0.8, 0.6], period = 1.9}]""")
        self.assertIn("source.source2.period is 2 s", notes)
        self.assertNotIn("cross-fade", notes)

    def test_a_loop_of_pokes_adds_no_jump_to_their_own(self) -> None:
        scene = OPEN + SINE + "[[poke]]\nposition = [3, 2]\nradius = 0.3\namplitude = 0.1\ntime = 1\n"
        self.write("q.toml", scene)
        self.call("render q.toml --view flat --size 64x48 --duration 2 --fps 15 -o plain%d.png")
        plain = self.decoded("plain%d.png", "rgb24").reshape(30, -1).astype(int)
        largest = np.abs(np.diff(plain, axis=0)).mean(axis=1).max()
        self.assertRegex(self.loop(scene, largest=1.01 * largest), "not periodic.*pokes.*cross-fade")

    def test_a_loop_of_what_does_not_repeat_is_cross_faded(self) -> None:
        for scene, reason in (
            (OPEN + "[rain]\nrate = 20\nradius = 0.3\n", "it rains"),
            (SCENE, "no source"),
            (OPEN + SINE + 'motion = "shuttle"\ntravel = [2, 0]\nperiod = 9\n', "a loop of 9 s"),
            (TANK + SINE, "never settles"),
            (OPEN + '[[source]]\nposition = [1, 1]\nsignal = "formula"\nformula = "sin(4.4 * t)"\n', "do not settle"),
        ):
            with self.subTest(reason):
                self.assertRegex(self.loop(scene), f"(?s)not periodic.*{reason}.*cross-fade.*double image.*steps apart")
        self.refused("render s.toml --loop -o a.png", "cannot loop")
        self.refused("render s.toml --loop --duration 0.03 -o a.gif", "at least 4 frames")
