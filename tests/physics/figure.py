"""The validation page's picture: six checks against theory."""

from pathlib import Path

import numpy as np
from matplotlib import rcParams
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from PIL import Image

import edges
import modes
import optics
from checks import Check

BLUE, ORANGE, INK = "#1c7fb8", "#e8833a", "#30363d"


def draw_curves(axes: Axes, item: Check, spacing: int) -> None:
    """The two back ends take turns along the curve, since they would hide each other."""
    cpu, gl = (item.measure(backend).plot for backend in ("cpu", "gl"))
    axes.plot(cpu["x"], cpu["theory"], color=INK, linewidth=1, label="theory")
    for name, plot, first, color in (("cpu", cpu, 0, BLUE), ("gl", gl, spacing // 2, ORANGE)):
        axes.plot(plot["x"][first::spacing], plot["measured"][first::spacing], "o", color=color, ms=3.5, label=name)
    axes.legend()


def draw_drum(axes: Axes) -> None:
    for backend, color, size in (("cpu", BLUE, 9), ("gl", ORANGE, 4)):
        plot = modes.drum_order.measure(backend).plot
        axes.loglog(plot["x"], plot["measured"], "o", color=color, ms=size, label=backend)
    axes.loglog(plot["x"], plot["measured"][-1] * (plot["x"][-1] / plot["x"]) ** 2, color=INK, linewidth=1, zorder=1,
                label="second order")
    axes.set_xticks(plot["x"], map(str, plot["x"]))
    axes.set_xticks([], minor=True)
    axes.legend()


def draw_slits(axes: Axes) -> None:
    for backend, color, style in (("cpu", BLUE, "-"), ("gl", ORANGE, (0, (2, 3)))):
        plot = optics.double_slit.measure(backend).plot
        axes.plot(plot["x"], plot["measured"], color=color, linestyle=style, label=backend)
    axes.plot(plot["theory"], np.full(8, -0.04), "^", color=INK, ms=5, label="textbook minima")
    axes.set_ylim(-0.08, 1.2)
    axes.legend(ncols=3, loc="upper center", columnspacing=1)


def draw_refraction(axes: Axes) -> None:
    plot = optics.snell.measure("cpu").plot
    axes.imshow(plot["field"], origin="lower", cmap="RdBu_r", vmin=-2, vmax=2)
    axes.axvline(99.5, color=INK, linewidth=0.6, linestyle=":")
    axes.plot([30, 99.5, 230], [10.5, 80, 80 + 130.5 * np.tan(np.radians(plot["theory"]))], color=INK, linewidth=1.5)
    axes.set_ylim(0, 165)
    axes.grid(False)


def draw_echoes(axes: Axes) -> None:
    for item, name, color in ((edges.objects_in_layer, "objects in the layer", INK),
                              (edges.mixed_edges, "mixed edges", ORANGE), (edges.open_edges, "open edges", BLUE)):
        plot = item.measure("cpu").plot
        axes.plot(plot["x"], plot["measured"], color=color, linewidth=1, label=name)
    axes.set_ylim(-140, -30)
    axes.legend(loc="lower right")


def draw(path: Path) -> None:
    rcParams.update({"font.size": 9, "axes.spines.top": False, "axes.spines.right": False, "axes.grid": True,
                     "grid.color": "#e8ebee", "legend.frameon": False, "axes.titlelocation": "left",
                     "axes.titleweight": "bold", "axes.titlesize": 10})
    figure = Figure(figsize=(12, 6.4), layout="constrained")
    panels = [
        (lambda axes: draw_curves(axes, modes.gaussian_pulse, 6), "Gaussian pulse at t = 0.3", "r", "u"),
        (lambda axes: draw_curves(axes, optics.point_source, 4), "Point source against |H₀|", "r / λ", "amplitude"),
        (draw_drum, "Circular drum", "resolution", "worst error of ten frequencies"),
        (draw_slits, "Double slit", "angle (°)", "intensity"),
        (draw_refraction, "Into index 1.5, with Snell's ray", "x (cells)", "y (cells)"),
        (draw_echoes, "Echo from absorbing edges", "time (cells travelled)", "dB")]
    for axes, (fill, title, across, up) in zip(figure.subplots(2, 3).flat, panels):
        fill(axes)
        axes.set(title=title, xlabel=across, ylabel=up)
    path.parent.mkdir(exist_ok=True)
    figure.savefig(path, dpi=110)
    Image.open(path).convert("RGB").quantize(dither=Image.Dither.NONE).save(path, optimize=True)  # a third the size
