"""The grid solver on a lid-driven cavity, a Taylor-Green vortex and a cylinder's wake."""

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

import vortica
from figure import publish

# From Ghia, Ghia and Shin (1982). Each row is a place, and the velocity there at Re 100 and 1000:
# first across the upright centre line, and then across the level one.
GHIA = np.array([
    [0.9766, 0.84123, 0.65928, 0.9688, -0.05906, -0.21388],
    [0.9688, 0.78871, 0.57492, 0.9609, -0.07391, -0.27669],
    [0.9609, 0.73722, 0.51117, 0.9531, -0.08864, -0.33714],
    [0.9531, 0.68717, 0.46604, 0.9453, -0.10313, -0.39188],
    [0.8516, 0.23151, 0.33304, 0.9063, -0.16914, -0.51550],
    [0.7344, 0.00332, 0.18719, 0.8594, -0.22445, -0.42665],
    [0.6172, -0.13641, 0.05702, 0.8047, -0.24533, -0.31966],
    [0.5, -0.20581, -0.06080, 0.5, 0.05454, 0.02526],
    [0.4531, -0.21090, -0.10648, 0.2344, 0.17527, 0.32235],
    [0.2813, -0.15662, -0.27805, 0.2266, 0.17507, 0.33075],
    [0.1719, -0.10150, -0.38289, 0.1563, 0.16077, 0.37095],
    [0.1016, -0.06434, -0.29730, 0.0938, 0.12317, 0.32627],
    [0.0703, -0.04775, -0.22220, 0.0781, 0.10890, 0.30353],
    [0.0625, -0.04192, -0.20196, 0.0703, 0.10091, 0.29012],
    [0.0547, -0.03717, -0.18109, 0.0625, 0.09233, 0.27485],
])  # fmt: skip


def cavity(reynolds: int, column: int, axes: Axes) -> None:
    lid = vortica.GridSide("top", velocity=(1, 0))
    grid = vortica.GridSimulation(
        vortica.GridScene(cells=(128, 128), viscosity=1 / reynolds, sides=[lid])
    )
    grid.advance(50)
    u, w = grid.face_velocity
    places = grid.centres[0].ravel()
    worst = 0.0
    for ours, table, label in [
        (u[64], GHIA[:, :3], "u against z"),
        (w[:, 64], GHIA[:, 3:], "w against x"),
    ]:
        worst = max(worst, np.abs(np.interp(table[:, 0], places, ours) - table[:, column]).max())
        axes.plot(places, ours, label=label)
        (dots,) = axes.plot(table[:, 0], table[:, column], "k.")
    dots.set_label("Ghia et al.")
    axes.set(title=f"Cavity, Re {reynolds}", xlabel="place (m)", ylabel="velocity (m/s)")
    axes.legend()
    print(f"cavity at Re {reynolds}: off by {worst:.4f}")


def taylor_green(axes: Axes) -> None:
    viscosity, times = 0.01, np.linspace(0, 5, 11)
    theory = np.exp(-2 * np.pi**2 * viscosity * times)
    for advection in ("maccormack", "semi-lagrangian"):
        scene = vortica.GridScene(cells=(64, 64), boundary="free-slip", viscosity=viscosity)
        grid = vortica.GridSimulation(scene.replace(advection=advection))
        x, z = (np.pi * each for each in grid.centres)
        grid.velocity = np.stack([np.sin(x) * np.cos(z), -np.cos(x) * np.sin(z)], axis=-1)
        speeds = []
        for time in times:
            grid.advance(max(time - grid.time, 0))
            speeds.append(np.linalg.norm(grid.velocity))
        left = np.array(speeds) / speeds[0]
        axes.plot(times, left, "o", label=advection)
        print(f"Taylor-Green, {advection}: off by {100 * np.abs(left / theory - 1).max():.2f}%")
    axes.plot(times, theory, "k", linewidth=1, label="theory")
    axes.set(title="Taylor-Green vortex", xlabel="time (s)", ylabel="share of the first speed")
    axes.legend()


def wake() -> None:
    """Shedding at Re 100, in a stream 16 diameters wide."""
    scene = vortica.GridScene(
        cells=(384, 256),
        width=24,
        dt=1 / 20,
        boundary="free-slip",
        viscosity=0.01,
        sides=[vortica.GridSide("left", "inflow", (1, 0)), vortica.GridSide("right", "open")],
        solids=[vortica.GridSolid(position=(8, 8), radius=0.5)],
        sources=[vortica.GridSource(position=(9.5, 8), radius=0.5, velocity=(0, 1), duration=1)],
    )
    grid = vortica.GridSimulation(scene)
    grid.advance(60)
    sway = []
    for _ in range(600):
        grid.step()
        sway.append(grid.face_velocity[1][176, 128])
    crossings = np.flatnonzero(np.diff(np.sign(sway)) > 0)
    print(f"cylinder at Re 100: Strouhal number {1 / (scene.dt * np.diff(crossings).mean()):.3f}")


def experiment() -> Figure:
    figure, (slow, fast, vortex) = plt.subplots(1, 3, figsize=(11, 3.6))
    cavity(100, 1, slow)
    cavity(1000, 2, fast)
    taylor_green(vortex)
    wake()
    return figure


if __name__ == "__main__":
    publish("grid-flows.png", experiment)
