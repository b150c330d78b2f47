"""Linear theory for small waves on water, with a gravity of 1."""

import numpy as np
from scipy.optimize import brentq

from tank import Array


def omega(k: Array | float, depth: float, tension: float = 0) -> Array:
    return np.asarray(np.sqrt((k + tension * k**3) * np.tanh(k * depth)))


def wavenumber(frequency: float, depth: float, tension: float = 0) -> float:
    return float(brentq(lambda k: omega(k, depth, tension) - 2 * np.pi * frequency, 1e-9, 50, xtol=1e-14))


def group_speed(k: float, depth: float) -> float:
    return float(omega(k, depth) / k * (1 + 2 * k * depth / np.sinh(2 * k * depth)) / 2)


def wavevectors(shape: tuple[int, ...]) -> tuple[Array, Array]:
    ky, kx = np.meshgrid(*(2 * np.pi * np.fft.fftfreq(side) for side in shape), indexing="ij")
    return kx, ky


def evolved(start: Array, time: float, depth: float, tension: float = 0) -> Array:
    """A periodic surface that starts at rest."""
    rates = omega(np.hypot(*wavevectors(start.shape)), depth, tension)
    return np.fft.ifft2(np.fft.fft2(start) * np.cos(rates * time)).real


def wake(pressure: Array, speed: float, ramp: float, time: float, depth: float) -> Array:
    """The surface under a pressure that is eased in and moves along x, by Duhamel's integral of η_tt = −ω²(η + p)."""
    kx, ky = wavevectors(pressure.shape)
    rates = omega(np.hypot(kx, ky), depth)
    response = np.zeros(pressure.shape, complex)
    moments = np.linspace(0, time, 801)
    for moment in (moments[1:] + moments[:-1]) / 2:
        share = min(moment / ramp, 1)
        response -= ((share - np.sin(2 * np.pi * share) / (2 * np.pi)) * moments[1]
                     * rates * np.sin(rates * (time - moment)) * np.exp(-1j * kx[:1] * speed * moment))
    return np.fft.ifft2(response * np.fft.fft2(pressure)).real


def step_response(frequency: float, deep: float, shallow: float, count: int = 60) -> tuple[float, float]:
    """The shares of a wave's height that a step up reflects and passes, by matching the modes of its two sides."""
    rate = (2 * np.pi * frequency)**2

    def roots(depth: float) -> Array:
        dying = [brentq(lambda q: q * np.tan(q * depth) + rate, (n - 0.5 + 1e-9) * np.pi / depth, n * np.pi / depth)
                 for n in range(1, count)]
        return np.array([wavenumber(frequency, depth), *(1j * np.array(dying))])

    def sampled(k: Array, depth: float, down_to: float) -> tuple[Array, float]:
        z = -(np.arange(4000) + 0.5) * down_to / 4000
        return (np.cosh(np.outer(k, z + depth)) / np.cosh(k * depth)[:, None]).real, down_to / 4000

    k1, k2 = roots(deep), roots(shallow)
    (whole, dz1), (left, dz2), (right, _) = sampled(k1, deep, deep), sampled(k1, deep, shallow), sampled(
        k2, shallow, shallow)
    overlap = left @ right.T * dz2
    flow = np.diag(k1 * np.sum(whole**2, axis=1) * dz1)
    # The potential matches over the shallow side's depth, and the flow over the deep side's, with none into the step.
    passed = overlap.T / (np.sum(right**2, axis=1) * dz2)[:, None]
    through = overlap @ np.diag(k2) @ passed
    incident = np.eye(count)[0]
    reflected = np.linalg.solve(flow + through, (flow - through) @ incident)
    return float(abs(reflected[0])), float(abs((passed @ (incident + reflected))[0]))
