"""Draws docs/images. scripts/test sets up all it needs."""

import io
import subprocess
import sys
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np

import vortica
from vortica.plotting import BACKGROUND

ROOT = Path(__file__).parents[1]
PROGRAMS = ROOT / "build" / "bin"
IMAGES = ROOT / "docs" / "images"
VALIDATIONS = [
    "jets_by_r",
    "velocity_profile",
    "jets_by_viscosity",
    "ring_speed",
    "leapfrog",
    "lamb_oseen",
]


def draw_scenes() -> None:
    # Denser smoke than the scenes' own makes a smoother picture. Tracers do not affect the flow.
    panels = [
        ("leapfrog", 200, {"initial": 1e6}),
        ("jet", 170, {"rate": 1e6}),
        ("container-fire", 420, {"rate": 2e5}),
    ]
    figure, row = plt.subplots(
        1,
        3,
        figsize=(13, 3.9),
        width_ratios=[1, 0.7, 2],
        facecolor=BACKGROUND,
        layout="constrained",
    )
    for axes, (name, steps, denser) in zip(row, panels, strict=True):
        sim = vortica.Simulation(vortica.load_scene(name).replace_tracers(**denser))
        sim.step(steps)
        vortica.plot(sim, view="yz", ax=axes).set_anchor("S")
        axes.set_title(name, y=0, pad=-12, color="#c9d1d9", family="monospace")
        axes.set_axis_off()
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
    for script in VALIDATIONS:
        path = ROOT / "examples" / "python" / f"{script}.py"
        subprocess.run([sys.executable, path, "--out", IMAGES], check=True)
