"""Maps, sounds and pictures reach the tank as their files mean them, or the user is told."""

import struct
import zlib

import numpy as np
from program import TANK, ProgramTest
from scipy.io import wavfile

WATER = '[tank]\nwave = "water"\nsize = [4, 2]\nresolution = 32\n'
PICTURE = '[[object]]\nshape = "picture"\nfile = "{}"\ncenter = [2, 1.5]\nsize = [4, 3]\n'


class DataTest(ProgramTest):
    def warning(self, arguments: str) -> str:
        return self.call(f"run --backend cpu --steps 0 {arguments}")[1]

    def wet(self, arguments: str) -> np.ndarray:
        self.simulate(f"{arguments} --steps 0 --set initial.displacement=0.001 --field u.npy")
        return np.load(self.folder / "u.npy") != 0

    def write_png(self, name: str, rgba: np.ndarray) -> None:
        header = b"IHDR" + struct.pack(">IIBB3x", rgba.shape[1], rgba.shape[0], 8, 6)
        pixels = b"IDAT" + zlib.compress(b"".join(b"\0" + row.tobytes() for row in rgba.astype("u1")))
        chunks = (struct.pack(">I", len(c) - 4) + c + struct.pack(">I", zlib.crc32(c)) for c in (header, pixels, b"IEND"))
        (self.folder / name).write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(chunks))

    def test_a_survey_of_heights_with_land_in_the_north_west(self) -> None:
        header = "ncols 4\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 1\nNODATA_value -9999\n"
        self.write("bay.asc", header + "-9999 -1 -1 -1\n-1 -1 -1 -1\n")
        self.write("s.toml", WATER + 'depth = { file = "bay.asc" }\n')
        self.refused("run s.toml --steps 0", "heights = true")
        (self.folder / "saved").mkdir()
        self.call("import s.toml --set tank.depth.heights=true -o saved/s.toml")
        wet = self.wet("saved/s.toml")
        self.assertEqual(list(wet[-1]), [False] * 8 + [True] * 24)
        self.assertEqual(list(wet[:, 0]), [True] * 8 + [False] * 8)
        self.assertIn("tank.size = [4, 2]", self.warning("saved/s.toml --set tank.size.x=8"))
        self.refused("run saved/s.toml --steps 0 --set initial.velocity.file=bay.asc", "row 1, column 1 has no data")

    def test_each_mend_for_a_sound_that_is_too_high_lets_it_through(self) -> None:
        wavfile.write(self.folder / "a.wav", 8000, np.sin(2 * np.pi * 1000 / 8000 * np.arange(4000)).astype("f4"))
        source = '[[source]]\nshape = "line"\nfrom = [2, 0]\nto = [2, 3]\nimposed = true\nsignal = "file"\nfile = "a.wav"\n'
        self.write("s.toml", TANK + 'speed = 343\nedges = "absorbing"\n' + source + "[[probe]]\nposition = [2, 1.5]\n")
        mends = self.warning("s.toml").split("; use ")[1].replace("or ", "").replace(" = ", " ").split(", ")
        self.assertEqual(len(mends), 3)

        def loudest() -> float:
            values = np.loadtxt(self.folder / "p.csv", delimiter=",", skiprows=1)[:, 1]
            return float(abs(values[200:]).max())

        self.call("run s.toml --backend cpu --steps 300 --probes p.csv")
        self.assertLess(loudest(), 0.01)
        for table, mend in zip(("tank", "tank", "source.1"), mends):
            self.simulate(f"s.toml --steps 300 --probes p.csv --set {table}.{'='.join(mend.split())}")
            self.assertGreater(loudest(), 0.8, mend)

    def test_times_without_a_unit_are_told_of(self) -> None:
        self.write("a.csv", "time,p\n0,0\n250,1\n700,0\n")
        self.write("s.toml", TANK + '[[source]]\nposition = [2, 1]\nsignal = "file"\nfile = "a.csv"\n')
        self.assertRegex(self.warning("s.toml"), "a.csv:2: .* set time_unit")
        self.simulate("s.toml --steps 0 --set source.1.time_unit=0.001")

    def test_a_light_logo_is_told_of_and_its_alpha_is_a_shape(self) -> None:
        rgba = np.full((24, 32, 4), 255)
        rgba[:, 8:, 3] = 0
        self.write_png("logo.png", rgba)
        self.write_png("ink.png", rgba * [0, 0, 0, 1])
        self.write("s.toml", TANK + PICTURE.format("logo.png"))
        change = '[[change]]\ntime = 1\nkey = "object.1.file"\nvalue = "logo.png"\n'
        self.write("later.toml", TANK + PICTURE.format("ink.png") + change)
        for command in ("run --steps 0 s.toml", "run --steps 0 later.toml", "import logo.png -o a.toml"):
            self.assertEqual(self.call(command)[1].count('convention = "alpha"'), 1, command)
        self.assertEqual(list(self.wet("s.toml --set object.1.convention=alpha")[12]), [False] * 8 + [True] * 24)

    def test_a_pulse_is_as_sharp_as_the_medium_round_its_source_allows(self) -> None:
        scene = ('tank = {size = [1000, 1000], resolution = 60}\n'
                 'object = [{shape = "rectangle", center = [500, 500], size = [2000, 2000], material = "medium", speed = 1500}]\n'
                 'source = [{position = [500, 300], signal = "pulse", duration = 0.05}]\n')
        self.write("s.toml", scene)
        for name, speed in (("model", 400), ("plain", 1500)):
            self.call(f"run s.toml --time 0.2 --set tank.speed={speed} --field {name}.npy")
        model, plain = (np.load(self.folder / f"{name}.npy") for name in ("model", "plain"))
        self.assertLess(abs(model - plain).max(), 1e-4 * abs(plain).max())

    def test_a_hint_helps_or_is_left_out(self) -> None:
        helpful = [("freq", "frequency"), ("postion", "position"), ("centre", "center")]
        for key, meant in helpful + [(key, "") for key in ("loudness", "end", "time")]:
            self.write("s.toml", TANK + f"[[source]]\nposition = [1, 1]\n{key} = 1\n")
            errors = self.call("run s.toml --steps 0", 2)[1]
            self.assertTrue(errors.endswith(f'did you mean "{meant}"?\n' if meant else "in source\n"), errors)

    def test_a_link_among_words_ends_where_it_should(self) -> None:
        link = "https://www.falstad.com/ripple/Ripple.html?rol=$+3+512+64+0+0+650+0.05%0Aw+0+90+80+90+400"
        scenes = set()
        for form in ("{0}", "[this]({0})", "[{0}]({0})", "Try `{0}`", "(see {0}).", "**{0}**"):
            self.write("a.txt", form.format(link))
            self.call("import a.txt -o a.toml")
            scenes.add((self.folder / "a.toml").read_text(encoding="utf-8"))
        self.assertEqual(len(scenes), 1)
        self.assertIn("[[object]]", scenes.pop())
