"""`wavetank modes`: which shapes it lists, what it writes, and what it refuses. tests/physics has its accuracy."""

import json
from typing import Any

import numpy as np
from program import NO_OPENGL, ProgramTest

RING = """[tank]
size = [8, 6]
resolution = 64
[[object]]
shape = "circle"
center = [3, 3]
radius = 2.1
outline = true
thickness = 0.2
"""
FUNDAMENTAL = 2.40483 / (2 * np.pi * 2)


class Modes(ProgramTest):
    def modes(self, arguments: str) -> list[dict[str, Any]]:
        output, errors = self.call(f"modes {arguments}", env=NO_OPENGL)
        self.assertEqual(errors, "")
        return json.loads(output)["modes"]

    def test_a_box_has_the_textbooks_shapes_and_no_constant_mode(self) -> None:
        modes = self.modes("s.toml --count 3 --shapes m.npy --set tank.size=[4,4]")
        self.assertEqual([(mode["q"], mode["degeneracy"]) for mode in modes], [(None, 2), (None, 2), (None, 1)])
        shapes = np.load(self.folder / "m.npy")
        self.assertEqual((shapes.shape, shapes.dtype), ((3, 32, 32), np.float32))
        y, x = np.cos((np.indices((32, 32)) + 0.5) * np.pi / 32) / np.cos(np.pi / 64)
        for shape, exact in zip(shapes, (x, y, x * y)):
            self.assertEqual(shape.max(), 1)
            np.testing.assert_allclose(shape * shape[0, 0], exact, atol=1e-4)

    def test_a_ring_gives_the_drum_inside_it_whatever_the_edges(self) -> None:
        self.write("ring.toml", RING)
        for edges in ("free", "fixed", "periodic", "absorbing"):
            first = self.modes(f"ring.toml --count 1 --set tank.edges={edges}")[0]
            self.assertAlmostEqual(first["frequency"] / FUNDAMENTAL, 1, delta=2e-3)
            self.assertIsNone(first["q"])
        modes = self.modes("ring.toml --count 6 --outside")
        self.assertEqual({mode["region"] for mode in modes}, {1, 2})
        self.assertLess(modes[0]["frequency"], FUNDAMENTAL / 2)

    def test_ringing_finds_every_partner_of_what_eigenvectors_give(self) -> None:
        """A faint extra loss in one place makes it ring the tank."""
        self.write("t.toml", '[tank]\nsize = [4, 4]\nresolution = 32\nedges = "periodic"\ndamping = 0.02\n')
        self.write("r.toml", (self.folder / "t.toml").read_text() + '[[object]]\nshape = "circle"\ncenter = [1, 1]\n'
                   'radius = 1\nmaterial = "medium"\ndamping = 1e-6\n')
        exact, rung = (self.modes(f"{name}.toml --count 8") for name in "tr")
        for key, bound in (("frequency", 1e-5), ("q", 1e-3), ("degeneracy", 0)):
            np.testing.assert_allclose([mode[key] for mode in rung], [mode[key] for mode in exact], rtol=bound)
        self.assertAlmostEqual(exact[0]["q"], np.pi * exact[0]["frequency"] / 0.02, places=3)

    def test_open_water_has_none_and_says_so(self) -> None:
        for setting in ("tank.edges=absorbing", "tank.damping=100"):
            output, errors = self.call(f"modes s.toml --shapes m.npy --set {setting}")
            self.assertEqual(json.loads(output), {"modes": []})
            self.assertIn("nothing rings", errors)
            self.assertEqual(np.load(self.folder / "m.npy").shape, (0, 24, 32))

    def test_refusals(self) -> None:
        self.write("solid.toml", '[[object]]\nshape = "circle"\ncenter = [5, 5]\nradius = 9\n')
        self.refused("modes solid.toml --shapes m.npy", "walls fill the tank")
        self.refused("modes s.toml --count 0", "--count", "200")
        self.refused("modes s.toml --near -1", "--near")
        self.refused("modes s.toml --near 2kHz --shapes m.npy", "2000 Hz", "tank.resolution")
        self.refused("modes s.toml --shapes m.csv", "m.csv", ".npy")
        self.refused("modes s.toml --shapes no/m.npy", "no/m.npy")
