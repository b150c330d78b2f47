"""Waves that overflow or are very faint, and a clock that is too coarse."""

import subprocess

import numpy as np
from program import SCENE, TANK, ProgramTest

PROBE = "[[probe]]\nposition = [3, 2]\n"
PUSH = '[[source]]\nposition = [1, 1]\nsignal = "formula"\nformula = "1e6"\namplitude = 1e6\n'
RUNAWAY = TANK + 'edges = "free"\n' + PUSH
SINE = TANK + 'edges = "absorbing"\n[[source]]\nposition = [1, 1]\nfrequency = 0.5\n' + PROBE
BACKENDS = ("cpu", "gl")


class ExtremesTest(ProgramTest):
    def picture(self, arguments: str) -> np.ndarray:
        self.call(f"render s.toml --size 96x72 -o a.png {arguments}")
        command = "ffmpeg -v error -i a.png -pix_fmt rgb24 -f rawvideo -"
        data = subprocess.run(command.split(), cwd=self.folder, check=True, capture_output=True).stdout
        return np.frombuffer(data, np.uint8).astype(float)

    def test_an_overflow_fails_and_leaves_nothing(self) -> None:
        self.write("s.toml", RUNAWAY + PROBE)
        film = "--size 32x24 --duration 1 --set view.time_scale=500"
        for backend in BACKENDS:
            for command in (
                "run s.toml --time 500 --field f.npy --intensity i.npy --probes p.csv",
                "render s.toml --time 500 --size 32x24 -o a.png",
                f"render s.toml {film} -o a.mp4",
                f"render s.toml {film} -o a%03d.png",
            ):
                with self.subTest(command, backend=backend):
                    self.refused(f"{command} --backend {backend}", "grown past", status=1)

    def test_a_faint_wave_has_its_energy_and_its_picture(self) -> None:
        self.write("s.toml", SINE)
        faint = "--set source.1.amplitude=1e-22"
        for backend in BACKENDS:
            strong = self.simulate("s.toml --time 5", backend)["energy"]["end"]
            energy = self.simulate(f"s.toml --time 5 {faint}", backend)["energy"]["end"]
            self.assertAlmostEqual(energy * 1e44 / strong, 1, 4)
        shown = "flat --set view.display"
        for view in ("flat --backend gl", "water", f"{shown}=amplitude", f"{shown}=phase"):
            with self.subTest(view):
                difference = self.picture(f"--view {view} {faint}") - self.picture(f"--view {view}")
                self.assertLess(np.abs(difference).mean(), 0.1)

    def test_what_floats_cannot_hold_is_refused(self) -> None:
        self.write("s.toml", SINE)
        for command, amplitude, what in (
            ("run s.toml --time 5 --intensity i.npy", 1e-22, "intensity"),
            ("render s.toml --size 32x24 -o a.png --set view.display=intensity", 1e-22, "intensity"),
            ("run s.toml --time 5", 1e-42, "field"),
            ("render s.toml --size 32x24 -o a.png", 1e-34, "field"),
        ):
            self.refused(f"{command} --set source.1.amplitude={amplitude}", f"hold its {what}", "raise the amplitudes")

    def test_a_wave_that_has_died_away_is_not_refused(self) -> None:
        damped = "--set tank.edges=fixed --set tank.damping=1"
        summary = self.simulate(f"s.toml {damped} --time 200 --intensity i.npy --average-from 190")
        self.assertLess(summary["peak"], 1e-30)

    def test_probes_warn_once_of_times_that_cannot_resolve_the_steps(self) -> None:
        self.write("s.toml", SCENE + '[[change]]\ntime = 3\nkey = "tank.speed"\nvalue = 1e15\n')
        self.simulate("s.toml --steps 30 --probes p.csv")
        _, errors = self.call("run s.toml --steps 3000 --probes p.csv")
        self.assertEqual(errors.count("cannot resolve the steps"), 1)
