import os
import threading
import warnings
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NoReturn, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from ._arguments import as_count, as_number, as_text
from ._core import Tank
from ._errors import Error, InputError, TankWarning
from ._results import FarField, Modes, Power, Series, Spectrum
from ._scene import Settings, Writer, file_key, in_terms_of, is_map_key, packed, stands_for_file

Scene: TypeAlias = str | os.PathLike[str] | Mapping[str, object]
Report: TypeAlias = Callable[[float], object]
_Result = TypeVar("_Result")


def _as_field(values: bytearray, width: int) -> NDArray[np.float32]:
    return np.frombuffer(values, np.float32).reshape(-1, width)


def _as_frequency(frequency: object) -> float | None:
    return None if frequency is None else as_number("frequency", frequency)


class RippleTank:
    """A scene running on the CPU, in metres and seconds, with the origin at the bottom left.

    Arrays over the tank are indexed [row, column], with row 0 at the bottom. A wrong scene or argument raises an
    InputError, and leaves the tank as it was. Long calls let other threads run, and answer Ctrl+C. Threads that share a
    tank take turns.
    """

    _core: Tank
    _lock: threading.RLock
    _places: list[str]  # of a dict, for each line of its text
    _report: Report | None
    _warned: list[str]

    def __init__(self, scene: Scene, settings: Settings = ()) -> None:
        """The same as load()."""
        self._start(scene, settings, is_text=False)

    @classmethod
    def load(cls, scene: Scene, settings: Settings = ()) -> "RippleTank":
        """Starts a scene file, the built-in scene of that name, or a dict with the keys of a scene file.

        In a dict, a 2-D array goes wherever a map does, and a 1-D array as a source's `signal`, with its `sample_rate`.
        `settings` is a list of "KEY=VALUE" as for `--set`, or a dict of what set() takes.
        """
        tank = cls.__new__(cls)
        tank._start(scene, settings, is_text=False)
        return tank

    @classmethod
    def parse(cls, text: str, settings: Settings = ()) -> "RippleTank":
        """Starts a scene from its TOML text. Files that it names are looked for in the working folder."""
        tank = cls.__new__(cls)
        tank._start(text, settings, is_text=True)
        return tank

    @staticmethod
    def scene_names() -> list[str]:
        """The names of the built-in scenes."""
        return Tank.scene_names()

    def copy(self) -> "RippleTank":
        """A tank that goes on exactly as this one does, with its own average and recording."""
        other = type(self).__new__(type(self))
        with self._lock:
            vars(other).update(vars(self), _core=self._core.copy(), _lock=threading.RLock())
        return other

    def step(self, count: int = 1) -> None:
        """Takes this many time steps. The scene's own pokes and changes happen on the way."""
        self._call(self._core.step, self._reporter(), as_count("count", count, bits=64))

    def run_until(self, time: float) -> None:
        """Takes the fewest steps that reach this time, which are none if it has passed."""
        self._call(self._core.run_until, self._reporter(), as_number("time", time))

    def poke(self, x: float, y: float, radius: float = 0.2, amplitude: float = 1) -> None:
        """Adds a drop now, like a [[poke]] with these keys."""
        drop = {"x": x, "y": y, "radius": radius, "amplitude": amplitude}
        self._call(self._core.poke, *(as_number(name, value) for name, value in drop.items()))

    def set(self, key: str, value: object) -> None:
        """Changes a setting, such as "source.left.frequency", and keeps the wave.

        The value is a number, a list, a dict, text as for `--set`, or an array for a map or a source's signal.
        """
        key = as_text("key", key)
        with self._lock:
            if stands_for_file(key, value):
                self._call(self._core.set_array, file_key(key), packed(key, value, is_map=is_map_key(key)))
                turned = self._turned_maps({key: np.asarray(value).shape})
            else:
                writer = Writer()
                text = writer.setting(key, value)
                if writer.arrays:
                    raise InputError(f"{key}: set() takes an array as it is, with no options beside it")
                self._call(self._core.set, key, text)
                turned = []
            known, self._warned = self._warned, self.warnings()
        self._warn(turned + [message for message in self._warned if message not in known])

    def set_threads(self, count: int) -> None:
        """Chooses how many threads the solver uses, at first one for each core. Results are the same for any number."""
        self._call(self._core.set_threads, as_count("count", count))

    def on_progress(self, report: Report | None) -> None:
        """While a call takes long, calls `report` about ten times a second with the share that is done.

        It may raise, to cancel. As after Ctrl+C, the tank then keeps the steps that it has taken, and can go on.
        """
        if report is not None and not callable(report):
            raise InputError(f"report must be a function or None, not {report!r}")
        self._report = report

    def warnings(self) -> list[str]:
        """What is doubtful about the scene, as it was started or as set() last left it. Each was also a TankWarning."""
        return [in_terms_of(self._places, message) for message in self._call(self._core.warnings)]

    def shape(self) -> tuple[int, int]:
        """The numbers of rows and columns, which a map needs to be taken cell for cell."""
        rows, columns = self._call(self._core.shape)
        return rows, columns

    def cell(self) -> float:
        """The side of a cell. That in row j and column i is centred on ((i + ½)·cell, (j + ½)·cell)."""
        return self._call(self._core.cell)

    def time(self) -> float:
        """The simulated time."""
        return self._call(self._core.time)

    def dt(self) -> float:
        """The length of the next step. It follows from the tank's settings and its fastest medium."""
        return self._call(self._core.dt)

    def steps(self) -> int:
        """The number of steps taken."""
        return self._call(self._core.steps)

    def energy(self) -> float:
        """The energy inside the tank, in the form that the scheme conserves."""
        return self._call(self._core.energy)

    def field(self) -> NDArray[np.float32]:
        """A copy of u now, as (rows, columns) with row 0 at the bottom, and 0 inside walls."""
        return _as_field(*self._call(self._core.field))

    def sample(self, x: float, y: float) -> float:
        """u now at a point in the tank, as a probe there would read it."""
        return self._call(self._core.sample, as_number("x", x), as_number("y", y))

    def probe_names(self) -> list[str]:
        """The names of the scene's probes, in its order. Those of a line or a ring are NAME.1, NAME.2 and so on."""
        return self._call(self._core.probe_names)

    def probe(self, name: str) -> float:
        """u now at the probe of this name."""
        return self._call(self._core.probe, as_text("name", name))

    def probe_positions(self, name: str) -> NDArray[np.float64]:
        """The x and y of that probe, or of each in a line or a ring, as (probes, 2)."""
        return np.array(self._call(self._core.probe_positions, as_text("name", name)))

    def png(self) -> bytes:
        """A PNG file of u from above, with the walls, media, sources, probes and screens. A notebook shows this."""
        return self._call(self._core.png)

    def start_average(self) -> None:
        """Starts the mean that intensity() returns, and forgets an earlier one. So does a change of grid."""
        self._call(self._core.start_average)

    def intensity(self) -> NDArray[np.float32]:
        """The mean of u² since start_average(), laid out as field() is."""
        return _as_field(*self._call(self._core.intensity))

    def start_recording(self) -> None:
        """Keeps what the probes read at this step and every later one, and forgets an earlier recording."""
        self._call(self._core.start_recording)

    def series(self, name: str) -> Series:
        """The times since start_recording(), and what a probe, or a whole line or ring, has read at each."""
        times, values, is_array = self._call(self._core.series, as_text("name", name))
        series = Series(np.frombuffer(times, np.float64), np.frombuffer(values, np.float32))
        return Series(series.times, series.values.reshape(len(series.times), -1)) if is_array else series

    def phasors(self, frequency: float | Iterable[float] | None = None) -> NDArray[np.complex64]:
        """The wave that the scene settles to at a frequency, by default that of its reference source.

        Each cell has A·exp(iφ), where u = A·sin(θ + φ) while that source sends sin θ. Several frequencies give
        (frequencies, rows, columns). Like the measurements below, it makes runs of its own and leaves this wave alone.
        """
        given: Any = frequency
        several = np.iterable(given) and not isinstance(given, str)
        frequencies = [_as_frequency(each) for each in (given if several else [given])]
        if not frequencies:
            raise InputError("there is no frequency in the list")
        fields = []
        for done, each in enumerate(frequencies):
            values, width, doubts = self._call(self._core.phasors, self._reporter(done, len(frequencies)), each)
            self._warn(doubts)
            fields.append(np.frombuffer(values, np.complex64).reshape(-1, width))
        return np.stack(fields) if several else fields[0]

    def power(self, frequency: float | None = None, *, refine: bool = False) -> Power:
        """The mean net power of that steady wave through each screen.

        With `refine` it is measured again with cells of half the size, which takes eight times as long, and the result
        has the `change`. The same holds for the measurements below.
        """
        at, screens, values, unit, change, doubts = self._call(
            self._core.power, self._reporter(), _as_frequency(frequency), bool(refine)
        )
        self._warn(doubts)
        return Power(at, dict(zip(screens, values)), unit, change)

    def far_field(self, frequency: float | None = None, *, refine: bool = False) -> FarField:
        """That steady wave far from the tank, whose edges must absorb."""
        at, angles, values, scattered, change, doubts = self._call(
            self._core.far_field, self._reporter(), _as_frequency(frequency), bool(refine)
        )
        self._warn(doubts)
        return FarField(at, np.array(angles), np.frombuffer(values, np.complex128), scattered, change)

    def spectrum(self, low: float, high: float, points: int = 201, time: float = 0, *, refine: bool = False) -> Spectrum:
        """The transmission through each screen from `low` to `high` hertz, from one pulse of the scene's sources.

        The pulse is followed until it has died away, or for `time` if that is above 0.
        """
        request = as_number("low", low), as_number("high", high), as_count("points", points), as_number("time", time)
        frequencies, screens, values, took, change, doubts = self._call(
            self._core.spectrum, self._reporter(), *request, bool(refine)
        )
        self._warn(doubts)
        return Spectrum(np.array(frequencies), dict(zip(screens, np.array(values))), took, change)

    def modes(self, count: int = 10, target: float = 0, outside: bool = False, *, refine: bool = False) -> Modes:
        """The `count` modes nearest to the frequency `target`. With `outside`, also those round a closed shape."""
        request = as_count("count", count), as_number("target", target), bool(outside)
        frequencies, q, shapes, width, height, change, doubts = self._call(
            self._core.modes, self._reporter(), *request, bool(refine)
        )
        self._warn(doubts)
        return Modes(np.array(frequencies), np.array(q), _as_field(shapes, width).reshape(-1, height, width), change)

    def __copy__(self) -> "RippleTank":
        return self.copy()

    def __deepcopy__(self, memo: dict[int, object]) -> "RippleTank":
        return self.copy()

    def __reduce__(self) -> NoReturn:
        raise TypeError("a RippleTank cannot be pickled; send its scene and settings to the other process instead")

    def __repr__(self) -> str:
        return f"<RippleTank at {self.time():g} s, after {self.steps()} steps>"

    def _repr_png_(self) -> bytes:
        return self.png()

    def _start(self, scene: Scene, settings: Settings, *, is_text: bool) -> None:
        writer = Writer()
        if isinstance(scene, Mapping):
            source, is_text = writer.scene(scene).encode(errors="replace"), True
        elif is_text:
            source = as_text("text", scene).encode(errors="replace")
        elif isinstance(scene, (str, os.PathLike)):
            source = os.fsencode(scene)
        else:
            raise InputError(f"a scene is a name, a path or a dict, not {scene!r}")
        self._lock = threading.RLock()
        self._places = writer.places
        self._report = None
        self._core = self._call(Tank, is_text, source, writer.settings(settings), writer.arrays)
        self._warned = self.warnings()
        self._warn(self._turned_maps(writer.map_shapes) + self._warned, depth=2)

    def _call(self, function: Callable[..., _Result], *arguments: object) -> _Result:
        with self._lock:
            try:
                return function(*arguments)
            except Error as error:
                error.args = (in_terms_of(self._places, str(error)),)
                raise

    def _reporter(self, done: int = 0, parts: int = 1) -> Report | None:
        """Only the main thread gets signals, so another has no need to pause unless it is to report."""
        report = self._report
        if report is None and threading.current_thread() is not threading.main_thread():
            return None
        return lambda share: report and report((done + share) / parts)

    def _turned_maps(self, shapes: Mapping[str, tuple[int, ...]]) -> list[str]:
        """Warnings of maps that are indexed [x, y], as other programs have them."""
        grid = self.shape()
        return [
            f"{place} has the shape {shape} and the grid {grid}; a map is indexed [y, x], so it may need its .T"
            for place, shape in shapes.items()
            if shape == grid[::-1] != grid
        ]

    def _warn(self, messages: Iterable[str], depth: int = 1) -> None:
        """Points at the line that called the tank, `depth` calls before this one."""
        for message in messages:
            warnings.warn(in_terms_of(self._places, message), TankWarning, stacklevel=2 + depth)
