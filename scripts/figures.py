"""Draws docs/images from runs of the programs in build/bin. scripts/test sets up all it needs."""

import io
import subprocess
import tempfile
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from numpy.typing import NDArray
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkIOXML import vtkXMLPolyDataReader

ROOT = Path(__file__).parents[1]
PROGRAMS = ROOT / "build" / "bin"
IMAGES = ROOT / "docs" / "images"
BACKGROUND = "#0d1017"

Array = NDArray[np.float64]


def last_frame(scene: str, steps: int, changes: list[str]) -> tuple[Array, Array]:
    """The tracers' positions and kinds after a run."""
    with tempfile.TemporaryDirectory() as folder:
        options = [f"--steps={steps}", f"--every={steps}", f"--out={folder}"]
        options += [f"--set={change}" for change in changes]
        subprocess.run([PROGRAMS / "vortica", "run", scene, *options], check=True)
        reader = vtkXMLPolyDataReader()
        reader.SetFileName(f"{folder}/tracers_{steps:06}.vtp")
        reader.Update()
    frame = reader.GetOutput()
    kinds = frame.GetPointData().GetArray("kind")
    return vtk_to_numpy(frame.GetPoints().GetData()), vtk_to_numpy(kinds)


def draw_tracers(axes: Axes, points: Array, kinds: Array, across: int, aspect: float) -> None:
    """Shows how many tracers lie behind each pixel, seen from the side."""
    flat = points[:, [across, 2]]
    low, high = np.quantile(flat, [0.0005, 0.9995], axis=0)
    half = 0.55 * max((high - low) / [aspect, 1]) * np.array([aspect, 1])
    limits = np.column_stack([(low + high) / 2 - half, (low + high) / 2 + half])
    image = np.zeros((420, round(420 * aspect), 3)) + to_rgb(BACKGROUND)
    for kind, colour in enumerate([(0.86, 0.89, 0.95), (1.0, 0.55, 0.12)]):
        x, y = flat[kinds == kind].T
        counts = np.histogram2d(x, y, bins=image.shape[1::-1], range=limits)[0].T
        if counts.any():
            cover = 1 - np.exp(-1.6 * counts / np.quantile(counts[counts > 0], 0.95))
            image += cover[..., None] * (colour - image)
    axes.imshow(image, origin="lower")
    axes.set_axis_off()


def draw_scenes() -> None:
    # Denser smoke than the scenes' own makes a smoother picture. Tracers do not affect the flow.
    def denser(key: str, values: list[float]) -> list[str]:
        return [f"tracers[{i}].{key}={value}" for i, value in enumerate(values)]

    panels = [
        ("leapfrog", 200, denser("initial", [1e6] * 2), 0, 1.0),
        ("jet", 170, denser("rate", [1e6]), 0, 0.7),
        ("container-fire", 420, denser("rate", [2e5] * 6), 1, 2.0),
    ]
    widths = [panel[-1] for panel in panels]
    figure, row = plt.subplots(
        1, 3, figsize=(13, 3.9), width_ratios=widths, facecolor=BACKGROUND, layout="constrained"
    )
    for axes, (scene, steps, changes, across, aspect) in zip(row, panels, strict=True):
        draw_tracers(axes, *last_frame(scene, steps, changes), across, aspect)
        axes.set_title(scene, color="#c9d1d9", family="monospace")
    figure.savefig(IMAGES / "scenes.jpg", dpi=120, pil_kwargs={"quality": 90})


def draw_weighting() -> None:
    figure, grid = plt.subplots(2, 2, figsize=(10, 5.6), sharex="col", layout="constrained")
    for column, (life, steps) in enumerate([(150, 100_000), (3000, 10_000)]):
        grid[0, column].set_title(f"Rings that live {life:,} steps")
        grid[1, column].set_xlabel("step")
        for alpha, label, colour in [(1, "weighting off", "#d95f02"), (0.2, "default", "#1b6ca8")]:
            changes = [f"duration={steps / 60}", f"rings[0].lifetime={life / 60}", f"alpha={alpha}"]
            text = subprocess.check_output([PROGRAMS / "example-stability", *changes], text=True)
            run = np.genfromtxt(io.StringIO(text), delimiter=",", names=True)
            for axes, name in zip(grid[:, column], ["longest", "top_speed"], strict=True):
                peaks = run[name][: steps // 50].reshape(100, -1).max(axis=1)
                axes.plot(np.linspace(steps / 100, steps, 100), peaks, color=colour, label=label)
                print(f"life {life}, {label}: {name} {peaks.max():.3g}")
    for axes in grid.flat:
        axes.set_ylim(0, 1.08 * axes.get_ylim()[1])
        axes.xaxis.set_major_formatter("{x:,.0f}")
        axes.grid(alpha=0.25)
        axes.spines[["top", "right"]].set_visible(False)
    grid[0, 0].set_ylabel("longest segment (m)")
    grid[1, 0].set_ylabel("fastest end (m/s)")
    grid[0, 1].legend(frameon=False)
    figure.savefig(IMAGES / "weighting.png", dpi=110)


if __name__ == "__main__":
    IMAGES.mkdir(exist_ok=True)
    draw_scenes()
    draw_weighting()
