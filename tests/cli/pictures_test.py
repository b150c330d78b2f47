"""Pictures, sounds and grids, from the file that a user brings to what the solver makes of it."""

import resource
import shlex
import shutil
import struct
import subprocess
import tomllib
import zlib
from typing import Any

import numpy as np
from numpy.typing import NDArray
from program import TANK, ProgramTest
from scipy.io import wavfile

PICTURE = '[[object]]\nname = "plan"\nshape = "picture"\nfile = {}\ncenter = [2, 1.5]\nsize = [4, 3]\n'


def chunk(body: bytes) -> bytes:
    """A PNG chunk, from its type and data."""
    return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))


class Pictures(ProgramTest):
    def convert(self, arguments: str) -> None:
        subprocess.run(["convert", *shlex.split(arguments)], cwd=self.folder, check=True)

    def draw(self, name: str) -> None:
        """A closed diamond of lines one pixel wide."""
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        diamond = "polygon 80,10 130,60 85,110 20,55"
        self.convert(f"-size 160x120 xc:white +antialias -fill none -stroke black -draw '{diamond}' '{name}'")

    def field(self, arguments: str, backend: str = "cpu") -> NDArray[np.float32]:
        self.simulate(f"{arguments} --field f.npy", backend)
        return np.load(self.folder / "f.npy")

    def imported(self, arguments: str) -> dict[str, Any]:
        self.call(f"import {arguments} -o out.toml")
        return tomllib.loads((self.folder / "out.toml").read_text(encoding="utf-8"))

    def test_one_pixel_lines_let_nothing_out(self) -> None:
        self.draw("plan.png")
        self.write("s.toml", TANK + PICTURE.format('"plan.png"') + "[[source]]\nposition = [2, 1.5]\nfrequency = 0.5\n")
        cases = [("cpu", 24, "free"), ("cpu", 53, "fixed"), ("cpu", 160, "free"), ("cpu", 333, "absorbing")]
        for backend, resolution, material in [*cases, ("gl", 53, "free")]:
            with self.subTest(backend=backend, resolution=resolution):
                settings = f"--set tank.resolution={resolution} --set object.plan.material={material}"
                field = abs(self.field(f"s.toml --time 4 {settings}", backend))
                self.assertGreater(field.max(), 0.05)
                self.assertEqual(field[:, 0].max() + field[:, -1].max(), 0)

    def test_a_render_never_replaces_a_picture_that_its_scene_uses(self) -> None:
        self.draw("plan.png")
        self.write("s.toml", TANK + '[view]\npicture = "plan.png"\n')
        for scene in ("plan.png", "s.toml"):
            self.refused(f"render {scene} --time 0 --size 32x32 -o ./plan.png", "the scene uses this file")
        self.draw("f/01.png")
        self.refused("render s.toml --set view.picture=f/01.png -o f/%02d.png", "the scene uses this file")
        self.refused("import plan.png -o f/01.png", "would replace a picture")

    def test_a_drawing_opens_upright_with_waves_in_it(self) -> None:
        self.convert("-size 40x20 xc:none -draw 'rectangle 0,0 9,9' png32:plan.txt")
        scene = self.imported("plan.txt --set source.source.frequency=0.5 --set tank.resolution=80")
        self.assertEqual(scene["tank"]["size"], [10, 5])
        field = self.field("out.toml --time 12")
        self.assertFalse(field[20:, :20].any())
        self.assertTrue(field[:20].all() and field[:, 20:].all())
        self.refused("import plan.txt -o plan.txt", "replace")

    def test_channels_give_the_wavelength_and_damping_of_their_update_rule(self) -> None:
        pixels = np.zeros((16, 400, 3), np.uint8)
        pixels[..., 0] = 150
        pixels[:, 20, 1] = 40
        pixels[:, 200:, 2] = 2
        pixels.tofile(self.folder / "c.rgb")
        self.convert("-size 400x16 -depth 8 c.rgb c.png")
        self.assertEqual(self.imported("c.png --convention channels")["source"][0]["shape"], "line")
        sides = "--set tank.edges.top=free --set tank.edges.bottom=free"
        row = self.field(f"out.toml {sides} --time 25 --intensity i.npy --average-from 19")[8]
        before = np.flatnonzero(np.diff(np.sign(row[40:200])))
        zeros = before + row[40:][before] / (row[40:][before] - row[41:][before])
        self.assertAlmostEqual(2 * np.diff(zeros).mean() / (1801 / (1.5 * 40)), 1, delta=0.01)
        # Waves take 1.5 / 0.562 steps to cross a pixel, and each step takes 2 / 255 of their energy.
        slope = np.polyfit(np.arange(150), np.log(np.load(self.folder / "i.npy")[8, 220:370]), 1)[0]
        self.assertAlmostEqual(slope / (np.log(1 - 2 / 255) * 1.5 / 0.562), 1, delta=0.03)

    def test_a_png_that_carries_a_scene_opens_as_that_scene(self) -> None:
        self.convert("-size 9x9 xc:gray png8:shot.png")
        png = (self.folder / "shot.png").read_bytes()
        text = chunk(b"iTXtwavetank scene\0\1\0\0\0" + zlib.compress(f'title = "Été"\n{TANK}'.encode()))
        (self.folder / "shot.png").write_bytes(png[:-12] + text + png[-12:])
        scene = self.imported("shot.png --set tank.speed=3")
        self.assertEqual((scene["title"], scene["tank"]["speed"], "object" in scene), ("Été", 3, False))
        self.assertEqual(self.imported("shot.png --convention drawing")["object"][0]["file"], "shot.png")

    def test_a_saved_scene_keeps_its_files_when_its_folder_moves(self) -> None:
        self.draw("a/mes plans/Salle é.png")
        self.write("a/map.csv", "1;1,5\n2;1,25\n")
        self.write("b/map.csv", "another file of that name")
        wavfile.write(self.folder / "tone.wav", 20, np.sin(np.arange(99, dtype="f4") / 9))
        medium = '[[object]]\nshape = "circle"\ncenter = [2, 1]\nradius = 1\nmaterial = "medium"\nindex.file = "map.csv"\n'
        source = '[[source]]\nposition = [2, 1.5]\nsignal = "file"\nfile = "../tone.wav"\n'
        change = '[[change]]\ntime = 1\nkey = "object.plan.file"\nvalue = "later.png"\n'
        self.convert("-size 4x4 xc:white -draw 'point 0,0' a/later.png")
        self.write("a/s.toml", TANK + medium + PICTURE.format(r"'Mes Plans\salle é.PNG'") + source + change)
        expected = self.field("a/s.toml --time 3")
        for _ in range(2):
            self.call("import a/s.toml -o b/s.toml")
        shutil.rmtree(self.folder / "a")
        (self.folder / "tone.wav").unlink()
        moved = (self.folder / "b").rename(self.folder / "c d")
        self.assertEqual(len(list(moved.iterdir())), 6)
        self.assertTrue(expected.any())
        np.testing.assert_array_equal(self.field("'c d/s.toml' --time 3"), expected)

    def test_a_scene_that_is_saved_beside_its_lost_picture_finds_it(self) -> None:
        self.draw("b/p.png")
        self.write("a/s.toml", TANK + '[view]\npicture = "p.png"\n')
        self.call("import a/s.toml -o b/s.toml")
        self.assertIn('picture = "p.png"', (self.folder / "b/s.toml").read_text(encoding="utf-8"))

    def test_probes_never_replace_the_signal_that_is_played(self) -> None:
        self.write("tone.csv", "time,p\n0,0\n1,1\n")
        source = '[[source]]\nposition = [2, 1]\nsignal = "file"\nfile = "tone.csv"\n'
        self.write("s.toml", TANK + source + "[[probe]]\nposition = [1, 1]\n")
        self.refused("run s.toml --steps 1 --probes tone.csv", "the scene uses this file")

    def test_a_csv_grid_is_the_same_as_its_npy(self) -> None:
        grid = np.random.default_rng(1).random((5, 7), np.float32)
        np.save(self.folder / "u.npy", grid)
        np.savetxt(self.folder / "u.csv", grid, delimiter=",")
        fields = [self.field(f"s.toml --steps 3 --set initial.displacement.file=u.{kind}") for kind in ("npy", "csv")]
        np.testing.assert_array_equal(*fields)

    def test_what_a_probe_hears_in_a_drawn_duct_is_the_sound_that_was_played(self) -> None:
        self.convert("-size 200x20 xc:black -fill white -draw 'rectangle 0,5 199,14' duct.png")

        def sound(t: NDArray[np.float64]) -> NDArray[np.float64]:
            return np.exp(-(((t - 0.03) / 0.01) ** 2)) * (np.sin(2 * np.pi * 220 * t) + np.sin(2 * np.pi * 330 * t)) / 2

        wavfile.write(self.folder / "in.wav", 44100, (32767 * sound(np.arange(3000) / 44100)).astype("i2"))
        scene = self.imported("duct.png --set tank.speed=343 --set object.picture.material=free")
        text = (self.folder / "out.toml").read_text(encoding="utf-8").split("[[source]]")[0]
        source = '[[source]]\nshape = "line"\nfrom = [1, 0]\nto = [1, 1]\nsignal = "file"\nfile = "in.wav"\n'
        self.write("s.toml", text + source + "[[probe]]\nposition = [8, 0.5]\n")
        self.simulate("s.toml --time 0.09 --probes out.wav")
        rate, heard = wavfile.read(self.folder / "out.wav")
        expected = sound(np.arange(len(heard)) / rate - 7 / scene["tank"]["speed"])
        self.assertGreater(np.corrcoef(heard, expected)[0, 1], 0.99)

    def test_a_header_that_claims_a_huge_picture_is_refused_without_the_memory(self) -> None:
        self.draw("p.png")
        self.draw("p.jpg")
        png, jpeg = ((self.folder / name).read_bytes() for name in ("p.png", "p.jpg"))
        frame = jpeg.index(b"\xff\xc0") + 5
        for side, cause in ((16384, "truncated"), (60000, "16,384")):
            header = b"IHDR" + struct.pack(">II", side, side) + png[24:29]
            (self.folder / "p.png").write_bytes(png[:8] + chunk(header) + png[33:])
            (self.folder / "p.jpg").write_bytes(jpeg[:frame] + struct.pack(">HH", side, side) + jpeg[frame + 4 :])
            for name in ("p.png", "p.jpg"):
                self.refused(f"import {name} -o out.toml", name, cause, limits={resource.RLIMIT_AS: 500 << 20})

    def test_mistakes_are_named(self) -> None:
        self.write("gone.toml", PICTURE.format('"gone.png"'))
        self.refused("run gone.toml --steps 1", '"plan"', "gone.png")
        for name in (r'"maps\tank.png"', r'"C:\Users\plan.png"'):
            self.write("slash.toml", PICTURE.format(name))
            self.refused("run slash.toml --steps 1", "slash.toml:4", "single quotes")
        self.refused("import s.toml --convention channels -o out.toml", "not a PNG or JPEG")
        self.refused("import https://example.invalid/plan.png -o out.toml", "never fetched")
