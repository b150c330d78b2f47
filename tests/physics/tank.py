"""Runs a scene through `wavetank run`. The program is the one that $WAVETANK names."""

import json
import os
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Table = dict[str, Any]

# In most scenes here a cell is 1 m and waves travel at 1 m/s, so lengths and times are both in cells.
STEP = 0.6


@dataclass
class Run:
    summary: Table
    field: Array
    intensity: Array
    times: Array
    probes: Array  # a row for each probe

    @property
    def amplitude(self) -> Array:
        """Of a steady sine, averaged over whole periods."""
        return np.sqrt(2 * self.intensity)

    def centers(self) -> tuple[Array, Array]:
        y, x = (np.indices(self.field.shape) + 0.5) * self.summary["cell"]
        return x, y


def toml(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {toml(item)}" for key, item in value.items()) + "}"
    if isinstance(value, (list, tuple, np.ndarray)):
        return "[" + ", ".join(toml(item) for item in value) + "]"
    return json.dumps(value.item() if isinstance(value, np.generic) else value)


def cells(width: int, height: int, edges: str | Table = "absorbing", **more: Any) -> Table:
    """A [tank] whose cells are 1 m wide."""
    return {"size": [width, height], "resolution": width, "edges": edges, **more}


def sides(across: str, up: str) -> Table:
    return {"left": across, "right": across, "bottom": up, "top": up}


def probes_at(points: Any) -> list[Table]:
    return [{"name": f"p{number}", "position": point} for number, point in enumerate(points)]


def upright_line(x: float, height: float, **more: Any) -> Table:
    """A line source from the bottom edge to the top."""
    return {"shape": "line", "from": [x, 0], "to": [x, height], **more}


def write_scene(folder: Path, scene: Table) -> str:
    (folder / "scene.toml").write_text("".join(f"{key} = {toml(value)}\n" for key, value in scene.items()))
    return "scene.toml"


def call(folder: Path, backend: str, *words: str) -> Table:
    """Returns the summary."""
    command = [os.path.abspath(os.environ["WAVETANK"]), *words, "--backend", backend, "--threads", "1"]
    # On small grids, llvmpipe's threads spend longer waking each other than working.
    done = subprocess.run(command, cwd=folder, env={"LP_NUM_THREADS": "0", **os.environ}, capture_output=True,
                          text=True, check=False)
    if done.returncode != 0:
        raise RuntimeError(done.stderr)
    return json.loads(done.stdout)


def run(backend: str, scene: Table | str, *, steps: int | None = None, time: float | None = None,
        average_from: float | None = None, arrays: dict[str, Array] | None = None, probed: bool = False) -> Run:
    """`scene` is its tables, a path or a built-in name. `arrays` are saved beside it."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if not isinstance(scene, str):
            scene, probed = write_scene(folder, scene), "probe" in scene
        for file, array in (arrays or {}).items():
            np.save(folder / file, array)
        command = ["run", scene, "--field", "u.npy", *(["--steps", str(steps)] if time is None else ["--time", str(time)])]
        command += ["--probes", "probes.csv"] if probed else []
        command += [] if average_from is None else ["--intensity", "i.npy", "--average-from", str(average_from)]
        summary = call(folder, backend, *command)
        rows = np.loadtxt(folder / "probes.csv", delimiter=",", skiprows=1, ndmin=2) if probed else np.empty((0, 1))
        intensity = np.empty(0) if average_from is None else np.load(folder / "i.npy").astype(float)
        return Run(summary, np.load(folder / "u.npy").astype(float), intensity, rows[:, 0], rows.T[1:])


def run_steady(backend: str, scene: Table, settle: float, wavelength: int) -> Run:
    """Waits for `settle` seconds, then averages over three periods, which is a whole number of steps."""
    first = round(settle / STEP)
    return run(backend, scene, steps=first + round(3 * wavelength / STEP) - 1, average_from=(first - 0.5) * STEP)
