"""Running a tank, reading it and copying it."""

import copy
import inspect
import os
import pickle
import re
import subprocess
import tempfile
from pathlib import Path

import numpy as np
import wavetank
from scenes import BOX_OMEGA, TankTest, box, everywhere, strip
from wavetank import RippleTank

ROOT = Path(__file__).resolve().parents[2]
LINE = {"name": "line", "shape": "line", "from": [1, 1], "to": [3, 1], "count": 5}


class RunningTest(TankTest):
    def test_field_and_series_are_what_the_program_writes(self) -> None:
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (folder / "s.toml").write_text("""tank = { size = [8, 6], resolution = 96, edges = "absorbing" }
            source = [{ position = [2, 2] }]
            object = [{ shape = "circle", center = [4, 3], radius = 0.5, material = "free" }]
            probe = [{ name = "a", position = [3.3, 2.7] },
                     { name = "b", shape = "ring", center = [4, 3], count = 3, radius = 1 }]""")
        options = "--backend cpu --set source.1.frequency=0.5 --time 6 --field u.npy --probes p.npy"
        subprocess.run([os.environ["WAVETANK"], "run", "s.toml", *options.split()], cwd=folder, capture_output=True, check=True)
        tank = RippleTank.load(folder / "s.toml", ["source.1.frequency=0.5"])
        tank.start_recording()
        tank.run_until(2)
        tank.series("a")
        tank.run_until(6)
        self.assertGreater(np.abs(tank.field()).max(), 0.1)
        np.testing.assert_array_equal(tank.field(), np.load(folder / "u.npy"), strict=True)
        np.testing.assert_array_equal(np.column_stack([*tank.series("a"), tank.series("b").values]), np.load(folder / "p.npy"))

    def test_readings_follow_a_box_mode(self) -> None:
        tank = RippleTank(box(probe=[{"name": "middle", "position": [2, 1.5]}, LINE]))
        tank.start_recording()
        tank.start_average()
        tank.run_until(24)
        self.assertEqual((tank.shape(), tank.cell()), ((48, 64), 1 / 16))
        self.assertAlmostEqual(tank.time(), tank.steps() * tank.dt())
        self.assertEqual(tank.probe_names(), ["middle", *(f"line.{n}" for n in range(1, 6))])
        times, values = tank.series("line")
        x, y = tank.probe_positions("line").T
        np.testing.assert_array_equal(x, [1, 1.5, 2, 2.5, 3])
        np.testing.assert_allclose(times, np.arange(tank.steps() + 1) * tank.dt())
        theory = np.outer(np.cos(BOX_OMEGA * times), np.sin(np.pi * x / 4) * np.sin(np.pi * y / 3))
        np.testing.assert_allclose(values, theory, atol=2e-3)
        np.testing.assert_array_equal(tank.series("line.2").values, values[:, 1])
        self.assertEqual(tank.probe("line.2"), values[-1, 1])
        self.assertEqual(tank.sample(2, 1.5), tank.probe("middle"))
        self.assertAlmostEqual(tank.intensity()[24, 32], 0.5, delta=2e-3)

    def test_recording_starts_again_when_the_probes_become_more(self) -> None:
        tank = RippleTank(box(probe=[LINE]))
        tank.start_recording()
        tank.step(4)
        tank.set("probe.line.to", (3, 2))
        self.assertEqual(tank.series("line").values.shape, (5, 5))
        tank.set("probe.line.count", 7)
        self.assertEqual(tank.series("line").values.shape, (1, 7))
        tank.step(2)
        self.assertEqual(tank.series("line").values.shape, (3, 7))

    def test_settings_take_pythons_types(self) -> None:
        tank = RippleTank(box(), {"tank.speed": np.float32(4), "tank.staircase": np.True_})
        tank.set("tank.speed", "200 cm/s")
        tank.set("probe.middle.position", np.array([1, 1.5]))
        tank.set("tank.edges", {side: "fixed" for side in ("left", "right", "top", "bottom")})
        tank.step(1e2)
        self.assertAlmostEqual(tank.probe("middle"), np.cos(2 * BOX_OMEGA * tank.time()) / np.sqrt(2), delta=2e-3)

    def test_text_stays_text(self) -> None:
        name = 'a "b" \\n\t# é 🌊\x7f'
        self.assertEqual(RippleTank(box(probe=[{"name": name, "position": [1, 1]}])).probe_names(), [name])

    def test_wrong_calls_are_refused_and_change_nothing(self) -> None:
        tank = RippleTank(box(probe=[LINE]))
        before = tank.field()
        for pattern, call in {
            "double-slit": lambda: RippleTank.load("duble-slit"),
            "scene text:2": lambda: RippleTank.parse("[tank]\nsped = 1"),
            r"^scene\['probe'\]\[1\]: .*outside": lambda: RippleTank(box(probe=[LINE, {"position": [9, 9]}])),
            r"scene\['tank'\]\['speed'\] must be": lambda: RippleTank({"tank": {"speed": 1j}}),
            "a name, a path or a dict": lambda: RippleTank(3),
            "no such file": lambda: RippleTank(os.fsdecode(b"caf\xe9.toml")),
            "list of texts": lambda: RippleTank("pond", [("tank.speed", 2)]),
            "0 or more": lambda: tank.step(-1),
            "whole number": lambda: tank.step(1.5),
            "too large": lambda: tank.step(2**63),
            "must be a number": lambda: tank.run_until("soon"),
            "the limit is": lambda: tank.run_until(1e20),
            "outside": lambda: tank.poke(5, 1),
            "speed": lambda: tank.set("tank.speed", -1),
            '"line.1"': lambda: tank.probe("line"),
            "start_recording": lambda: tank.series("line"),
            "start_average": tank.intensity,
        }.items():
            with self.subTest(pattern), self.refuses(pattern):
                call()
        np.testing.assert_array_equal(tank.field(), before)

    def test_errors_have_pythons_kinds(self) -> None:
        with self.assertRaises(ValueError) as caught:
            RippleTank("nowhere")
        self.assertIsInstance(pickle.loads(pickle.dumps(caught.exception)), wavetank.InputError)
        source = {"position": [5, 5], "signal": "formula", "formula": "1e6", "amplitude": 1e6}
        tank = RippleTank({"tank": {"resolution": 8}, "source": source})
        with self.assertRaisesRegex(wavetank.Error, "grown past") as overflow:
            tank.step(1000)
        self.assertNotIsInstance(overflow.exception, ValueError)

    def test_warnings_point_at_the_caller_and_come_once(self) -> None:
        with self.assertWarnsRegex(wavetank.TankWarning, "resolution") as caught:
            tank = RippleTank.load(strip(source={"wavelength": 0.1}))
        self.assertEqual((caught.filename, tank.warnings()), (__file__, [str(caught.warning)]))
        tank.set("source.plane.amplitude", 2)
        tank.set("source.plane.wavelength", 1)
        self.assertEqual(tank.warnings(), [])
        with self.assertWarnsRegex(wavetank.TankWarning, "resolution") as caught:
            tank.set("source.plane.wavelength", 0.1)
        self.assertEqual(caught.filename, __file__)

    def test_everything_public_is_documented(self) -> None:
        page = (ROOT / "docs/python.md").read_text(encoding="utf-8")
        for name, member in inspect.getmembers(RippleTank):
            if not name.startswith("_"):
                self.assertTrue(member.__doc__, name)
                self.assertIn(f"{name}(", page)
        self.assertIn("double-slit", RippleTank.scene_names())
        self.assertIn(f"VERSION {wavetank.__version__} ", (ROOT / "CMakeLists.txt").read_text(encoding="utf-8"))

    def test_it_has_every_call_of_the_library(self) -> None:
        header = (ROOT / "include/wavetank/ripple_tank.hpp").read_text(encoding="utf-8")
        calls = set(re.findall(r"(?m)^    [^ /].* ([a-z_]+)\(", header))
        self.assertGreater(len(calls), 25)
        self.assertEqual(calls - set(dir(RippleTank)), {"set_array"})


class CopyTest(TankTest):
    def test_a_copy_goes_on_bit_for_bit_and_on_its_own(self) -> None:
        for kind, duplicate in zip(("membrane", "water", "sound", "light"), (copy.copy, copy.deepcopy) * 2):
            with self.subTest(kind):
                tank = RippleTank(strip({"wave": kind}))
                tank.set("rain.rate", 0.02 / tank.dt())
                tank.start_average()
                tank.start_recording()
                tank.step(150)
                other = duplicate(tank)
                duplicate(tank).poke(4, 0.1)
                tank.step(300)
                self.assertEqual(other.steps(), 150)
                other.step(300)
                self.assertGreater(np.abs(tank.series("far").values).max(), 0)
                np.testing.assert_array_equal(other.field(), tank.field())
                np.testing.assert_array_equal(other.intensity(), tank.intensity())
                np.testing.assert_array_equal(other.series("far"), tank.series("far"))

    def test_copies_take_different_maps(self) -> None:
        first = RippleTank(box(object=[everywhere()]))
        second = first.copy()
        first.set("object.all.index", np.full((2, 2), 2))
        second.set("object.all.index", np.full((2, 2), 4))
        for index, tank in ((2, first), (4, second)):
            tank.run_until(3)
            self.assertAlmostEqual(tank.probe("middle"), np.cos(BOX_OMEGA / index * tank.time()), delta=2e-3)

    def test_pickling_says_what_to_do(self) -> None:
        with self.assertRaisesRegex(TypeError, "scene and settings"):
            pickle.dumps(RippleTank(box()))


class PictureTest(TankTest):
    def test_it_shows_crests_troughs_and_walls_the_right_way_up(self) -> None:
        wall = {"shape": "rectangle", "center": [3.5, 2.5], "size": [1, 1]}
        scene = box(initial={"displacement": "y - 1.5"}, view={"colormap": ["#0000ff", "#ff0000"], "range": 1}, object=[wall])
        png = RippleTank(scene)._repr_png_()
        raw = subprocess.run(["convert", "png:-", "rgb:-"], input=png, capture_output=True, check=True).stdout
        pixels = np.frombuffer(raw, np.uint8).reshape(540, 720, 3)
        np.testing.assert_array_equal(pixels[30, 100], [255, 0, 0])
        np.testing.assert_array_equal(pixels[510, 620], [0, 0, 255])
        np.testing.assert_array_equal(pixels[270, 360], [255, 255, 255], "the probe")
        self.assertLess(np.ptp(pixels[30, 620]), 20, "the wall is grey")
