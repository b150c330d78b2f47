"""What `render` draws and writes. ffmpeg reads the results back."""

import subprocess
from typing import Any

import numpy as np
from program import OPENGL_3_3, TANK, ProgramTest

FLAT = "--view flat --set view.colormap=gray --set view.range=1"


class RenderTest(ProgramTest):
    def frames(self, name: str) -> np.ndarray:
        """Brightness by frame, row from the top, and column."""
        command = f"ffmpeg -v error -i {name} -vsync passthrough -pix_fmt gray -c:v pgm -f image2pipe -"
        data = subprocess.run(command.split(), cwd=self.folder, check=True, capture_output=True).stdout
        header = data[: data.index(b"\n255\n") + 5]
        width, height = map(int, header.split()[1:3])
        rows = np.frombuffer(data, np.uint8).reshape(-1, len(header) + width * height)
        return rows[:, len(header) :].reshape(-1, height, width).astype(int)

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
