"""A check measures one number on one back end. The tests and the validation page share them."""

import unittest
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from types import ModuleType

from tank import Array

BACKENDS = ("cpu", "gl")


@dataclass
class Measured:
    value: float
    plot: dict[str, Array] = field(default_factory=dict)


Measure = Callable[[str], Measured]


@dataclass
class Check:
    measure: Measure
    title: str
    setting: str
    bound: float
    unit: str
    at_least: bool

    def passes(self, value: float) -> bool:
        return bool(value >= self.bound if self.at_least else value <= self.bound)


def check(title: str, setting: str, bound: float, unit: str = "", at_least: bool = False) -> Callable[[Measure], Check]:
    return lambda measure: Check(cache(measure), title, setting, bound, unit, at_least)


def checks_in(module: ModuleType) -> dict[str, Check]:
    return {name: item for name, item in vars(module).items() if isinstance(item, Check)}


def tests_of(module: ModuleType) -> type[unittest.TestCase]:
    """A test for each of the module's checks on each back end."""

    def test_of(item: Check, backend: str) -> Callable[[unittest.TestCase], None]:
        def test(case: unittest.TestCase) -> None:
            value = item.measure(backend).value
            case.assertTrue(item.passes(value), f"{item.title}: {value:.4g}{item.unit}, against {item.bound:g}")

        return test

    tests = {f"test_{name}_{backend}": test_of(item, backend)
             for name, item in checks_in(module).items() for backend in BACKENDS}
    return type(module.__name__, (unittest.TestCase,), tests)
