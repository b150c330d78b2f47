"""`scenes`, `info`, help, built-in scenes and the progress bar."""

import json
import os
import pty
import re
from pathlib import Path

from program import NO_OPENGL, SCENE, ProgramTest

ROOT = Path(__file__).resolve().parents[2]


class CommandsTest(ProgramTest):
    def test_scenes_lists_every_built_in_scene_with_its_title(self) -> None:
        titles = dict(line.split(None, 1) for line in self.call("scenes")[0].splitlines())
        self.assertEqual(set(titles), {path.stem for path in ROOT.glob("scenes/*.toml")})

    def test_built_in_scenes_run_from_any_folder_without_a_warning(self) -> None:
        for line in self.call("scenes")[0].splitlines():
            with self.subTest(line):
                self.assertEqual(self.simulate(f"{line.split()[0]} --steps 2")["steps"], 2)

    def test_a_file_wins_over_a_built_in_scene_and_a_folder_does_not(self) -> None:
        self.write("pond", SCENE)
        self.write("drum/notes.txt", "")
        self.assertEqual(self.simulate("pond --steps 0")["grid"], [32, 24])
        self.assertNotEqual(self.simulate("drum --steps 0")["grid"], [32, 24])

    def test_a_scene_may_be_named_like_a_command(self) -> None:
        self.write("info", SCENE)
        self.assertEqual(self.simulate("info --steps 0")["grid"], [32, 24])

    def test_help_as_a_word(self) -> None:
        self.assertEqual(self.call("help"), self.call("--help"))

    def test_info(self) -> None:
        facts = self.call("info")[0]
        for pattern in (r"wavetank +\d+\.\d+", r"OpenGL version +\d", r"SIMD target +\w", r"ffmpeg +\S*\d", "pixels"):
            self.assertRegex(facts, pattern)

    def test_info_says_what_is_missing(self) -> None:
        facts = self.call("info", env=NO_OPENGL | {"PATH": str(self.tools)})[0]
        for pattern in ("OpenGL renderer +none", "auto back end +cpu", "ffmpeg +not found"):
            self.assertRegex(facts, pattern)

    def test_the_reference_page_has_every_option_in_the_help(self) -> None:
        page = (ROOT / "docs/command-line.md").read_text(encoding="utf-8")
        for command in ("", "run", "modes", "render", "bench", "check"):
            options = re.findall(r"--[a-z-]+", self.call(f"{command} --help")[0])
            self.assertGreater(len(options), 1)
            self.assertEqual([option for option in options if option not in page], [], command)

    def test_progress_is_shown_on_a_terminal_only(self) -> None:
        run = "run s.toml --steps 100 --backend cpu"
        render = "render s.toml --view flat --size 8x8 --duration 0.05 -o %d.png"
        for command, label in ((run, "simulating"), (render, "rendering")):
            self.assertEqual(self.call(command)[1], "")
            screen, terminal = pty.openpty()
            self.addCleanup(os.close, screen)
            self.addCleanup(os.close, terminal)
            output = self.call(command, stderr=terminal)[0]
            os.write(terminal, b"end\n")
            shown = b""
            while b"end\r\n" not in shown:
                shown += os.read(screen, 4096)
            self.assertRegex(shown.decode(), label + r" \[[#-]+\] +\d+ %")
            self.assertIn(b"\r\x1b[Kend", shown)
            if command == run:
                self.assertEqual(json.loads(output)["steps"], 100)
