"""A straight vortex that diffuses, against the solution of Lamb and Oseen."""

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray

import vortica
from figure import publish

VISCOSITY, CIRCULATION, START_WIDTH = 2.5e-3, 0.01, 0.1  # m²/s, m²/s, m
SPACING = 0.0125  # m, between the lines of the bundle
TIMES = [0, 1, 3]  # s
Array = NDArray[np.float64]


def swirl(radius: Array, time: float) -> Array:
    width2 = START_WIDTH**2 + 4 * VISCOSITY * time
    return CIRCULATION / (2 * np.pi * radius) * -np.expm1(-(radius**2) / width2)


def lines(middles: Array, circulation: Array | float, core_radius: float) -> vortica.Segments:
    half = np.array([0, 0, 50])
    return vortica.Segments(middles - half, middles + half, circulation, core_radius)


def bundle() -> vortica.Segments:
    """Parallel lines that share the Gaussian vorticity, with room for it to spread into."""
    grid = vortica.SampleGrid((-0.55, -0.55, 0), (0.55, 0.55, 0), SPACING).points.reshape(-1, 3)
    middles = grid[np.linalg.norm(grid, axis=1) < 0.55]
    share = np.exp(-np.sum(middles**2, axis=1) / START_WIDTH**2)
    return lines(middles, CIRCULATION * share / share.sum(), SPACING)


def experiment() -> Figure:
    scene = vortica.Scene(dt=0.05, viscosity=VISCOSITY)
    cases = {
        "PSE, in a bundle of lines": (
            scene.replace(diffusion="pse", pse_width=2 * SPACING),
            bundle(),
        ),
        "Core spreading, of one line": (scene, lines(np.zeros(3), CIRCULATION, START_WIDTH)),
    }
    radius = np.linspace(0.001, 0.5, 250)
    figure, row = plt.subplots(1, 2, figsize=(10, 3.8), sharey=True)
    for axes, (name, (settings, segments)) in zip(row, cases.items(), strict=True):
        sim = vortica.Simulation(settings, dtype=np.float64)
        sim.add_segments(segments)
        for time in TIMES:
            sim.advance(time - sim.time)
            speed, truth = sim.velocity(radius[:, None] * [1, 0, 0])[:, 1], swirl(radius, time)
            axes.plot(radius, 1e3 * speed, linewidth=2, label=f"t = {time} s")
            axes.plot(radius, 1e3 * truth, "k:", label="Lamb-Oseen" * (time == TIMES[-1]))
            error = np.abs(speed - truth).max() / truth.max()
            axis = sim.vorticity([0, 0, 0])[2] / (2 * truth[0] / radius[0])
            print(f"{name}, {time} s: speed off by {error:.1%}, vorticity on the axis {axis:.3f}")
        axes.set(title=name, xlabel="distance from the axis (m)", xlim=(0, 0.5), ylim=(0, 11))
        axes.grid()
    row[0].set_ylabel("speed (mm/s)")
    row[1].legend()
    return figure


if __name__ == "__main__":
    publish("lamb-oseen.png", experiment)
