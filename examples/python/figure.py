"""What the validation scripts share: the look of their figures, and their command line."""

import argparse
from collections.abc import Callable
from pathlib import Path

import matplotlib.pyplot as plt
from cycler import cycler
from matplotlib.axes import Axes
from matplotlib.figure import Figure

import vortica

STYLE = {
    "axes.prop_cycle": cycler(color=["#1b6ca8", "#d95f02", "#1b9e77", "#7570b3"]),
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlesize": "medium",
    "figure.constrained_layout.use": True,
    "figure.constrained_layout.w_pad": 0.08,
    "grid.alpha": 0.25,
    "legend.frameon": False,
    "savefig.dpi": 100,
}


# A sheet of smoke across a jet's nozzle, which shows its inside as a laser sheet would.
SHEET = vortica.TracerEmitter(shape="box", size=(1.1, 0, 0.08), rate=60 * 1500)


def draw_sheet(sim: vortica.Simulation, axes: Axes, title: str) -> None:
    sheet = sim.tracers.of_kind("smoke")
    vortica.plot(sim, where=sheet, limits=[[-1.5, 1.5], [-0.3, 4]], ax=axes).set_title(title)
    axes.label_outer()


def publish(name: str, experiment: Callable[[], Figure]) -> None:
    """Runs the experiment, which prints its results, and saves its figure."""
    parser = argparse.ArgumentParser(description=f"Prints results, and draws {name}.")
    parser.add_argument("--out", type=Path, default=Path(), help="the folder for the figure")
    folder = parser.parse_args().out
    folder.mkdir(parents=True, exist_ok=True)
    with plt.style.context(STYLE):
        options = {"quality": 90} if name.endswith(".jpg") else None
        experiment().savefig(folder / name, pil_kwargs=options)
    print(f"Saved {folder / name}")
