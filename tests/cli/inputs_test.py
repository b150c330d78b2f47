"""No output replaces a file that the scene reads, and what a result cannot be trusted for is said."""

import os
import resource
import signal
import time

import numpy as np
from program import PATIENCE, SCENE, TANK, ProgramTest
from scipy.io import wavfile

MEDIUM = '[[object]]\nname = "lens"\nshape = "circle"\ncenter = [2, 1]\nradius = 1\nmaterial = "medium"\n'
RADIO = '[tank]\nspeed = 3e8\nedges = "absorbing"\n[[source]]\nposition = [5, 5]\nfrequency = 3e8\n'
RENDER = "render --view flat --size 32x24"


class SparedInputsTest(ProgramTest):
    def test_a_map_under_any_name(self) -> None:
        np.save(self.folder / "n.npy", np.full((4, 4), 1.5))
        before = (self.folder / "n.npy").read_bytes()
        (self.folder / "soft.npy").symlink_to("n.npy")
        os.link(self.folder / "n.npy", self.folder / "hard.npy")
        for setting, text in (
            ("object.lens.index", MEDIUM + 'index.file = "n.npy"'),
            ("initial.displacement", '[initial]\ndisplacement.file = "soft.npy"'),
            ("object.1.index", MEDIUM + '[[change]]\ntime = 9\nkey = "object.1.index"\nvalue.file = "n.npy"'),
        ):
            self.write("s.toml", SCENE + text)
            for name in ("n.npy", "soft.npy", "hard.npy", "../work/n.npy"):
                for command in ("run --steps 1 --field", "run --steps 1 --intensity", "run --steps 1 --probes", "import -o"):
                    self.refused(f"{command} {name} s.toml", name, setting)
        self.assertEqual((self.folder / "n.npy").read_bytes(), before)

    def test_a_file_that_an_override_hides(self) -> None:
        np.save(self.folder / "n.npy", np.full((4, 4), 1.5))
        self.call(f"{RENDER} s.toml -o floor.png")
        self.write("s.toml", SCENE + MEDIUM + 'index.file = "n.npy"\n[view]\npicture = "floor.png"')
        for command in ("run --steps 1 --field", "import -o"):
            self.refused(f"{command} n.npy s.toml --set object.1.index=2", "n.npy", "object.lens.index")
        self.refused(f"{RENDER} s.toml -o floor.png --set view.picture=other.png", "floor.png", "view.picture")
        self.write("s.toml", SCENE + MEDIUM + "index = -1")
        self.call("run --steps 1 --field n.npy s.toml --set object.1.index=2")

    def test_the_scene_itself(self) -> None:
        self.write("scene", SCENE)
        self.refused("run scene --steps 1 --field scene", "the scene comes from this file")
        self.call(f"{RENDER} s.toml -o 0.png")
        for name in ("0.png", "%d.png", "new/../%d.png"):
            self.refused(f"{RENDER} 0.png -o {name}", "0.png", "the scene comes from this file")

    def test_a_frame_that_is_read_through_a_link(self) -> None:
        self.call(f"{RENDER} s.toml -o 07.png")
        (self.folder / "floor.png").symlink_to("07.png")
        self.refused(f"{RENDER} s.toml --set view.picture=floor.png -o %02d.png", "07.png", "view.picture")
        self.call(f"{RENDER} s.toml --set view.picture=floor.png --duration 0.05 -o %03d.png")


class WarningsTest(ProgramTest):
    def warning(self, arguments: str) -> str:
        return self.call(f"run --backend cpu --steps 9 {arguments}")[1]

    def test_a_wav_whose_rate_cannot_be_right(self) -> None:
        for speed, true_rate in ((0.01, "0.133333 Hz"), (1, "13.3333 Hz"), (3e8, "4e+09 Hz")):
            self.assertIn(true_rate, self.warning(f"s.toml --set tank.speed={speed} --probes p.wav"))
        self.write("s.toml", SCENE + '[[change]]\ntime = 0.0005\nkey = "tank.speed"\nvalue = 300\n')
        self.assertIn("time step varies", self.warning("s.toml --set tank.speed=600 --probes p.wav"))

    def test_a_tilt_that_does_not_fit_periodic_edges(self) -> None:
        edges = 'edges = { left = "absorbing", right = "absorbing", top = "periodic", bottom = "periodic" }\n'
        self.write("s.toml", TANK + edges + '[[source]]\nshape = "line"\nfrom = [0.5, 0]\nto = [0.5, 3]\n')
        scene = "s.toml --set tank.resolution=120 --set source.1."
        for key, given, fitting in (
            ("steer", 13.5, "19.4712"),  # one wavelength in 3 m: asin(1/3)
            ("steer", -5, "0"),
            ("steer", -80, "-41.8103"),
            ("phase_ramp", 300, "360"),
        ):
            self.assertIn(f"{key} = {fitting}\n", self.warning(f"{scene}{key}={given}"))
            self.assertEqual(self.warning(f"{scene}{key}={fitting}"), "")


class LargeJobsTest(ProgramTest):
    def test_radio_gives_a_picture_of_one_crossing(self) -> None:
        self.write("s.toml", RADIO)
        self.assertIn("t = 4.71e-08 s", self.call(f"{RENDER} s.toml -o a.png")[1])
        self.call(f"{RENDER} s.toml --time {200**0.5 / 3e8} -o b.png")
        self.assertEqual(*((self.folder / name).read_bytes() for name in ("a.png", "b.png")))

    def test_a_long_job_tells_a_pipe_how_long(self) -> None:
        self.write("s.toml", RADIO)
        for command in ("run --time 2", f"{RENDER} --time 2 -o a.png", f"{RENDER} -o %d.png"):
            process = self.start(f"{command} s.toml")
            self.assertRegex(process.stderr.readline(), r"about \d+ h \d+ min left")
            process.terminate()
            self.assertEqual(process.wait(PATIENCE), -signal.SIGTERM)

    def test_recorded_changes_can_be_interrupted(self) -> None:
        # Hours of work, all within the first step.
        change = '[[change]]\ntime = 0\nkey = "tank.resolution"\nvalue = {}\norder = {}\n'
        self.write("s.toml", TANK + "".join(change.format(2000 + n % 2, n + 1) for n in range(50_000)))
        process = self.start("run s.toml --backend cpu --steps 1 --field u.npy")
        while self.contents() == ["s.toml"] and process.poll() is None:
            time.sleep(0.01)
        process.terminate()
        self.assertEqual(process.wait(PATIENCE), -signal.SIGTERM)

    def test_sources_share_a_sound(self) -> None:
        wavfile.write(self.folder / "a.wav", 8000, np.zeros(2_500_000, "f4"))
        source = '[[source]]\nposition = [1, 1]\nsignal = "file"\nfile = "a.wav"\nsample_rate = {}\n'
        self.write("s.toml", TANK + "".join(source.format(n) for n in range(200)))
        self.simulate("s.toml --steps 1 --threads 1", limits={resource.RLIMIT_AS: 500 << 20})
