"""Prints the speed of stepping from Python over that of `wavetank run`: the best of each, from runs that take turns.

    PYTHONPATH=build/python python3 bench/python_speed.py build/wavetank
"""

import json
import subprocess
import sys
import time

import wavetank

ROUNDS = 15
CASES = (("double-slit", 960, 8000), ("double-slit", 3840, 640), ("ship-wake", 512, 2000))


def program_seconds(scene: str, setting: str, steps: int) -> float:
    command = [sys.argv[1], "run", scene, "--backend", "cpu", "--set", setting, "--steps", str(steps)]
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)["seconds"]


def python_seconds(scene: str, setting: str, steps: int) -> float:
    tank = wavetank.RippleTank.load(scene, [setting])
    start = time.perf_counter()
    tank.step(steps)
    return time.perf_counter() - start


for name, resolution, count in CASES:
    case = name, f"tank.resolution={resolution}", count
    program, python = map(min, zip(*((program_seconds(*case), python_seconds(*case)) for _ in range(ROUNDS))))
    print(f"{name} at {resolution}: {program / python:.2f} ({program:.3f} s and {python:.3f} s)")
