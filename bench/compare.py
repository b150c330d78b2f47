#!/usr/bin/python3
"""Sets wavetank's CPU solver beside a plain OpenMP loop and Meep, and shows how its time and memory grow.

    bench/compare.py [speed] [scenes] [meep] [contention] [memory] [scaling] [startup]      (default: all)

It needs NumPy, g++, GNU time and a built wavetank (build/wavetank, or $WAVETANK). Run it on an idle machine.
"""

import ctypes
import json
import math
import os
import statistics
import subprocess
import sys
import tempfile
import time
import tomllib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

HERE = Path(__file__).resolve().parent
WAVETANK = os.environ.get("WAVETANK", str(HERE.parent / "build/wavetank"))
ROUNDS = 7
STEPS = {1024: 4096, 4096: 128}
SCENE_STEPS = 2000
SCENE_ROUNDS = 3

MEEP = """
import sys, time, meep as mp
side, steps = map(int, sys.argv[1:])
mp.verbosity(0)
source = mp.Source(mp.ContinuousSource(frequency=0.05), mp.Ez, mp.Vector3())
simulation = mp.Simulation(cell_size=mp.Vector3(side, side), resolution=1, sources=[source])
simulation.init_sim()
simulation.fields.step()
start = time.perf_counter()
for _ in range(steps):
    simulation.fields.step()
print(time.perf_counter() - start)
"""


@dataclass
class Run:
    stepping: float  # seconds
    total: float
    memory: int  # the peak, in bytes
    cells: int  # of the tank, without its absorbing layers


def wavetank(scene: object, steps: int, *options: object) -> Run:
    # GNU time, because a child of this script would count the script's own memory as its peak.
    command = ["time", "--format=%M", WAVETANK, "run", scene, "--steps", steps, "--backend", "cpu", *options]
    start = time.perf_counter()
    done = subprocess.run([str(word) for word in command], check=True, capture_output=True)
    total, summary = time.perf_counter() - start, json.loads(done.stdout)
    return Run(summary["seconds"], total, int(done.stderr.split()[-1]) * 1024, math.prod(summary["grid"]))


def pixel_reader(x: int, y: int) -> Callable[[], int]:
    """Reads one pixel of the X display, cheaply enough not to slow down what it watches."""
    xlib = ctypes.CDLL("libX11.so.6")
    for function in (xlib.XOpenDisplay, xlib.XDefaultRootWindow, xlib.XGetImage):
        function.restype = ctypes.c_void_p
    display = ctypes.c_void_p(xlib.XOpenDisplay(None))
    root = ctypes.c_void_p(xlib.XDefaultRootWindow(display))

    def read() -> int:
        image = ctypes.c_void_p(xlib.XGetImage(display, root, x, y, 1, 1, ctypes.c_ulong(0xFFFFFF), 2))
        value = xlib.XGetPixel(image, 0, 0)
        xlib.XDestroyImage(image)
        return value

    return read


class Bench:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.empty = self.write("empty.toml", "")
        self.pond = self.write("pond.toml", "[tank]\nwave = 'water'\ndepth = 0.3\n[[poke]]\nposition = [5, 5]\n")
        self.loop = folder / "openmp_loop"
        flags = ["-std=c++20", "-O3", "-march=native", "-fopenmp"]
        subprocess.run(["g++", *flags, HERE / "openmp_loop.cpp", "-o", self.loop], check=True)

    def write(self, name: str, text: str) -> Path:
        (self.folder / name).write_text(text)
        return self.folder / name

    def from_random_field(self, side: int) -> list[str]:
        array = self.folder / f"{side}.npy"
        if not array.exists():
            field = np.random.default_rng(side).uniform(-1, 1, (side, side)).astype(np.float32)
            np.save(array, field)
            field.tofile(array.with_suffix(".raw"))
        settings = [f"tank.resolution={side}", f"initial.displacement={{file='{array}'}}", "initial.start=classic"]
        return [word for setting in settings for word in ("--set", setting)]

    def openmp(self, side: int, steps: int, *output: Path) -> float:
        self.from_random_field(side)
        command = [self.loop, str(side), str(steps), self.folder / f"{side}.raw", *output]
        return float(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)

    def ours(self, scene: object, side: int, *options: object) -> float:
        return wavetank(scene, STEPS[side], *self.from_random_field(side), *options).stepping

    def check_loop(self) -> None:
        self.openmp(256, 100, self.folder / "loop.raw")
        wavetank(self.empty, 100, *self.from_random_field(256), "--field", self.folder / "ours.npy")
        ours = np.load(self.folder / "ours.npy").ravel()
        difference = np.abs(np.fromfile(self.folder / "loop.raw", np.float32) - ours).max() / np.abs(ours).max()
        if not difference < 1e-4:
            sys.exit(f"the OpenMP loop differs from wavetank by {difference:.1e} of the peak")
        print(f"The OpenMP loop agrees with wavetank to {difference:.0e} of the peak.")

    def race(self, side: int, entrants: dict[str, Callable[[], float]]) -> None:
        """They take turns. Each ratio is the median of the rounds' own, over the first entrant."""
        rounds = [[run() for run in entrants.values()] for _ in range(ROUNDS)]
        for n, name in enumerate(entrants):
            rate = side * side * STEPS[side] / statistics.median(times[n] for times in rounds)
            ratio = statistics.median(times[0] / times[n] for times in rounds)
            print(f"  {side} x {side}  {name:<38}{rate / 1e9:6.2f} Gcells/s {ratio:6.2f} x")

    def speed(self) -> None:
        self.check_loop()
        probes = ["--probes", self.folder / "probes.npy"]
        intensity = ["--intensity", self.folder / "intensity.npy"]
        for side in STEPS:
            entrants = {
                "OpenMP loop, open water": lambda: self.openmp(side, STEPS[side]),
                "wavetank, open water": lambda: self.ours(self.empty, side),
                "wavetank, busy scene": lambda: self.ours("busy", side, *probes),
                "wavetank, busy scene with intensity": lambda: self.ours("busy", side, *probes, *intensity),
            }
            if side == 1024:
                entrants["wavetank, real water"] = lambda: self.water(side, "tank.surface_tension=0", "tank.viscosity=0")
                entrants["wavetank, real water with tension"] = lambda: self.water(side)
            self.race(side, entrants)

    def water(self, side: int, *settings: str) -> float:
        settings = (f"tank.resolution={side}", *settings)
        share = 4  # of the steps, since each takes longer
        return share * wavetank(self.pond, STEPS[side] // share, *[f"--set={setting}" for setting in settings]).stepping

    def scenes(self) -> None:
        """Each built-in scene but those of real water takes turns with the loop, on a square of about as many cells."""
        ratios = {}
        for path in sorted((HERE.parent / "scenes").glob("*.toml")):
            if tomllib.loads(path.read_text()).get("tank", {}).get("wave") == "water":
                continue
            ours, loop = [], []
            for _ in range(SCENE_ROUNDS):
                run = wavetank(path.stem, SCENE_STEPS)
                side = 16 * round(math.sqrt(run.cells) / 16)
                ours.append(run.cells * SCENE_STEPS / run.stepping)
                loop.append(side * side * SCENE_STEPS / self.openmp(side, SCENE_STEPS))
            ratios[path.stem] = max(ours) / max(loop)
            print(f"  {path.stem:<24}{max(ours) / 1e9:6.2f} Gcells/s {ratios[path.stem]:6.2f} x", flush=True)
        slowest = min(ratios, key=ratios.__getitem__)
        print(f"Over the OpenMP loop, the median of {len(ratios)} scenes is {statistics.median(ratios.values()):.2f} x,")
        print(f"and the slowest is {slowest}, at {ratios[slowest]:.2f} x.")

    def meep(self) -> None:
        if subprocess.run([sys.executable, "-c", "import meep"], capture_output=True).returncode != 0:
            print("Meep is not installed (Debian's python3-meep).")
            return
        print("Meep steps three float64 fields of Maxwell's equations on one thread, from one source, so it does more")
        print("work for each cell than a scalar float32 solver. wavetank gets one thread too.")

        def meep_seconds(side: int) -> float:
            steps = STEPS[side] // 32
            output = subprocess.run([sys.executable, "-c", MEEP, str(side), str(steps)], check=True, capture_output=True)
            return float(output.stdout.split()[0]) * STEPS[side] / steps

        self.race(1024, {"Meep": lambda: meep_seconds(1024), "wavetank": lambda: self.ours(self.empty, 1024, "--threads", 1)})

    def contention(self) -> None:
        print("With another program spinning on one core:")
        with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as rival:
            try:
                for side in STEPS:
                    entrants = {
                        "wavetank, one thread": lambda: self.ours(self.empty, side, "--threads", 1),
                        "wavetank, every core": lambda: self.ours(self.empty, side),
                    }
                    self.race(side, entrants)
            finally:
                rival.kill()

    def memory(self) -> None:
        side = 8192
        options = ["--set", f"tank.resolution={side}", "--set", "initial.displacement=sin(x*y)"]
        run = wavetank(self.empty, 32, *options, "--field", self.folder / "large.npy")
        print(f"Open water at {side} x {side}, with --field: {run.memory / side**2:.2f} bytes a cell at the peak.")

    def discs(self, count: int) -> Path:
        places = np.random.default_rng(count).uniform(0.2, 9.8, (count, 2))
        materials = ['material = "fixed"', 'material = "medium"\nindex = 1.5']
        discs = "".join(
            f'[[object]]\nshape = "circle"\ncenter = [{x}, {y}]\nradius = 0.03\n{materials[n % 2]}\n'
            for n, (x, y) in enumerate(places)
        )
        return self.write(f"{count}.toml", f"[tank]\nresolution = 1024\n[[source]]\nposition = [5, 5]\n{discs}")

    def scaling(self) -> None:
        cases = {
            "busy, 1024 x 1024, 1,000 steps": ("busy", 1000),
            "  10 x the cells": ("busy", 1000, "--set", "tank.resolution=3238"),
            "  10 x the steps": ("busy", 10000),
            "500 objects, 1,000 steps": (self.discs(500), 1000),
            "  10 x the objects": (self.discs(5000), 1000),
        }
        print(f"{'':<34}{'set-up':>10}{'stepping':>10}{'memory':>10}")
        for name, arguments in cases.items():
            run = min((wavetank(*arguments) for _ in range(3)), key=lambda run: run.total)
            print(f"{name:<34}{run.total - run.stepping:8.3f} s{run.stepping:8.3f} s{run.memory / 2**20:6.0f} MiB")

    def startup(self) -> None:
        pixel = pixel_reader(400, 300) if "DISPLAY" in os.environ else None
        if pixel is None or pixel() != 0:
            print("Timing the first frame needs a black X display, such as xvfb-run gives.")
            return

        def first_frame(**environment: str) -> float:
            start = time.perf_counter()
            with subprocess.Popen([WAVETANK], env={**os.environ, **environment}, stderr=subprocess.DEVNULL) as window:
                while pixel() == 0 and window.poll() is None:
                    time.sleep(0.005)
                seconds = time.perf_counter() - start
                window.terminate()
            while pixel() != 0:
                time.sleep(0.005)
            return seconds

        warm = statistics.median(first_frame() for _ in range(ROUNDS))
        cold = statistics.median(first_frame(MESA_SHADER_CACHE_DISABLE="true") for _ in range(3))
        print(f"Start to first frame: {warm:.2f} s, or {cold:.2f} s without Mesa's shader cache.")


def main() -> None:
    parts = ["speed", "scenes", "meep", "contention", "memory", "scaling", "startup"]
    if not set(sys.argv[1:]) <= set(parts):
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder))
        for part in sys.argv[1:] or parts:
            getattr(bench, part)()
            print(flush=True)


if __name__ == "__main__":
    main()
