"""The parameter sweep of docs/library.md, and runs side by side."""

import os
import re
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from consumer import PROGRAM, ROOT, ConsumerTest


class SweepTest(ConsumerTest):
    def test_sweep_finds_the_fringes_where_theory_has_them(self) -> None:
        environment = {"PATH": f"{PROGRAM.parent}{os.pathsep}{os.environ['PATH']}", "HOME": str(self.folder)}
        self.call(ROOT / "examples/sweep/sweep.sh", env=environment)
        printed = self.call(sys.executable, "-X", "utf8", ROOT / "examples/sweep/fringes.py")
        spacing, angle = np.array(re.findall(r"(.+) m: (.+?)°", printed), float).T
        np.testing.assert_array_equal(spacing, [1.5, 2, 2.5, 3, 3.5])
        # A cell at the right edge is 0.15°, and the angle is printed to 0.1°.
        np.testing.assert_allclose(angle, np.degrees(np.arcsin(0.25 / spacing)), atol=0.3)

    def test_page_shows_the_examples_as_they_are(self) -> None:
        page = (ROOT / "docs/library.md").read_text(encoding="utf-8")
        for name in ("embed/main.cpp", "sweep/sweep.sh", "sweep/fringes.py"):
            self.assertIn((ROOT / "examples" / name).read_text(encoding="utf-8"), page)

    def test_runs_side_by_side_write_what_they_write_alone(self) -> None:
        def run(name: str, number: int) -> None:
            self.call(
                PROGRAM,
                *f"run two-sources --steps 300 --set tank.resolution=96 --set tank.speed={2 + number}".split(),
                *f"--backend {('cpu', 'gl')[number % 2]} --field {name}{number}.npy".split(),
                *f"--probes {name}{number}.csv --intensity {name}-shared.npy".split(),
                env={"XDG_CONFIG_HOME": str(self.folder / "config" / name)},
            )

        intensities = set()
        for number in range(4):
            run("alone", number)
            intensities.add((self.folder / "alone-shared.npy").read_bytes())
        self.assertEqual(len(intensities), 4)
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(run, ["together"] * 4, range(4)))

        names = [f"{number}.{kind}" for number in range(4) for kind in ("npy", "csv")]
        for name in names:
            self.assertEqual((self.folder / f"together{name}").read_bytes(), (self.folder / f"alone{name}").read_bytes())
        # Where they name the same file, one of them wins it whole.
        self.assertIn((self.folder / "together-shared.npy").read_bytes(), intensities)
        self.assertEqual(list(self.folder.rglob(".*")), [])
