"""The installed tree, after it has been moved."""

import configparser
import gzip
import os
import re
import unittest

from consumer import CMAKE, ROOT, ConsumerTest

BUILD = os.environ["WAVETANK_BUILD_DIR"]


class InstallTest(ConsumerTest):
    def setUp(self) -> None:
        super().setUp()
        # By component, which leaves alone the install_manifest.txt of a real installation.
        for component in ("program", "library"):
            self.call(CMAKE, "--install", BUILD, "--component", component, "--prefix", self.folder / "first")
        self.prefix = (self.folder / "first").rename(self.folder / "moved")
        self.program = self.prefix / "bin/wavetank"

    def test_example_builds_and_runs_with_find_package(self) -> None:
        for path in self.prefix.rglob("*.cmake"):
            for place in (ROOT, BUILD, self.folder):
                self.assertNotIn(f"{place}/", path.read_text(encoding="utf-8"), path)
        self.check_example(f"-DCMAKE_PREFIX_PATH={self.prefix}")

    @unittest.skipUnless(os.environ.get("CMAKE_GENERATOR") == "Ninja", "asks Ninja what it would run")
    def test_building_only_the_program_makes_the_installed_library_too(self) -> None:
        commands = self.call(CMAKE, "--build", BUILD, "--target", "wavetank", "--", "-t", "commands")
        self.assertTrue("/libwavetank.a " in commands)

    def test_program_renders(self) -> None:
        self.call(self.program, *"render pond --view flat --size 64x48 --time 0.5 -o a.png".split())
        self.assertEqual((self.folder / "a.png").read_bytes()[1:4], b"PNG")

    def test_desktop_entry_names_what_is_installed(self) -> None:
        file = configparser.ConfigParser(interpolation=None)
        file.read(self.prefix / "share/applications/wavetank.desktop")
        entry = file["Desktop Entry"]
        self.assertEqual(entry["Exec"].split()[0], self.program.name)
        icons = self.prefix.glob(f"share/icons/hicolor/*/apps/{entry['Icon']}.*")
        self.assertEqual({icon.suffix for icon in icons}, {".png", ".svg"})

    def test_man_page_has_every_command_and_only_real_options(self) -> None:
        page = gzip.decompress((self.prefix / "share/man/man1/wavetank.1.gz").read_bytes()).decode().replace("\\-", "-")
        overview = self.call(self.program, "--help")
        commands = re.findall(r"(?m)^  ([a-z]+) ", overview)
        self.assertCountEqual(re.findall(r"(?m)^\.TP\n\.B ([a-z]+)$", page), commands)
        helps = overview + "".join(self.call(self.program, command, "--help") for command in commands)
        self.assertLessEqual(set(re.findall(r"--[a-z-]+", page)), set(re.findall(r"--[a-z-]+", helps)))

    def test_notices_name_every_dependency(self) -> None:
        notices = (self.prefix / "share/doc/wavetank/THIRD-PARTY-NOTICES.txt").read_text(encoding="utf-8")
        table = (ROOT / "third_party/README.md").read_text(encoding="utf-8")
        rows = re.findall(r"(?m)^\| (.+?) \| (.+?) \|", table)[1:]
        self.assertGreater(len(rows), 10)
        for names, use in rows:
            for name in names.split(", ") if use != "tests only" else ():
                self.assertIn(f"=\n{name} (", notices)
