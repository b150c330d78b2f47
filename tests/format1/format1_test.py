"""A scene of format 1 must give the same result in every release. Never edit the scene or its screenshot.

Remake the result only to correct it, in a commit that shows the new one nearer to a finer grid's.
"""

import shutil
from pathlib import Path

import numpy as np

from cli.program import ProgramTest

FROZEN = Path(__file__).parent
OUTPUTS = "--time 6 --field u.npy --probes p.npy --screens s.npy"


class Format1(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        shutil.copytree(FROZEN, self.folder / "old")

    def check(self, scene: str, backend: str) -> None:
        self.call(f"run {scene} --backend {backend} {OUTPUTS}")
        for name, frozen in np.load(FROZEN / "result.npz").items():
            # Back ends and instruction sets round differently.
            scale = np.abs(frozen).max(axis=None if name == "u" else 0)
            error = np.abs(np.load(self.folder / f"{name}.npy") - frozen) / np.maximum(scale, 1e-30)
            self.assertLess(error.max(), 1e-3, name)

    def test_gives_the_frozen_result(self) -> None:
        for backend in ("cpu", "gl"):
            with self.subTest(backend):
                self.check("old/scene.toml", backend)

    def test_gives_it_from_a_screenshot_of_the_first_release(self) -> None:
        # It carries the scene as that release wrote it, with files in a folder that is gone.
        self.check("old/screenshot.png", "cpu")

    def test_gives_it_after_saving_again(self) -> None:
        (self.folder / "new").mkdir()
        self.call("import old/scene.toml -o new/saved.toml")
        shutil.rmtree(self.folder / "old")
        self.check("new/saved.toml", "cpu")
        self.call("render new/saved.toml --size 64x48 --overlays -o picture.png")
