"""NumPy arrays in place of maps and signals."""

import tempfile
from pathlib import Path

import numpy as np
import wavetank
from scenes import Scene, TankTest, box, everywhere, strip
from wavetank import RippleTank

Y, X = (np.mgrid[:48, :64] + 0.5) / 16
SLOPE = 1 + 0.1 * X + 0.2 * Y
RATE = 50
TIMES = np.arange(6 * RATE) / RATE


def pulse(time: np.ndarray) -> np.ndarray:
    return np.exp(-((time - 3) ** 2) * 2) * np.sin(3 * time)


def after_steps(scene: Scene) -> np.ndarray:
    tank = RippleTank(scene)
    tank.step(60)
    return tank.field()


class MapTest(TankTest):
    def test_an_initial_field_is_taken_cell_for_cell_in_any_layout(self) -> None:
        whole = np.arange(48 * 64).reshape(48, 64)
        for array in (whole, np.asfortranarray(whole), whole.astype(">f8"), whole[::-1, ::-1], whole % 3 == 0):
            np.testing.assert_array_equal(RippleTank(box(initial={"displacement": array})).field(), array)

    def test_every_map_acts_as_its_file_does(self) -> None:
        file = Path(self.enterContext(tempfile.TemporaryDirectory())) / "map.npy"
        np.save(file, SLOPE)
        tank = box()["tank"]
        for key, scene in {
            "velocity": lambda value: box(initial={"velocity": value}),
            "index": lambda value: box(object=[everywhere(index=value)]),
            "speed": lambda value: box(object=[everywhere(speed=value)]),
            "damping": lambda value: box(object=[everywhere(damping=value)]),
            "density": lambda value: box(tank=tank | {"wave": "sound"}, object=[everywhere(density=value)]),
            "depth": lambda value: box(tank=tank | {"wave": "water", "depth": value}),
            "change": lambda value: box(object=[everywhere()], change=[{"time": 1, "key": "object.all.index", "value": value}]),
        }.items():
            with self.subTest(key):
                given = after_steps(scene(SLOPE))
                np.testing.assert_array_equal(given, after_steps(scene({"file": file})))
                self.assertGreater(np.abs(given - after_steps(scene(SLOPE[::-1]))).max(), 1e-3)

    def test_a_map_takes_options_and_a_mask_is_land(self) -> None:
        heights = np.ma.masked_where(X > 3, -SLOPE)
        scene = box(initial={"displacement": 1})
        tank = RippleTank(scene, {"tank.wave": "water", "tank.depth": {"file": heights, "heights": True}})
        np.testing.assert_array_equal(tank.field() == 0, X > 3)

    def test_the_tank_keeps_its_own_copy(self) -> None:
        index = SLOPE.copy()
        tank = RippleTank(box(object=[everywhere(index=index)]))
        index[:] = np.nan
        for resolution in range(65, 72):
            tank.set("tank.resolution", resolution)
        self.assertEqual(tank.shape()[1], 71)

    def test_a_map_indexed_by_x_first_gets_a_warning(self) -> None:
        with self.assertWarnsRegex(wavetank.TankWarning, r"\['index'\] has the shape \(64, 48\).*\.T"):
            RippleTank(box(object=[everywhere(index=SLOPE.T)]))

    def test_bad_maps_are_refused_and_change_nothing(self) -> None:
        tank = RippleTank(box(object=[everywhere(index=SLOPE)]))
        untouched = tank.copy()
        for pattern, array in {
            "rows, columns": np.ones(5),
            "empty": np.ones((0, 3)),
            "real numbers": SLOPE + 1j,
            "no data": np.where(X > 3, np.nan, 1),
            "too large": SLOPE * 1e300,
            "must be from": -SLOPE,
        }.items():
            with self.subTest(pattern):
                with self.refuses(pattern):
                    RippleTank(box(object=[everywhere(index=array)]))
                with self.refuses(pattern):
                    tank.set("object.all.index", array)
        with self.refuses("must name a file"):
            RippleTank(box(object=[{"shape": "picture", "file": SLOPE}]))
        with self.refuses("give the array to a medium"):
            RippleTank({"tank": {"speed": SLOPE}})
        with self.refuses("takes no array"):
            tank.set("tank.speed", SLOPE)
        for each in (tank, untouched):
            each.set("tank.resolution", 80)
            each.step(20)
        np.testing.assert_array_equal(tank.field(), untouched.field())


class SignalTest(TankTest):
    def test_a_line_sends_the_array_and_then_another(self) -> None:
        tank = RippleTank(strip(source={"signal": pulse(TIMES), "sample_rate": RATE}))
        other = tank.copy()
        other.set("source.plane.signal", -2 * pulse(TIMES))
        for height, each in ((1, tank), (-2, other)):
            each.start_recording()
            each.run_until(8)
            times, values = each.series("far")
            np.testing.assert_allclose(values / height, pulse(times - 2), atol=4e-3)

    def test_bad_signals_are_refused(self) -> None:
        for pattern, source in {
            "sample_rate": {"signal": pulse(TIMES)},
            "one dimension": {"signal": SLOPE, "sample_rate": RATE},
            "NaN": {"signal": np.array([0, np.nan]), "sample_rate": RATE},
            "leave out file": {"signal": TIMES, "file": "a.wav"},
        }.items():
            with self.subTest(pattern), self.refuses(pattern):
                RippleTank(strip(source=source))
