"""Checks that turn a wrong type into an InputError that names the argument."""

import numbers
from typing import Any

import numpy as np

from ._errors import InputError


def as_number(name: str, value: object) -> float:
    number: Any = value
    try:
        if isinstance(value, (float, int)) or (not isinstance(value, (str, bytes)) and np.isrealobj(number)):
            return float(number)
    except (TypeError, ValueError, OverflowError):
        pass
    raise InputError(f"{name} must be a number, not {value!r}")


def as_count(name: str, value: object, bits: int = 32) -> int:
    """Takes a float too, since 1e6 is one."""
    if not isinstance(value, numbers.Integral) and not as_number(name, value).is_integer():
        raise InputError(f"{name} must be a whole number, not {value!r}")
    whole: Any = value
    if abs(int(whole)) >= 2 ** (bits - 1):
        raise InputError(f"{name} is too large: {value!r}")
    return int(whole)


def as_text(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise InputError(f"{name} must be a text, not {value!r}")
    return value
