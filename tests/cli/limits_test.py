"""Each limit is refused by name, with too little memory to have tried."""

import os
import resource

from program import TANK, ProgramTest

RUN = "run s.toml --backend cpu --threads 1 --steps 1"
MEMORY = {resource.RLIMIT_AS: 600 << 20}


class LimitsTest(ProgramTest):
    def test_grid(self) -> None:
        for cells in (7, 16385):
            self.refused(f"{RUN} --set tank.resolution={cells}", "8 to 16384", limits=MEMORY)
        self.refused(f"{RUN} --set tank.size=[1,1000]", "16384", limits=MEMORY)
        self.refused(f"{RUN} --set tank.resolution=16384", "16384 × 12288", "MiB", "tank.resolution", limits=MEMORY)

    def test_text(self) -> None:
        os.truncate(self.folder / "s.toml", (64 << 20) + 1)
        self.refused(RUN, "s.toml", "64 MiB", limits=MEMORY)

    def test_items(self) -> None:
        for table, keys, limit in (
            ("object", 'shape = "circle"\ncenter = [1, 1]\nradius = 1', 10_000),
            ("source", "position = [1, 1]", 10_000),
            ("probe", "position = [1, 1]", 1000),
            ("poke", "position = [1, 1]", 1_000_000),
            ("change", 'time = 1\nkey = "tank.speed"\nvalue = 1', 1_000_000),
        ):
            with self.subTest(table):
                self.write("s.toml", TANK + f"[[{table}]]\n{keys}\n" * (limit + 1))
                self.refused(RUN, table, f"the limit is {limit}", limits=MEMORY)

    def test_picture(self) -> None:
        self.refused("render s.toml --size 16385x8 -o a.png", "16384", limits=MEMORY)

    def test_index(self) -> None:
        for index in ("0.24", "10.1", '"0.1 + 0 * x"'):
            medium = f'[[object]]\nshape = "circle"\ncenter = [1, 1]\nradius = 1\nmaterial = "medium"\nindex = {index}\n'
            self.write("s.toml", TANK + medium)
            self.refused(RUN, "0.25", "10", limits=MEMORY)
