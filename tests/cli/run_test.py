"""What `run` computes and writes."""

import csv
import re
import wave

import numpy as np
from program import NO_OPENGL, OPENGL_3_3, SCENE, TANK, ProgramTest

X, Y = np.meshgrid((np.arange(32) + 0.5) / 8, (np.arange(24) + 0.5) / 8)
DT = 0.6 * 0.125


class SummaryTest(ProgramTest):
    def test_summary_describes_the_run(self) -> None:
        for backend in ("cpu", "gl"):
            with self.subTest(backend):
                summary = self.simulate("s.toml --steps 40 --field u.npy", backend)
                self.assertEqual(
                    list(summary), ["grid", "cell", "dt", "steps", "time", "backend", "energy", "peak", "seconds"]
                )
                self.assertEqual(list(summary.values())[:6], [[32, 24], 0.125, DT, 40, 40 * DT, backend])
                self.assertAlmostEqual(summary["energy"]["end"] / summary["energy"]["start"], 1, 4)
                self.assertEqual(np.float32(summary["peak"]), np.abs(np.load(self.folder / "u.npy")).max())
                self.assertGreater(summary["seconds"], 0)

    def test_grid_and_time_step_follow_the_model_in_full_precision(self) -> None:
        medium = '[[object]]\nshape = "circle"\ncenter = [2, 2]\nradius = 1\nmaterial = "medium"\nindex = 2\n'
        self.write("m.toml", TANK + medium)
        call = "m.toml --steps 0 --set tank.resolution=21 --set tank.speed=3 --set tank.edges=absorbing"
        slow = self.simulate(call)
        self.assertEqual((slow["grid"], slow["cell"]), ([21, 16], 4 / 21))
        self.assertAlmostEqual(slow["dt"], 0.6 * 4 / 21 / 3, 16)
        self.assertAlmostEqual(self.simulate(call + " --set object.1.index=0.5")["dt"], slow["dt"] / 2, 16)

    def test_time_takes_the_fewest_steps_that_reach_it(self) -> None:
        for time, steps in (("0", 0), ("1e-6", 1), ("0.075", 1), ("0.0751", 2), ("0.225", 3), ("75", 1000)):
            self.assertEqual(self.simulate(f"s.toml --time {time}")["steps"], steps, time)

    def test_time_is_reached_after_a_change_of_speed(self) -> None:
        self.write("c.toml", SCENE + '[[change]]\ntime = 0.75\nkey = "tank.speed"\nvalue = 2\n')
        summary = self.simulate("c.toml --time 1.5")
        self.assertEqual((summary["steps"], summary["dt"]), (30, DT / 2))

    def test_threads_do_not_change_the_result(self) -> None:
        for threads in (1, 3):
            self.simulate(f"s.toml --steps 50 --set tank.resolution=300 --threads {threads} --field {threads}.npy")
        np.testing.assert_array_equal(np.load(self.folder / "1.npy"), np.load(self.folder / "3.npy"))

    def test_coarse_wave_warning_names_the_resolution_that_silences_it(self) -> None:
        self.write("w.toml", TANK + '[[source]]\nname = "horn"\nposition = [1, 1]\nfrequency = 1.7\n')
        call = "run w.toml --steps 1 --backend cpu"
        found = re.search(r'warning: .*"horn".*resolution (\d+)', self.call(call)[1])
        assert found
        needed = int(found[1])
        self.assertIn("warning", self.call(f"{call} --set tank.resolution={needed - 1}")[1])
        self.assertEqual(self.call(f"{call} --set tank.resolution={needed}")[1], "")

    def test_auto_uses_the_cpu_without_compute_shaders(self) -> None:
        self.assertEqual(self.simulate("s.toml --steps 1", "cpu", env=NO_OPENGL)["backend"], "cpu")
        for env in (NO_OPENGL, OPENGL_3_3):
            self.assertEqual(self.simulate("s.toml --steps 1", "auto", env=env)["backend"], "cpu")

    def test_scenes_at_the_limits_run(self) -> None:
        discs = "".join(
            f'[[object]]\nshape = "circle"\ncenter = [{n % 100 / 25}, {n // 100 / 50}]\nradius = 0.01\n'
            for n in range(10_000)
        )
        many = "[[source]]\nposition = [2, 2.5]\nfrequency = 0.5\n" * 10_000 + "[[probe]]\nposition = [2, 2.5]\n" * 1000
        self.write("big.toml", (TANK + discs + many + "#").ljust(64 << 20))
        self.simulate("big.toml --steps 3 --probes p.npy")
        rows = np.load(self.folder / "p.npy")
        self.assertEqual(rows.shape, (4, 1001))
        self.assertGreater(rows[-1, -1], 0)


class ArrayTest(ProgramTest):
    def field(self, arguments: str) -> np.ndarray:
        self.simulate(f"{arguments} --field u.npy")
        return np.load(self.folder / "u.npy")

    def test_field_has_row_0_at_the_bottom_no_layer_and_0_in_walls(self) -> None:
        wall = '[[object]]\nshape = "rectangle"\ncenter = [3.5, 0.5]\nsize = [1, 1]\nmaterial = "free"\n'
        self.write("f.toml", TANK + 'edges = "absorbing"\n[initial]\ndisplacement = "x + 10*y"\n' + wall)
        field = self.field("f.toml --steps 0")
        self.assertEqual(field.dtype, np.float32)
        np.testing.assert_allclose(field, np.where((X > 3) & (Y < 1), 0, X + 10 * Y), rtol=1e-6)

    def test_input_is_found_beside_the_scene_in_either_order_and_precision(self) -> None:
        self.write("sub/f.toml", TANK + '[initial]\ndisplacement = { file = "in.npy" }\n')
        values = np.random.default_rng(1).normal(size=X.shape)
        for array in (values.astype(np.float32), values, np.asfortranarray(values)):
            np.save(self.folder / "sub/in.npy", array)
            np.testing.assert_array_equal(self.field("sub/f.toml --steps 0"), values.astype(np.float32))

    def test_input_of_another_shape_is_resampled(self) -> None:
        self.write("sub/f.toml", TANK)
        np.save(self.folder / "in.npy", (X + 10 * Y).reshape(12, 2, 16, 2).mean((1, 3)))
        field = self.field("sub/f.toml --steps 0 --set initial.displacement.file=in.npy")
        np.testing.assert_allclose(field[1:-1, 1:-1], (X + 10 * Y)[1:-1, 1:-1], rtol=1e-6)

    def test_intensity_is_the_mean_square_from_its_start(self) -> None:
        squares = np.array([self.field(f"s.toml --steps {steps}") ** 2 for steps in range(6)])
        for option, first in (("", 0), ("--average-from 0.15", 2), ("--average-from 0.16", 3)):
            self.simulate(f"s.toml --steps 5 --intensity i.npy {option}")
            np.testing.assert_allclose(np.load(self.folder / "i.npy"), squares[first:].mean(0), 1e-5, 1e-12)


class ProbeTest(ProgramTest):
    def test_csv_has_a_row_for_every_step_bilinear_between_centres(self) -> None:
        probes = "".join(f"[[probe]]\nname = '{name}'\nposition = [1.3, 1.9]\n" for name in ('a, "é"', "-1"))
        self.write("p.toml", TANK + '[initial]\ndisplacement = "x*y"\n' + probes + "[[probe]]\nposition = [2, 1]\n")
        self.simulate("p.toml --steps 300 --probes p.csv")
        header, *rows = csv.reader((self.folder / "p.csv").read_text(encoding="utf-8").splitlines())
        self.assertEqual(header, ["time", 'a, "é"', "-1", "probe3"])
        table = np.array(rows, float)
        np.testing.assert_array_equal(table[:, 0], np.arange(301) * DT)
        np.testing.assert_allclose(table[0, 1:], [1.3 * 1.9, 1.3 * 1.9, 2], rtol=1e-6)

    def test_formats_and_back_ends_hold_the_same_samples(self) -> None:
        for name, backend in (("p.csv", "cpu"), ("p.npy", "gl"), ("p.wav", "cpu")):
            self.simulate(f"s.toml --steps 50 --set tank.speed=600 --probes {name}", backend)
        table = np.loadtxt(self.folder / "p.csv", delimiter=",", skiprows=1)
        np.testing.assert_allclose(np.load(self.folder / "p.npy"), table, atol=1e-5)
        with wave.open(str(self.folder / "p.wav")) as sound:
            self.assertEqual((sound.getnchannels(), sound.getframerate()), (1, 8000))
            samples = np.frombuffer(sound.readframes(100), "<i2")
        np.testing.assert_allclose(samples, table[:, 1] / np.abs(table[:, 1]).max() * 32767, atol=1)
