"""Jets of slightly leaning rings at three viscosities: the paper's second benchmark."""

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.figure import Figure

import vortica
from figure import SHEET, draw_sheet, publish

VISCOSITIES = [1e-4, 1e-2, 1e-1]  # m²/s
STEPS, EVERY, SEEDS = 140, 10, 5
PAPER = vortica.load_scene("paper-jet", tolerance=1e-3)
SCENES = {
    "paper's model": PAPER,
    "core model": PAPER.replace(model="core", alpha=vortica.Scene().alpha),
}


def mean_speeds(scene: vortica.Scene) -> list[float]:
    """The mean speed of the smoke, over time."""
    sim, speeds = vortica.Simulation(scene), []
    while sim.step_count < STEPS:
        sim.step(EVERY)
        speeds.append(float(np.linalg.norm(sim.velocity(sim.tracers.position), axis=1).mean()))
    return speeds


def experiment() -> Figure:
    figure, grid = plt.subplots(2, 4, figsize=(12, 7.6), width_ratios=[1, 1, 1, 1.4])
    steps = np.arange(EVERY, STEPS + 1, EVERY)
    for row, (name, base) in zip(grid, SCENES.items(), strict=True):
        for axes, viscosity in zip(row, VISCOSITIES, strict=False):
            scene, label = base.replace(viscosity=viscosity), rf"$\nu$ = {viscosity:g}"
            sim = vortica.Simulation(scene.replace(tracers=[SHEET]))
            sim.step(STEPS)
            draw_sheet(sim, axes, f"{name}, {label}")
            speeds = np.array([mean_speeds(scene.replace(seed=seed)) for seed in range(SEEDS)])
            row[-1].plot(steps, speeds.mean(axis=0), label=f"{label} m²/s")
            row[-1].fill_between(steps, speeds.min(axis=0), speeds.max(axis=0), alpha=0.2)
            print(f"{name}, viscosity {viscosity:g}: speed {speeds[:, -1].mean():.2f} m/s")
        row[-1].set(xlabel="step", ylabel="mean speed of the smoke (m/s)")
        row[-1].set(xlim=(0, STEPS), ylim=(0, 2.5))
        row[-1].grid()
        row[-1].legend(loc="lower right")
    return figure


if __name__ == "__main__":
    publish("jets-by-viscosity.jpg", experiment)
