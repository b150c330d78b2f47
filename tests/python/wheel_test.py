"""What a wheel holds, installed from this build and then moved."""

import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SCRIPT = """
def loaded():
    return {line.split(None, 5)[-1].strip() for line in open("/proc/self/maps") if ".so" in line}

import numpy
before = loaded()
import wavetank
wavetank.RippleTank({"object": [{"shape": "text", "text": "A", "center": [5, 5]}]}).step()
print(*loaded() - before, sep="\\n")
"""


@unittest.skipUnless(sys.platform == "linux", "only there does a wheel take the system's libraries")
class WheelTest(unittest.TestCase):
    def test_it_loads_only_its_own_libraries_and_by_names_of_their_own(self) -> None:
        folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="a user "))).resolve()
        shutil.copytree(ROOT / "python/wavetank", folder / "first/wavetank")
        install = ["--install", os.environ["WAVETANK_BUILD_DIR"], "--component", "wheel", "--prefix", folder / "first"]
        subprocess.run([os.environ["CMAKE"], *install], capture_output=True, check=True)
        site = (folder / "first").rename(folder / "moved")
        printed = subprocess.check_output([sys.executable, "-c", SCRIPT], env={"PYTHONPATH": site}, cwd=folder, text=True)
        paths = [Path(line) for line in printed.splitlines()]
        self.assertIn(site / "wavetank", [path.parent for path in paths])
        for path in paths:
            if path.name.startswith("lib"):
                self.assertRegex(path.name, r"^lib(c|m|dl|rt|pthread|gcc_s|stdc\+\+|z)\.so")
                self.assertNotIn(site, path.parents)
