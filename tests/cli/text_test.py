"""Text as a shape, text and pictures as sources and stamps, and letters from the system's fonts."""

import subprocess

import numpy as np
from program import ProgramTest
from scipy.special import erf

# 64 by 48 cells.
POOL = "[tank]\nsize = [4, 3]\nresolution = 64\n"
CELL = 4 / 64
BLOCK = '[[source]]\nname = "s"\nshape = "picture"\npicture = "black.png"\n'
STAMP = BLOCK + "position = [1.7, 1.4]\nsize = [1.1, 0.7]\nstamp = true\nsoftness = 0.125\namplitude = 0.01\n"
# A time in which the waves of each kind cross about a third of the pool.
TIMES = {"membrane": 1.2, "water": 0.6, "sound": 4e-3, "light": 4e-9}


def blurred_edges(cells: int, middle: float, width: float) -> np.ndarray:
    """A bar under STAMP's Gaussian, to which taking the mean over a cell adds a twelfth of its square."""
    places = (np.arange(cells) + 0.5) * CELL - middle
    reach = np.sqrt(2 * (0.125**2 + CELL**2 / 12))
    return (erf((places + width / 2) / reach) - erf((places - width / 2) / reach)) / 2


class TextTest(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.convert("-size", "200x200", "xc:black", "black.png")

    def convert(self, *arguments: str) -> bytes:
        return subprocess.run(["convert", *arguments], cwd=self.folder, check=True, capture_output=True).stdout

    def field(self, scene: str, options: str, backend: str = "cpu") -> np.ndarray:
        self.write("t.toml", scene)
        self.simulate(f"t.toml {options} --field u.npy", backend)
        return np.load(self.folder / "u.npy")

    def assert_alike(self, actual: np.ndarray, expected: np.ndarray, bound: float) -> None:
        self.assertLess(np.abs(actual - expected).max() / np.abs(expected).max(), bound)

    def test_letters_have_the_area_that_freetype_gives_them(self) -> None:
        def drawn(text: str) -> np.ndarray:
            grey = self.convert(*"-size 1400x500 xc:black -fill white -font DejaVu-Sans -pointsize 400".split(),
                                "-annotate", "+30+380", text, "-depth", "8", "gray:-")
            return np.frombuffer(grey, np.uint8).reshape(500, 1400) / 255

        capital = drawn("I").max(axis=1).sum()
        scene = POOL + 'edges = "fixed"\n[[source]]\nshape = "text"\nposition = [2, 1.5]\nstamp = true\nheight = 0.8\n'
        field = self.field(scene + 'text = "B8g&"\nfont = "DejaVu Sans"\nangle = 10', "--steps 0")
        self.assertAlmostEqual(field.sum() * (CELL / 0.8) ** 2 / (drawn("B8g&").sum() / capital**2), 1, delta=0.002)

    def test_a_stamp_is_the_initial_field_of_its_shape_less_its_mean(self) -> None:
        shape = 0.01 * np.outer(blurred_edges(48, 1.4, 0.7), blurred_edges(64, 1.7, 1.1))
        np.save(self.folder / "shape.npy", shape - shape.mean())
        for wave, time in TIMES.items():
            tank, options = f'{POOL}wave = "{wave}"\n', f"--time {time}"
            expected = self.field(tank + '[initial]\ndisplacement = { file = "shape.npy" }', options)
            for backend in ("cpu", "gl") if wave in ("membrane", "water") else ("cpu",):
                with self.subTest(wave=wave, backend=backend):
                    self.assert_alike(self.field(tank + STAMP, options, backend), expected, 0.015)

    def test_a_stamp_comes_at_its_times_and_when_it_is_fired(self) -> None:
        # A step is 0.0375 s, so 0.3 s are 8 of them.
        once, later = (self.field(POOL + STAMP, f"--steps {steps}") for steps in (4, 12))
        self.assertFalse(self.field(POOL + STAMP + "start = 0.3", "--steps 7").any())
        self.assert_alike(self.field(POOL + STAMP + "start = 0.3", "--steps 12"), once, 1e-6)
        self.assert_alike(self.field(POOL + STAMP + "repeat = 0.3", "--steps 12"), once + later, 1e-5)
        self.assert_alike(self.field(POOL + STAMP + "repeat = 0.3\nstop = 0.2", "--steps 12"), later, 1e-6)
        shot = '[[change]]\ntime = 0.3\nkey = "source.s.shots"\nvalue = 1'
        self.assert_alike(self.field(POOL + STAMP + shot, "--steps 12"), once + later, 1e-5)

    def test_each_closed_basin_keeps_its_level(self) -> None:
        wall = '[[object]]\nshape = "rectangle"\ncenter = [2, 1.5]\nsize = [0.25, 4]\nmaterial = "free"\n'
        word = '[[source]]\nshape = "text"\ntext = "Og"\nposition = [1.6, 1.5]\nheight = 1\namplitude = 0.01\n'
        for wave in ("membrane", "water"):
            for sender in ("stamp = true\nrepeat = 0.4", "frequency = 0.8\nstop = 9"):
                with self.subTest(wave=wave, sender=sender):
                    field = self.field(f'{POOL}wave = "{wave}"\n{wall}{word}{sender}', "--time 15")
                    for basin in (field[:, :30], field[:, 34:]):
                        self.assertLess(abs(basin.mean()), 1e-3 * basin.std())

    def test_an_outline_sends_as_lines_along_it_do(self) -> None:
        signal = "frequency = 1.1\namplitude = 0.01\n"
        bar = f"{BLOCK}position = [2.01, 1.5]\nsize = [1.2, 10]\n{signal}"
        lines = "".join(f'[[source]]\nshape = "line"\nfrom = [{x}, 0]\nto = [{x}, 3]\n{signal}' for x in (1.41, 2.61))
        for wave in ("membrane", "water"):
            with self.subTest(wave):
                tank = f'{POOL}wave = "{wave}"\n'
                self.assert_alike(self.field(tank + bar, "--time 2"), self.field(tank + lines, "--time 2"), 3e-5)

    def test_bad_text_is_refused_at_its_line(self) -> None:
        start = '[[object]]\nshape = "text"\ncenter = [5, 5]\n'
        for scene, parts in (
            (start + 'text = "a"\nfont = "Nonesuch Grotesk"', (":5: ", 'no font "Nonesuch Grotesk"')),
            (start + 'text = "a"\nfont = "DejaVu Sens"', (":5: ", 'did you mean "DejaVu Sans"')),
            (start + 'text = " "', (":4: ", "at least one letter")),
            ('[[source]]\nshape = "text"\nposition = [5, 5]\nfont = "a:b"\ntext = "a"', (":4: ", 'no font "a:b"')),
            (POOL + STAMP.replace("black", "absent"), (":4: ", 'source "s"', "absent.png")),
        ):
            self.write("t.toml", scene)
            self.refused("run t.toml --backend cpu --steps 1", *parts)

    def test_a_render_takes_letters_from_other_fonts_or_warns(self) -> None:
        letters = "?√波水\u0378"
        notes = (f'[[note]]\nposition = [{n + 0.5}, 0.5]\ntext = "{letter}"\n' for n, letter in enumerate(letters))
        self.write("t.toml", "[tank]\nsize = [5, 1]\nresolution = 50\n" + "".join(notes))
        _, errors = self.call("render t.toml --view flat --overlays --size 1000x200 --time 0 -o a.png")
        self.assertEqual(errors.count("warning"), 1)
        self.assertIn("U+0378", errors)
        grey = np.frombuffer(self.convert("a.png", "-depth", "8", "gray:-"), np.uint8).reshape(200, 1000)
        inks = [np.sort(grey[85:115, middle - 15 : middle + 15], axis=None).tobytes() for middle in range(100, 1000, 200)]
        self.assertEqual(len(set(inks[:4])), 4)
        self.assertEqual(inks[4], inks[0])
