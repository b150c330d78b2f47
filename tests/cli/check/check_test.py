"""`check` passes on a sound machine, and fails on a copy of the program whose shaders have been broken."""

import json
import re
import subprocess
from collections.abc import Callable
from pathlib import Path

from cli.program import NO_OPENGL, OPENGL_3_3, PATIENCE, PROGRAM, ProgramTest

SHADERS = Path(__file__).parents[3] / "shaders"


def with_broken_shader(program: bytes, name: str, damage: Callable[[str], str]) -> bytes:
    """The program holds each shader's text. Its comments make room for the damage."""
    source = (SHADERS / name).read_bytes()
    broken = damage(source.decode())
    assert program.count(source) == 1 and broken != source.decode(), name
    return program.replace(source, re.sub("//.*", "", broken).encode().ljust(len(source))[: len(source)])


class CheckTest(ProgramTest):
    def test_it_passes_and_has_used_every_kernel(self) -> None:
        report = json.loads(self.call("check --json", env={"WAVETANK_GL_DEBUG": "1", "MESA_SHADER_DUMP_PATH": "."})[0])
        self.assertIs(report["ok"], True)
        self.assertTrue(report["renderer"])
        names = [check["name"] for check in report["checks"] if check["ok"]]
        for name in ("membrane: closed form", "water: walls and media", "view: mesh", "view: water"):
            self.assertIn(name, names)
        rates = report["rates"]
        single = rates["gl_single"]
        self.assertAlmostEqual(single["bandwidth_share"], 12 * single["cells_per_second"] / rates["bandwidth"])

        if compiled := "".join(dump.read_text() for dump in self.folder.glob("*.glsl")):  # only Mesa writes these
            unused = [kernel.name for kernel in SHADERS.glob("sim/*.comp")
                      if kernel.read_text().partition("void main()")[2].partition("#include")[0] not in compiled]
            self.assertEqual(unused, [])

    def test_it_names_what_a_broken_shader_has_spoilt(self) -> None:
        program = Path(PROGRAM).read_bytes()
        program = with_broken_shader(program, "sim/advance.glsl", lambda text: text.replace("4.0 * u", "4.0001 * u"))
        program = with_broken_shader(program, "view/cubes.vert", lambda text: re.sub(r"}\s*$", "gl_Position.x *= -1.0;}", text))
        copy = self.tools / "wavetank"
        copy.write_bytes(program)
        copy.chmod(0o755)
        result = subprocess.run([copy, "check"], env=self.environment, capture_output=True, text=True, timeout=PATIENCE)
        self.assertEqual(result.returncode, 1, result.stderr)
        for line in ("FAIL +membrane: open tank +gl differs from cpu", "FAIL +view: cubes", "ok +view: flat", "checks failed"):
            self.assertRegex(result.stdout, line)

    def test_with_opengl_3_3_it_checks_the_views(self) -> None:
        report = self.call("check", env=OPENGL_3_3)[0]
        for line in ("ok +view: water", "needs OpenGL 4.3, so it was not checked", "checks passed"):
            self.assertRegex(report, line)

    def test_without_opengl_it_says_what_to_install(self) -> None:
        report = json.loads(self.call("check --json", status=1, env=NO_OPENGL)[0])
        self.assertIs(report["ok"], False)
        (failed,) = [check for check in report["checks"] if not check["ok"]]
        self.assertIn("Install the driver", failed["detail"])
