"""`spectrum`, the steady wave, series of fields and --refine: their outputs and refusals. tests/physics has the numbers."""

import json
import signal
import time

import numpy as np

from program import ProgramTest

# Cells of 0.1 m, steps of 0.06 s, and waves of 20 cells.
OPEN = '[tank]\nsize = [6, 4]\nresolution = 60\nedges = "absorbing"\n[[source]]\nposition = [1.05, 2.05]\nfrequency = 0.5\n'
SCREEN = '[[screen]]\nname = "=far, side"\nfrom = [5, 0]\nto = [5, 4]\n'
BOX = '[[object]]\nshape = "rectangle"\ncenter = [1, 2]\nsize = [1.5, 1.5]\noutline = true\nthickness = 0.2\n'
SLAB = """[tank]
size = [6, 0.8]
resolution = 60
edges = { left = "absorbing", right = "absorbing", top = "periodic", bottom = "periodic" }
[[source]]
shape = "line"
from = [0.5, 0]
to = [0.5, 0.8]
frequency = 0.3
[[object]]
shape = "rectangle"
center = [3, 0]
size = [3, 5]
material = "medium"
index = 2
[[screen]]
name = "T"
from = [5.5, 0]
to = [5.5, 0.8]
"""
SPECTRUM = "spectrum s.toml --backend cpu -o t.csv "


class ResponseTest(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("s.toml", OPEN + SCREEN)

    def table(self, name: str) -> np.ndarray:
        return np.genfromtxt(self.folder / name, delimiter=",", skip_header=1)


class Spectrum(ResponseTest):
    def test_an_empty_tank_passes_everything_and_names_stay_text(self) -> None:
        summary = json.loads(self.call(SPECTRUM + "--band 200mHz:0.6 --points 5")[0])
        self.assertEqual((self.folder / "t.csv").read_text().splitlines()[0], 'frequency,"\'=far, side"')
        np.testing.assert_allclose(self.table("t.csv"), np.column_stack([np.linspace(0.2, 0.6, 5), np.ones(5)]))
        self.assertEqual(summary["band"], [0.2, 0.6])

    def test_a_pulse_that_has_left_without_a_trace_counts_whole(self) -> None:
        self.call("spectrum double-slit --backend cpu -o t.csv --points 3")
        through = self.simulate("double-slit --power")["power"]["screens"]["screen"][0]
        plane_wave = (4 * np.pi)**2 / 2 * 8.6  # ω²/2c for each metre of the screen
        self.assertAlmostEqual(self.table("t.csv")[1, 1] * plane_wave / through, 1, delta=0.03)

    def test_the_usual_band_lies_round_the_source(self) -> None:
        self.assertEqual(json.loads(self.call(SPECTRUM)[0])["band"], [0.25, 0.75])

    def test_a_coarse_grid_is_warned_of_and_refining_finds_most_of_its_error(self) -> None:
        self.write("s.toml", SLAB)
        output, errors = self.call(SPECTRUM + "--band 0.2:0.45 --refine")
        frequencies, found = self.table("t.csv").T
        error = abs(found - 1 / (1 + (0.75 * np.sin(2 * np.pi * frequencies * 6))**2)).max()
        self.assertIn("where the spectrum is steep", errors)
        self.assertGreater(error, 0.03)
        self.assertAlmostEqual(json.loads(output)["refined"]["change"]["T"] / error, 0.75, delta=0.03)

    def test_in_water_it_goes_by_the_depth_at_the_source(self) -> None:
        self.write("s.toml", '[tank]\nwave = "water"\nsize = [6, 0.8]\nresolution = 60\ndepth = "x < 3 ? 0.1 : 0.4"\n'
                             'edges = "absorbing"\n[[source]]\nposition = [1, 0.4]\nwavelength = 2\n'
                             "[[screen]]\nfrom = [5, 0]\nto = [5, 0.8]\n")
        low = json.loads(self.call(SPECTRUM + "--time 15")[0])["band"][0]
        self.assertAlmostEqual(4 * np.pi * low / np.sqrt(9.81 * np.pi * np.tanh(0.1 * np.pi)), 1, delta=1e-4)

    def test_a_screen_along_the_wave_has_no_transmission(self) -> None:
        self.write("s.toml", SLAB + '[[screen]]\nname = "along"\nfrom = [1, 0.4]\nto = [5, 0.4]\n')
        self.assertIn('no net power passes through screen "along"', self.call(SPECTRUM + "--band 0.1:0.2")[1])
        self.assertTrue(np.isnan(self.table("t.csv")[:, 2]).all())

    def test_very_long_waves_are_warned_of(self) -> None:
        self.assertIn("below 8 mHz are in doubt", self.call(SPECTRUM + "--band 0.005:0.3")[1])

    def test_a_channel_has_nothing_below_its_cutoff_and_warns_near_it(self) -> None:
        self.write("s.toml", SLAB.replace("periodic", "fixed").replace("index = 2", "index = 1.01"))  # cutoff 0.62 Hz
        self.assertIn("near a cutoff", self.call(SPECTRUM + "--band 0.3:0.9 --points 61")[1])
        found = self.table("t.csv")[:, 1]
        self.assertTrue(np.isnan(found[:28]).all())
        np.testing.assert_allclose(found[40:], 1, atol=0.01)

    def test_sources_that_make_it_doubtful(self) -> None:
        self.write("s.toml", SLAB)
        self.assertNotIn("steep", self.call(SPECTRUM + "--band 0.2:0.200001")[1])
        self.assertIn("lies in a medium", self.call(SPECTRUM + "--set object.1.center.x=1")[1])
        self.write("s.toml", SLAB + '[[object]]\nshape = "circle"\ncenter = [0.5, 0.4]\nradius = 0.8\n')
        self.refused(SPECTRUM, "send nothing")
        self.refused("run s.toml --power", "send nothing")

    def test_a_tilt_is_judged_at_the_middle_of_the_band(self) -> None:
        self.write("s.toml", SLAB.replace("0.8", "4").replace("[3, 5]", "[3, 9]"))
        self.assertNotIn("join up", self.call(SPECTRUM + "--band 0.45:0.55 --set source.1.steer=30")[1])
        self.assertIn("steer = 30", self.call(SPECTRUM + "--band 0.45:0.55 --set source.1.steer=27")[1])

    def test_bad_bands(self) -> None:
        for band, cause in (("1:9", "the grid cannot carry 9 Hz"), ("1", "LOW:HIGH"), ("0:1", "--band"), (":1", "--band"),
                            ("0.6:0.2", "to a higher one"), ("1m:2m", "--band"), ("1e-9:0.5", "too low for this tank")):
            self.refused(SPECTRUM + f"--band {band}", cause)

    def test_a_wave_that_never_dies_away(self) -> None:
        self.refused(SPECTRUM + "--set tank.edges=fixed", "never dies away", "closed", "absorbing")
        self.write("s.toml", OPEN + SCREEN + BOX)
        self.refused(SPECTRUM, "does not die away", "shut in")
        self.assertIn("has not quite died away", self.call(SPECTRUM + "--time 40")[1])
        self.refused(SPECTRUM + "--time 1", "too short")

    def test_scenes_with_nothing_to_measure(self) -> None:
        self.refused(SPECTRUM + "--set source.1.amplitude=0", "no source")
        self.refused(SPECTRUM + "--set 'source.1.velocity=[0.1,0]'", "moves")
        self.write("s.toml", OPEN)
        self.refused(SPECTRUM, "no screen")

    def test_ctrl_c_leaves_nothing(self) -> None:
        before = self.contents()
        process = self.start(SPECTRUM + "--time 1e8")
        while self.contents() == before:
            time.sleep(0.01)
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(), -signal.SIGINT)
        self.assertEqual(self.contents(), before)


class SteadyWave(ResponseTest):
    def test_phasors_are_what_a_long_run_shows(self) -> None:
        self.write("s.toml", OPEN + "phase = 40\namplitude = -2\nstart = 0.3\n"
                                    '[[object]]\nshape = "circle"\ncenter = [3, 2]\nradius = 0.5\n')
        now = self.simulate("s.toml --time 60 --field u.npy --phasors p.npy")["time"]
        phasors = np.load(self.folder / "p.npy")
        self.assertEqual((phasors.dtype, phasors.shape), (np.complex64, (1, 40, 60)))
        theta = np.pi * (now - 0.3) + np.radians(40 + 180)
        np.testing.assert_allclose((phasors[0] * np.exp(1j * theta)).imag, np.load(self.folder / "u.npy"), atol=3e-3)

    def test_a_frequency_that_some_sources_send_is_theirs_alone(self) -> None:
        self.simulate("s.toml --phasors one.npy")
        self.write("s.toml", OPEN + "[[source]]\nposition = [4.95, 2.05]\nfrequency = 0.4\n")
        self.simulate("s.toml --phasors two.npy --frequencies 0.5,0.45")
        own, shared = np.load(self.folder / "two.npy")
        np.testing.assert_array_equal(own, np.load(self.folder / "one.npy")[0])
        np.testing.assert_allclose(shared, shared[:, ::-1], atol=1e-5)

    def test_the_far_field_table_and_the_power(self) -> None:
        summary = self.simulate("s.toml --far-field f.csv --power --frequencies 0.3,0.4 --refine")
        self.assertEqual((self.folder / "f.csv").read_text().splitlines()[0], "frequency,angle,amplitude,phase")
        table = self.table("f.csv").reshape(2, 721, 4)
        np.testing.assert_array_equal(table[:, [0, -1], :2], [[[0.3, -180], [0.3, 180]], [[0.4, -180], [0.4, 180]]])
        np.testing.assert_allclose(table[..., 2], 1, atol=2e-3)
        self.assertEqual((summary["power"]["unit"], len(summary["power"]["screens"]["=far, side"])), ("m²/s", 2))
        self.assertEqual(list(summary["refined"]["change"]), ["power", "far_field"])

    def test_refusals(self) -> None:
        run = "run s.toml --backend cpu "
        self.refused(run + "--far-field f.csv --set tank.edges=free --set tank.damping=1", "closed tank has no far field")
        self.refused(run + "--far-field f.csv --set tank.edges.top=free --set tank.edges.bottom=free", "channel")
        self.refused(run + "--far-field f.csv --set 'source.1.position=[0.1,2]'", "reaches an open edge")
        self.refused(run + "--phasors p.npy --set tank.edges=free", "never settles")
        self.refused(run + "--phasors p.npy --frequencies 0.5,7", "cannot carry 7 Hz")
        self.refused(run + "--phasors p.npy --frequencies 0.5,", "--frequencies")
        self.refused(run + "--time 1 --frequencies 0.5", "requires --phasors")
        self.refused(run + "--phasors p.npy --field u.npy", "how long")
        self.refused(run + "--phasors p.npy --far-field p.npy", "two outputs")
        self.write("s.toml", OPEN + '[[object]]\nshape = "circle"\ncenter = [6, 2]\nradius = 1\n'
                                    'material = "medium"\nindex = 1.2\n')
        self.refused(run + "--far-field f.csv", "a medium reaches an open edge")
        self.refused(run + "--far-field f.csv --set object.1.index=1 --set object.1.damping=0.05", "a medium reaches")
        self.refused(run + "--far-field f.csv --set object.1.center.x=3 --set source.1.position.x=0.1", "reaches an open")
        self.refused(run + "--power", "no [[screen]]")
        self.write("s.toml", OPEN + '[[source]]\nshape = "text"\ntext = "HHHH"\nposition = [5, 2]\nheight = 1\n')
        self.refused(run + "--far-field f.csv", "reaches an open edge")
        self.write("s.toml", SLAB)
        self.refused(run + "--far-field f.csv", "periodic")


class Series(ResponseTest):
    def test_each_field_is_that_of_a_run_to_its_time(self) -> None:
        times = self.simulate("s.toml --time 3 --field 'f/%04d.npy' --every 1")["field_times"]
        np.testing.assert_allclose(times, [0, 1.02, 2.04, 3])
        self.assertEqual(self.contents(), ["f", *(f"f/000{n}.npy" for n in range(4)), "s.toml"])
        self.simulate("s.toml --time 2 --field u.npy")
        self.assertEqual((self.folder / "f/0002.npy").read_bytes(), (self.folder / "u.npy").read_bytes())
        self.assertRegex(self.call("run s.toml --time 1 --field 'f/%04d.npy' --every 1")[1], r"f[/\\]0002\.npy is left")

    def test_refusals(self) -> None:
        self.refused("run s.toml --time 3 --field u.npy --every 1", "%04d")
        self.refused("run s.toml --time 3 --field 'f/%d.npy' --every 0.01", "one step takes 60 ms")
        self.refused("run s.toml --time 3 --field 'f/%d.npy' --every 1 --power --frequencies 9", "cannot carry")

    def test_an_array_cannot_change_its_columns_on_the_way(self) -> None:
        ring = OPEN + '[[probe]]\nname = "a"\nshape = "ring"\ncenter = [3, 2]\nradius = 1\ncount = 4\n'
        change = '[[change]]\ntime = 1\nkey = "probe.a.count"\nvalue = 8\n'
        self.write("s.toml", ring + change)
        self.refused("run s.toml --time 3 --probes p.csv", "probe.a.count")
        self.write("s.toml", ring + '[[probe]]\nname = "a.7"\nposition = [1, 1]\n' + change)
        self.refused("run s.toml --time 3", "the name of a point of an array")


class Refining(ResponseTest):
    def test_a_standing_wave_changes_by_three_quarters_of_its_error(self) -> None:
        self.write("s.toml", '[tank]\nsize = [4, 4]\nresolution = 16\n[initial]\ndisplacement = "cos(pi*x/2)"\n'
                             "[[probe]]\nposition = [0.125, 2]\n")
        summary = self.simulate("s.toml --time 20.5 --probes p.csv --field u.npy --refine")
        exact = np.cos(np.pi * summary["time"] / 2) * np.cos(np.pi * (np.arange(16) + 0.5) / 8)
        error = np.linalg.norm(np.load(self.folder / "u.npy")[0] - exact) / np.linalg.norm(exact)
        times, values = self.table("p.csv").T
        probe_error = abs(values / np.cos(np.pi / 16) - np.cos(np.pi * times / 2)).max()
        self.assertEqual(summary["refined"]["resolution"], 32)
        self.assertAlmostEqual(summary["refined"]["change"]["field"] / error, 0.75, delta=0.05)
        self.assertAlmostEqual(summary["refined"]["change"]["probes"] / probe_error, 0.75, delta=0.02)

    def test_so_does_a_mode(self) -> None:
        self.write("s.toml", '[tank]\nsize = [4, 2]\nresolution = 16\nedges = "fixed"\n')
        summary = json.loads(self.call("modes s.toml --count 1 --refine")[0])
        error = 1 - summary["modes"][0]["frequency"] / np.hypot(1 / 8, 1 / 4)
        self.assertAlmostEqual(summary["refined"]["change"]["frequency"] / error, 0.75, delta=0.01)

    def test_a_grid_that_changes_or_is_too_large_is_refused(self) -> None:
        self.refused("run s.toml --time 1 --refine --set 'tank.size=[900,4]' --set tank.resolution=9000", "18000 cells")
        self.write("s.toml", OPEN + '[[change]]\ntime = 1\nkey = "tank.resolution"\nvalue = 90\n')
        self.refused("run s.toml --time 2 --refine", "tank.resolution")
