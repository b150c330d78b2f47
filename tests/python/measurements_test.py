"""The measurements against closed forms, for each kind of wave, and the examples against theory."""

import contextlib
import io
import re
import runpy
from pathlib import Path
from typing import Any

import numpy as np
import wavetank
from scenes import TankTest, box, strip
from scipy.signal import hilbert
from wavetank import RippleTank

ROOT = Path(__file__).resolve().parents[2]
DEPTH = 0.1
TANKS = {kind: {"wave": kind} for kind in ("membrane", "sound", "light")}
TANKS["water"] = {"wave": "water", "depth": DEPTH, "surface_tension": 0, "viscosity": 0}
SPEEDS = {"membrane": 1, "sound": 343, "light": 299_792_458}


def frequency_of(kind: str, wavenumber: Any) -> Any:
    omega = np.sqrt(9.81 * wavenumber * np.tanh(wavenumber * DEPTH)) if kind == "water" else SPEEDS[kind] * wavenumber
    return omega / (2 * np.pi)


def transmitted(indices: list[float], thicknesses: list[float], wavelength: float) -> float:
    """By the transfer matrix of layers between two half-spaces of index 1."""
    matrix = np.eye(2)
    for index, thickness in zip(indices, thicknesses):
        phase = 2 * np.pi * index * thickness / wavelength
        matrix = matrix @ [[np.cos(phase), 1j * np.sin(phase) / index], [1j * index * np.sin(phase), np.cos(phase)]]
    return abs(2 / matrix.sum()) ** 2


def slab(**keys: object) -> list[dict[str, object]]:
    return [{"shape": "rectangle", "center": [4, 0], "size": [0.5, 2], "material": "medium"} | keys]


class MeasurementsTest(TankTest):
    def test_phasors_are_those_of_a_plane_wave(self) -> None:
        for kind, keys in TANKS.items():
            with self.subTest(kind):
                tank = RippleTank(strip(keys, source={"wavelength": 2, "amplitude": 0.01}))
                wavenumbers = np.array([np.pi, 2])
                phasors = tank.phasors(frequency_of(kind, wavenumbers))
                self.assertEqual((phasors.shape, phasors.dtype, tank.steps()), ((2, 8, 320), np.complex64, 0))
                x = (np.arange(80, 200) + 0.5) * tank.cell()
                np.testing.assert_allclose(phasors[:, 3, 80:200] / 0.01, np.exp(-1j * np.outer(wavenumbers, x - 1)), atol=0.01)
                np.testing.assert_allclose(tank.phasors() / 0.01, phasors[0] / 0.01, atol=0.01)

    def test_power_is_that_of_a_plane_wave(self) -> None:
        k, height = np.pi, 0.2
        group_speed = np.pi * frequency_of("water", k) / k * (1 + 2 * k * DEPTH / np.sinh(2 * k * DEPTH))
        for kind, unit, flux in (
            ("sound", "W/m", 1 / (2 * 1.2 * 343)),
            ("light", "W/m", 1 / (2 * 376.730)),
            ("water", "W", 1000 * 9.81 / 2 * group_speed),
        ):
            with self.subTest(kind):
                power = RippleTank(strip(TANKS[kind], source={"wavelength": 2, "amplitude": 0.01})).power()
                self.assertEqual((power.unit, power.change), (unit, None))
                self.assertAlmostEqual(power.frequency / frequency_of(kind, k), 1, delta=1e-3)
                self.assertAlmostEqual(power.values["behind"] / (flux * 0.01**2 * height), 1, delta=0.01)

    def test_far_field_is_that_of_a_pair(self) -> None:
        for kind, keys in TANKS.items():
            with self.subTest(kind):
                pair = {"shape": "row", "position": [2, 2], "spacing": 1, "angle": 0, "wavelength": 1, "amplitude": 0.01}
                scene = {"tank": {"size": [4, 4], "resolution": 96, "edges": "absorbing"} | keys, "source": [pair]}
                far = RippleTank(scene).far_field()
                self.assertFalse(far.scattered)
                factor = np.abs(2 * np.cos(np.pi * np.cos(np.radians(far.angles))))
                np.testing.assert_allclose(np.abs(far.values) / 0.01, factor, atol=0.025)

    def test_spectrum_is_that_of_a_slab_and_the_finer_grid_tells_its_error(self) -> None:
        for kind, speed in SPEEDS.items():
            with self.subTest(kind):
                tank = RippleTank(strip(TANKS[kind], object=slab(index=2)))
                spectrum = tank.spectrum(0.8 * speed, 1.3 * speed, 13, refine=True)
                np.testing.assert_allclose(spectrum.frequencies / speed, np.linspace(0.8, 1.3, 13))
                theory = [transmitted([2], [0.5], speed / frequency) for frequency in spectrum.frequencies]
                error = np.abs(spectrum.transmission["behind"] - theory).max()
                self.assertLess(error, 0.02)
                self.assertAlmostEqual(spectrum.change / error, 0.75, delta=0.1)

    def test_spectrum_of_long_waves_onto_a_shelf_is_lambs(self) -> None:
        shelf = slab(depth=0.001, center=[8, 0], size=[8, 2])
        speed = np.sqrt(9.81 * 0.004)
        spectrum = RippleTank(strip(TANKS["water"] | {"depth": 0.004}, object=shelf)).spectrum(0.4 * speed, 0.6 * speed, 5)
        np.testing.assert_allclose(spectrum.transmission["behind"], 8 / 9, atol=0.003)  # 4·c₁·c₂/(c₁ + c₂)²

    def test_modes_are_those_of_a_basin(self) -> None:
        y, x = (np.mgrid[:48, :64] + 0.5) / 16
        for kind, keys in TANKS.items():
            with self.subTest(kind):
                modes = RippleTank({"tank": {"size": [4, 3], "resolution": 64, "edges": "free"} | keys}).modes(3, refine=True)
                theory = frequency_of(kind, np.pi * np.array([1 / 4, 1 / 3, 5 / 12]))
                np.testing.assert_allclose(modes.frequencies, theory, rtol=1e-3)
                np.testing.assert_array_equal(modes.q, np.inf)
                np.testing.assert_allclose(np.abs(modes.shapes[1]), np.abs(np.cos(np.pi * y / 3)), atol=1e-3)
                self.assertLess(modes.change, 1e-3)

    def test_a_measurement_takes_the_scene_as_it_is_now(self) -> None:
        tank = RippleTank(box())
        tank.set("tank.damping", 0.01)
        self.assertAlmostEqual(tank.modes(1).q[0] / (np.pi * 5 / 24 / 0.01), 1, delta=1e-3)

    def test_what_cannot_be_measured_is_named(self) -> None:
        closed = RippleTank(box(source=[{"position": [1, 1], "frequency": 0.3}]))
        for pattern, call in {
            "screen": closed.power,
            "absorb": closed.far_field,
            "above 0": lambda: closed.phasors(-1),
            "no frequency": lambda: closed.phasors([]),
            "resolution": lambda: RippleTank(strip()).spectrum(1, 100),
            "count": lambda: closed.modes(0),
        }.items():
            with self.subTest(pattern), self.refuses(pattern):
                call()
        with self.assertWarnsRegex(wavetank.TankWarning, "nothing rings") as caught:
            modes = RippleTank({"tank": {"resolution": 16, "edges": "absorbing"}}).modes(1)
        self.assertEqual((modes.shapes.shape, caught.filename), ((0, 16, 16), __file__))


class ExamplesTest(TankTest):
    def run_example(self, name: str) -> dict[str, Any]:
        with contextlib.redirect_stdout(io.StringIO()):
            return runpy.run_path(str(ROOT / "examples/python" / name))

    def test_mirror_has_the_spectrum_of_its_transfer_matrix(self) -> None:
        spectrum = self.run_example("mirror.py")["spectrum"]
        indices = [2.3, 1.45] * 4
        thicknesses = [150e-9 / index for index in indices]
        theory = [transmitted(indices, thicknesses, SPEEDS["light"] / frequency) for frequency in spectrum.frequencies]
        np.testing.assert_allclose(spectrum.transmission["behind"], theory, atol=0.012)

    def test_billiard_has_lames_frequencies(self) -> None:
        theory = sorted(2 / 3 * np.sqrt(m * m + m * n + n * n) for m in range(1, 6) for n in range(1, 6))
        np.testing.assert_allclose(self.run_example("billiard.py")["modes"].frequencies, theory[:10], rtol=6e-4)

    def test_gather_has_its_reflection_on_the_hyperbola(self) -> None:
        found = self.run_example("gather.py")
        times, offsets = found["times"], found["offsets"]
        late = times[:, None] > offsets / 2000 + 0.16
        arrivals = times[np.abs(hilbert(found["gather"] * late, axis=0)).argmax(axis=0)]
        # The grid slows the wavelet by 0.6 %.
        np.testing.assert_allclose(arrivals, 0.06 + np.hypot(offsets, 800) / 2000, atol=3e-3)

    def test_the_pages_scripts_run(self) -> None:
        scripts = re.findall(r"(?s)```python\n(.*?)```", (ROOT / "docs/python.md").read_text(encoding="utf-8"))
        self.assertLess(scripts[0].count("\n"), 10)
        names: dict[str, Any] = {}
        with contextlib.redirect_stdout(io.StringIO()):
            for script in scripts:
                exec(script, names)
        self.assertGreater(np.abs(names["u"]).max(), 0.1)
