"""A test case that runs the program as a user would, in an empty folder of its own."""

import json
import os
import resource
import shlex
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

PROGRAM = os.path.abspath(os.environ["WAVETANK"])
PATIENCE = 300  # seconds; only a hang takes this long

# 32 by 24 cells of 0.125 m, and steps of 0.075 s.
TANK = "[tank]\nsize = [4, 3]\nresolution = 32\n"
SCENE = TANK + '[[poke]]\nposition = [1, 2]\nradius = 0.3\n[[probe]]\nname = "near"\nposition = [1.3, 1.9]\n'

NO_OPENGL = {"__EGL_VENDOR_LIBRARY_FILENAMES": "no-such-driver.json"}
OPENGL_3_3 = {"MESA_GL_VERSION_OVERRIDE": "3.3", "LIBGL_ALWAYS_SOFTWARE": "1"}


def ffmpeg_without(pattern: str, folder: Path) -> dict[str, str]:
    """The environment for an ffmpeg that refuses any call which matches a shell pattern."""
    script = folder / "ffmpeg"
    refusal = f'case "$*" in {pattern}) echo Unknown encoder >&2; exit 1;; esac'
    script.write_text(f'#!/bin/sh\n{refusal}\nexec {shutil.which("ffmpeg")} "$@"\n')
    script.chmod(0o755)
    return {"PATH": str(folder)}


class ProgramTest(unittest.TestCase):
    """Commands are written as in a shell. The folder starts with SCENE in s.toml."""

    def setUp(self) -> None:
        root = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.folder = root / "work"
        self.tools = root / "tools"
        self.folder.mkdir()
        self.tools.mkdir()
        self.environment = {key: value for key, value in os.environ.items() if not key.endswith("DISPLAY")}
        self.environment["XDG_CONFIG_HOME"] = str(root / "config")
        self.write("s.toml", SCENE)

    def write(self, name: str, text: str) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    def contents(self) -> list[str]:
        """Everything in the folder, hidden or not."""
        return sorted(str(path.relative_to(self.folder)) for path in self.folder.rglob("*"))

    def start(
        self, command: str, env: dict[str, str] | None = None, limits: dict[int, int] | None = None, **options: Any
    ) -> "subprocess.Popen[str]":
        if resource.RLIMIT_AS in (limits or {}) and "ASAN_OPTIONS" in os.environ:
            self.skipTest("AddressSanitizer cannot start under a memory cap")

        def apply_limits() -> None:
            for kind, limit in (limits or {}).items():
                resource.setrlimit(kind, (limit, limit))

        usual = dict(stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.PIPE, preexec_fn=apply_limits)
        process = subprocess.Popen(
            [PROGRAM, *shlex.split(command)],
            cwd=self.folder,
            env=self.environment | (env or {}),
            encoding="utf-8",
            **(usual | options),
        )
        self.enterContext(process)
        self.addCleanup(process.kill)
        return process

    def call(self, command: str, status: int = 0, **options: Any) -> tuple[str, str]:
        """Checks the exit status, and returns standard output and standard error."""
        process = self.start(command, **options)
        output, errors = process.communicate(timeout=PATIENCE)
        self.assertEqual(process.returncode, status, f"{command}\n{errors}")
        return output, errors

    def simulate(self, arguments: str, backend: str = "cpu", **options: Any) -> dict[str, Any]:
        """The summary of a `run` that has nothing to complain of."""
        output, errors = self.call(f"run --backend {backend} {arguments}", **options)
        self.assertEqual(errors, "")
        return json.loads(output)

    def refused(self, command: str, *parts: str, status: int = 2, **options: Any) -> None:
        """Checks that the command fails with a message that has these parts, and leaves no file behind."""
        before = self.contents()
        output, errors = self.call(command, status, **options)
        self.assertFalse(output)
        self.assertRegex(errors, "(?m)^wavetank: ")
        for part in parts:
            self.assertIn(part, errors)
        self.assertEqual(self.contents(), before)
