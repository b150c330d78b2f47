"""A wrong call, a wrong input or a missing ability gets its exit status and a message that names the mend."""

import os

import numpy as np
from program import NO_OPENGL, OPENGL_3_3, TANK, ProgramTest

RUN = "run s.toml --backend cpu --steps 1"


class WrongCallTest(ProgramTest):
    def test_wrong_words(self) -> None:
        self.refused("rendre s.toml -o a.png", '"rendre"', '"render"')
        self.refused("--backend cpu run s.toml --steps 1", "run must come first")
        self.refused("run --steps 1", "SCENE", "wavetank run --help")
        self.refused("run s.toml", "--steps N or --time T")
        self.refused("run s.toml --step 3", "--step;", "--steps?")
        self.refused("run my scene.toml --steps 1", '"scene.toml"', "quotes")
        self.refused(f"{RUN} --time 1", "--steps", "--time")
        self.refused(f"{RUN} --average-from 1", "--intensity")
        self.refused("render s.toml", "--output")

    def test_wrong_values(self) -> None:
        for option, mend in (
            ("--steps -1", "0 or more"),
            ("--steps 1.5", "whole number"),
            ("--time 1,5", "1.5"),
            ("--time nan", "a number"),
            ("--threads 0", "from 1 to"),
            ("--backend cuda", "auto, gl or cpu"),
            ("--set tank.resolution=16385", "from 8 to 16384"),
        ):
            self.refused(f"run s.toml {option}", option.split()[0], mend)
        for option, mend in (
            ("--size 800", "1280x720"),
            ("--size 16385x10", "16384"),
            ("--size 0x10", "from 1 to"),
            ("--view top", "mesh, cubes"),
            ("--fps 0", "from 1 to"),
            ("--duration 0.001", "less than one frame"),
        ):
            self.refused(f"render s.toml -o a.mp4 {option}", option.split()[0], mend)

    def test_requests_with_no_answer(self) -> None:
        self.refused(f"{RUN} --intensity i.npy --average-from 5", "--average-from", "ends at 0.075 s")
        self.refused("run s.toml --backend cpu --time 1e15", "steps", "limit")
        self.write("s.toml", TANK)
        self.refused(f"{RUN} --probes p.csv", "[[probe]]")


class WrongInputTest(ProgramTest):
    def test_missing_scene(self) -> None:
        self.refused("run duble-slit --steps 1", '"double-slit"', "wavetank scenes")
        self.refused("run pond.toml --steps 1", "pond.toml", "write just pond")
        self.refused("run none.toml --steps 1", "none.toml", "no such file")
        self.refused("run . --steps 1", "folder")

    def test_every_command_gives_the_file_and_line(self) -> None:
        self.write("sub/bad.toml", "[tank]\n\nsped = 2\n")
        for command in ("run sub/bad.toml --steps 1", "render sub/bad.toml -o a.png", "sub/bad.toml"):
            self.refused(command, "sub/bad.toml:3: ", '"speed"')

    def test_formula_that_goes_wrong_somewhere_is_refused_with_the_place(self) -> None:
        self.write("s.toml", TANK + '[initial]\ndisplacement = "sqrt(3.9 - x)"\n')
        self.refused(RUN, "s.toml:5: ", "displacement", "NaN", "x = 3.9375")
        medium = '[[object]]\nshape = "circle"\ncenter = [2, 2]\nradius = 1\nmaterial = "medium"\n'
        for formula, fault in (("1 + sqrt(2 - x)", "NaN"), ("10*x", "from 0.25 to 10")):
            self.write("s.toml", f'{TANK}{medium}index = "{formula}"\n')
            self.refused(RUN, "s.toml:9: ", "index", fault, "x = ")

    def test_bad_array(self) -> None:
        self.write("s.toml", TANK + '[initial]\nvelocity = { file = "v.npy" }\n')
        self.refused(RUN, "s.toml:5: ", "v.npy", "no such file")
        for array, fault in ((np.zeros((4, 4), complex), "float32"), (np.full((4, 4), np.nan), "column 1 has no data")):
            np.save(self.folder / "v.npy", array)
            self.refused(RUN, "s.toml:5: ", "v.npy", fault)
        os.truncate(self.folder / "v.npy", 150)
        self.refused(RUN, "s.toml:5: ", "v.npy")


class MachineTest(ProgramTest):
    def test_grid_that_does_not_fit_a_storage_block(self) -> None:
        software = {"LIBGL_ALWAYS_SOFTWARE": "1"}
        if "up to 128 MiB" not in self.call("info", env=software)[0]:
            self.skipTest("this device has larger blocks")
        command = "run s.toml --steps 1 --backend gl --set tank.resolution=8000"
        self.refused(command, "8000 × 6000", "128 MiB", "--backend cpu", env=software)

    def test_without_opengl(self) -> None:
        self.refused("run s.toml --steps 1 --backend gl", "OpenGL", "--backend cpu", status=1, env=NO_OPENGL)
        self.refused("render s.toml -o a.png", "OpenGL 3.3", "apt install", status=1, env=NO_OPENGL)

    def test_gl_back_end_on_opengl_3_3(self) -> None:
        for command in ("run s.toml --steps 1", "render s.toml -o a.png"):
            self.refused(f"{command} --backend gl", "OpenGL 4.3", "--backend cpu", status=1, env=OPENGL_3_3)

    def test_window_without_a_display_shows_the_render_command(self) -> None:
        self.refused("s.toml", "display", "wavetank render s.toml", status=1)
