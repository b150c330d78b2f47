"""What a RippleTank's measurements return, in SI units."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray


class Series(NamedTuple):
    """What a probe has read at each step.

    `values` has the shape of `times`, or for a line or a ring (times, probes).
    """

    times: NDArray[np.float64]
    values: NDArray[np.float32]


@dataclass(frozen=True, eq=False)
class Power:
    """The mean net power of a steady wave.

    `values` has it for each screen by name, towards the right of one who looks from its `from` to its `to`. The `unit` is
    W for water, W/m for sound and light, and m²/s for a membrane. With `refine`, `change` is the greatest change of a
    value, over the greatest value.
    """

    frequency: float
    values: dict[str, float]
    unit: str
    change: float | None


@dataclass(frozen=True, eq=False)
class FarField:
    """The steady wave far away, as that of one point source in the middle of the tank.

    `values` is that source's A·exp(iφ) towards each of the `angles`, which are in degrees counter-clockwise from x. It is
    NaN behind a barrier or a closed edge. If `scattered`, a source reaches the open edges, and this is only what the
    objects add to its wave. With `refine`, `change` is the greatest change of an amplitude, over the greatest amplitude.
    """

    frequency: float
    angles: NDArray[np.float64]
    values: NDArray[np.complex128]
    scattered: bool
    change: float | None


@dataclass(frozen=True, eq=False)
class Spectrum:
    """Transmission against frequency.

    `transmission` has, for each screen by name, the net power over that with every object taken away. It is NaN where
    there is none without them. The pulse was followed for `time`. With `refine`, `change` is the greatest change of a
    transmission.
    """

    frequencies: NDArray[np.float64]
    transmission: dict[str, NDArray[np.float64]]
    time: float
    change: float | None


@dataclass(frozen=True, eq=False)
class Modes:
    """Modes by rising frequency, with each degenerate one listed.

    `q` is π·frequency over the amplitude's rate of decay, and infinite where that is too small to measure. `shapes` is
    (modes, rows, columns), and each has a peak of 1. With `refine`, `change` is the greatest relative change of a
    frequency, unless the finer grid has another number of modes.
    """

    frequencies: NDArray[np.float64]
    q: NDArray[np.float64]
    shapes: NDArray[np.float32]
    change: float | None
