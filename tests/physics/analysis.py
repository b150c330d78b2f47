"""Numbers from signals and fields."""

import numpy as np
from scipy.optimize import minimize, minimize_scalar

from tank import Array, Run


def worst(values: list[float] | Array) -> float:
    """The largest magnitude. Unlike max(), it never drops a NaN."""
    return float(np.max(np.abs(values)))


def mismatch(actual: Array, expected: Array) -> float:
    return worst(actual - expected) / worst(expected)


def tone(times: Array, signal: Array, frequency: float) -> complex:
    return complex(np.sum(signal * np.exp(-2j * np.pi * frequency * times)))


def phasors(result: Run, frequency: float, periods: int = 4) -> Array:
    """Of each probe's last periods."""
    last = result.times > result.times[-1] - periods / frequency
    angle = 2 * np.pi * frequency * result.times[last]
    fit = np.linalg.lstsq(np.c_[np.cos(angle), np.sin(angle), np.ones_like(angle)], result.probes[:, last].T, rcond=None)
    return np.asarray(fit[0][0] + 1j * fit[0][1])


def two_ways(places: Array, values: Array) -> tuple[float, float]:
    """The amplitudes of the waves that go right and left past evenly spaced probes."""
    bend = np.vdot(values[1:-1], values[2:] + values[:-2]).real / np.vdot(values[1:-1], values[1:-1]).real
    k = np.arccos(bend / 2) / (places[1] - places[0])
    right, left = abs(np.linalg.lstsq(np.exp(1j * np.outer(places, [k, -k])), values, rcond=None)[0])
    return right, left


def windowed(signal: Array) -> Array:
    return signal * np.kaiser(len(signal), 14)


def frequency_near(times: Array, signal: Array, guess: float) -> float:
    """The spectrum's peak within two bins of `guess`."""
    signal, width = windowed(signal), 1 / (times[-1] - times[0])
    found = minimize_scalar(lambda bins: -abs(tone(times, signal, guess + bins * width)), bounds=(-2, 2),
                            method="bounded", options={"xatol": 1e-8})
    return guess + found.x * width


def heading(field: Array) -> float:
    """The direction of the strongest plane wave in a field, in degrees from -90 to 90."""
    rows, columns = field.shape
    field = field * np.outer(np.kaiser(rows, 8), np.kaiser(columns, 8))
    row, column = np.unravel_index(np.argmax(abs(np.fft.rfft2(field))), (rows, columns // 2 + 1))

    def weakness(bins: Array) -> float:
        up, across = (np.exp(-2j * np.pi * b * np.arange(n) / n) for b, n in zip(bins, field.shape))
        return -np.log(abs(up @ field @ across))

    up, across = minimize(weakness, [np.fft.fftfreq(rows)[row] * rows, column], method="Powell", tol=1e-10).x
    return float(np.degrees(np.arctan2(up / rows, across / columns)))


def crest(places: Array, values: Array) -> float:
    """Where a smooth, evenly sampled curve is highest. NaN if that is at an end."""
    n = int(np.argmax(values))
    if n in (0, len(values) - 1):
        return np.nan
    before, top, after = values[n - 1:n + 2]
    return places[n] + (places[1] - places[0]) * (before - after) / (2 * (before - 2 * top + after))
