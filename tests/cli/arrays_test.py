"""Lines and rings of probes in the outputs of `run`, and playing those back."""

import wave

import numpy as np
from program import ProgramTest

RING = """tank = {size = [8, 8], resolution = 64, edges = "absorbing", courant = 0.5}
probe = [{name = "ring", shape = "ring", center = [4, 4], radius = 3.5, count = 48}, {name = "ear", position = [3, 5]}]
"""
DROP = "poke = [{position = [3, 5], radius = 0.5}]\n"


class ArraysTest(ProgramTest):
    def test_each_point_has_a_column_or_a_channel(self) -> None:
        self.write("ring.toml", RING + DROP)
        for name in ("p.csv", "p.npy", "p.wav"):
            self.simulate(f"ring.toml --time 6 --probes {name}")
        heading = (self.folder / "p.csv").read_text(encoding="utf-8").splitlines()[0]
        self.assertEqual(heading.split(","), ["time", *(f"ring.{n}" for n in range(1, 49)), "ear"])
        rows = np.load(self.folder / "p.npy")
        distances = np.abs(4 + 4j + 3.5 * np.exp(2j * np.pi * np.arange(48) / 48) - (3 + 5j))
        delays = rows[rows[:, 1:49].argmax(axis=0), 0] - distances
        self.assertLess(np.ptp(delays), 0.1)
        with wave.open(str(self.folder / "p.wav")) as sound:
            self.assertEqual(sound.getnchannels(), 49)

    def test_a_table_plays_back_to_where_its_wave_began(self) -> None:
        self.write("ring.toml", RING + DROP)
        self.simulate("ring.toml --time 10 --probes heard.csv")
        self.write("calm.toml", RING)
        plays = "calm.toml --set probe.ring.file=heard.csv --set probe.ring.play_at=1 --time 14"
        self.simulate(plays + " --probes p.npy")
        rows = np.load(self.folder / "p.npy")
        self.assertEqual(rows[rows[:, -1].argmax(), 0], 11)
        self.refused(f"run {plays} --probes heard.csv", "probe.ring.file")
        self.refused(f"run {plays} --set probe.ring.count=50", "heard.csv:1", "ring.49")
