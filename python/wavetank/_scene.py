"""Scenes and settings in Python's types, as the TOML text and the arrays that the library reads."""

import json
import numbers
import os
import re
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

import numpy as np

from ._arguments import as_number
from ._errors import InputError

Packed: TypeAlias = tuple[int, bytes]
"""An array's width, and its rows as float32."""

Settings: TypeAlias = Iterable[str] | Mapping[str, object]

_SIGNAL_KEYS = ("file", "signal")
_MAP_KEYS = ("depth", "speed", "index", "density", "damping", "displacement", "velocity")


def last_word(key: object) -> str:
    return str(key).rpartition(".")[2].strip().lower()


def stands_for_file(key: object, value: object) -> bool:
    """Whether a value is a map or a signal. Other arrays are lists, such as a position or a source's velocity."""
    if not hasattr(value, "__array__"):
        return False
    shape, word = np.shape(np.asarray(value)), last_word(key)
    return shape != () and word in _SIGNAL_KEYS + _MAP_KEYS and (word, shape) != ("velocity", (2,))


def packed(key: str, value: object, *, is_map: bool) -> Packed:
    array: Any = np.asanyarray(value)
    if array.dtype.kind not in "biuf":
        raise InputError(f"{key}: the array must hold real numbers, not {array.dtype}")
    if array.ndim != (2 if is_map else 1):
        wanted = "a map has the shape (rows, columns)" if is_map else "a signal has one dimension"
        raise InputError(f"{key}: {wanted}, and this array's shape is {array.shape}")
    with np.errstate(over="ignore"):  # the library refuses what is infinite
        array = array.astype(np.float32)
    if hasattr(array, "filled"):  # it has a mask
        array = array.filled(np.nan)
    return array.shape[-1], array.tobytes()


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False).replace("\x7f", r"\u007f")


class Writer:
    """Gathers the arrays of what it writes, and remembers what each line of a scene stands for."""

    def __init__(self) -> None:
        self.arrays: dict[str, Packed] = {}
        self.map_shapes: dict[str, tuple[int, ...]] = {}
        self.places: list[str] = []

    def scene(self, scene: Mapping[str, object]) -> str:
        lines: list[tuple[str, str]] = []
        for key, value in scene.items():
            place, start = f"scene[{key!r}]", f"{_quoted(str(key))} = "
            if isinstance(value, (list, tuple)):
                items = [(f"{place}[{n}]", self.value(key, item, f"{place}[{n}]") + ",") for n, item in enumerate(value)]
                lines += [(place, start + "["), *items, (place, "]")]
            elif value is not None:
                lines.append((place, start + self.value(key, value, place)))
        self.places = [place for place, _ in lines]
        return "\n".join(line for _, line in lines)

    def settings(self, settings: Settings) -> list[str]:
        if not isinstance(settings, Mapping):
            given = [settings] if isinstance(settings, str) or not isinstance(settings, Iterable) else list(settings)
            for item in given:
                if not isinstance(item, str):
                    raise InputError(f'settings are a dict, or a list of texts such as "tank.speed=2", not {item!r}')
            return given
        return [f"{key}={self.setting(key, value)}" for key, value in self._with_signals(settings).items()]

    def setting(self, key: str, value: object) -> str:
        """Text stays as it is, like what follows the = of `--set`."""
        return value if isinstance(value, str) else self.value(key, value, key)

    def value(self, key: object, value: object, place: str) -> str:
        if stands_for_file(key, value):
            return self._array(key, value, place)
        if hasattr(value, "__array__"):
            value = np.asarray(value).tolist()
        if isinstance(value, bool):
            return "true" if value else "false"
        if isinstance(value, numbers.Real):
            return repr(as_number(place, value)).removesuffix(".0")
        if isinstance(value, (str, os.PathLike)):
            return _quoted(os.fsdecode(value))
        if isinstance(value, Mapping):
            return self._table(key, value, place)
        if isinstance(value, (list, tuple)):
            return "[" + ", ".join(self.value("", item, f"{place}[{n}]") for n, item in enumerate(value)) + "]"
        raise InputError(f"{place} must be a number, a text, a list, a dict or an array, not {value!r}")

    def _table(self, outer: object, table: Mapping[str, object], place: str) -> str:
        items = []
        for key, value in self._with_signals(table).items():
            if value is None:
                continue
            inner = f"{place}[{key!r}]"
            if last_word(outer) in ("object", "music", "probe") and last_word(key) == "file" and stands_for_file(key, value):
                raise InputError(f"{inner} must name a file; arrays are for maps, and for the signals of sources")
            if last_word(outer) in _MAP_KEYS and stands_for_file(key, value):  # a map with options beside it
                text = _quoted(self._keep(inner, value, is_map=True))
            else:  # a change's value is of the setting that its key names
                text = self.value(table.get("key", "") if key == "value" else key, value, inner)
            items.append(f"{_quoted(str(key))} = {text}")
        return "{" + ", ".join(items) + "}"

    def _array(self, key: object, value: object, place: str) -> str:
        is_map = last_word(key) in _MAP_KEYS
        if re.fullmatch(r"\W*(scene)?\W*tank\W+(speed|density|damping)\W*", place):
            raise InputError(f"{place} is one number; for a map, give the array to a medium that covers the tank")
        name = _quoted(self._keep(place, value, is_map=is_map))
        return f"{{file = {name}}}" if is_map else name

    def _keep(self, place: str, value: object, *, is_map: bool) -> str:
        name = f"{place} (an array)"
        self.arrays[name] = packed(place, value, is_map=is_map)
        if is_map:
            self.map_shapes[place] = np.asarray(value).shape
        return name

    @staticmethod
    def _with_signals(table: Mapping[str, object]) -> dict[str, object]:
        """An array as the `signal` is short for the signal "file" with that array as its `file`."""
        result = dict(table)
        for key, value in table.items():
            if last_word(key) == "signal" and stands_for_file(key, value):
                if result.get(file_key(key)) is not None:
                    raise InputError(f"{key} is an array, so leave out {file_key(key)}")
                result |= {key: "file", file_key(key): value}
        return result


def file_key(key: str) -> str:
    """The `file` beside a source's `signal`. Any other key stays as it is."""
    return re.sub(r"(?i)signal\s*$", "file", key) if last_word(key) == "signal" else key


def is_map_key(key: str) -> bool:
    return last_word(key) in _MAP_KEYS


def in_terms_of(places: list[str], message: str) -> str:
    """A message about the text of a dict, with the dict's own places for the lines."""

    def place(match: re.Match[str]) -> str:
        line = int(match[1] or match[2])
        return ("" if match[1] else "at ") + places[line - 1] if 0 < line <= len(places) else match[0]

    return re.sub(r"scene text:(\d+)|on line (\d+)(?= has it)", place, message)
