"""Wind past a sphere, a ring that nears a wall, a buoyant ring, and the jet under a ceiling."""

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import NDArray

import vortica
from figure import publish
from vortica import RingEmitter, Scene, Simulation, Solid


def radii(scene: Scene, steps: int) -> NDArray[np.float64]:
    """The mean radius of the first ring after each step."""
    sim, found = Simulation(scene), []
    for _ in range(steps):
        sim.step()
        found.append(np.hypot(*sim.segments.left[:64, :2].T).mean())
    return np.array(found)


def sphere(axes: Axes) -> None:
    wind = np.array([1.0, 0, 0])
    sim = Simulation(Scene(wind=wind, solids=[Solid(shape="sphere", radius=1)]))
    out = np.random.default_rng(1).normal(size=(2000, 3))
    out /= np.linalg.norm(out, axis=1, keepdims=True)
    exact = wind + (wind - 3 * out[:, :1] * out) / (2 * 1.25**3)
    found = sim.velocity(1.25 * out)
    speed = np.linalg.norm(exact, axis=1)
    print(f"sphere: off by {(np.linalg.norm(found - exact, axis=1) / speed).max():.2%}")
    angle = np.degrees(np.arccos(-out[:, 0]))
    axes.plot(angle, np.linalg.norm(found, axis=1), ".", markersize=3, label="2,000 points")
    axes.plot(np.sort(angle), speed[angle.argsort()], "k", linewidth=1, label="potential flow")
    axes.set(title="Wind past a sphere, at 1.25 radii", xlabel="degrees from upwind")
    axes.set(ylabel="speed over the wind's", xticks=range(0, 181, 45))


def wall(axes: Axes) -> None:
    ring = RingEmitter(position=(0, 0, 1.2), direction=(0, 0, -1), segments=64, initial=1)
    image = ring.replace(position=(0, 0, -1.2), direction=(0, 0, 1))
    exact = radii(Scene(alpha=1, rings=[ring, image]), 400)
    exact = exact[exact < 1]
    time = np.arange(1, len(exact) + 1) / 60
    axes.plot(time, exact, "k", linewidth=1, label="ring and image")
    walls = {"plane": Solid(shape="plane"), "thin plate": Solid(size=(12, 12, 0))}
    for i, (name, solid) in enumerate(walls.items()):
        found = radii(Scene(alpha=1, rings=[ring], solids=[solid]), len(exact))
        print(f"{name}: off by {abs(found / exact - 1).max():.2%}")
        axes.plot(time[8 * i :: 16], found[8 * i :: 16], "o", markersize=4, label=name)
    axes.set(title="A ring nears a wall", xlabel="time (s)", ylabel="radius (m)")


def turner(axes: Axes) -> None:
    time = np.arange(1, 143) / 60
    exact = np.sqrt(0.5**2 + time / np.pi)
    found = radii(Scene(rings=[RingEmitter(segments=64, buoyancy=1, initial=1)]), len(time))
    print(f"buoyant ring: off by {abs(found / exact - 1).max():.2%}")
    axes.plot(time, exact, "k", linewidth=1, label="Turner's law")
    axes.plot(time[::10], found[::10], "o", markersize=4, label="64 segments")
    axes.set(title="A buoyant ring", xlabel="time (s)", ylabel="radius (m)")


def ceiling_jet(axes: Axes) -> None:
    reach = np.array([0.3, 0.5, 0.75, 1, 1.25, 1.5])  # In ceiling heights.
    alpert = 0.195 * reach ** (-5 / 6)
    fine = np.linspace(0.27, 1.55)
    axes.plot(fine, 0.195 * fine ** (-5 / 6), "k", linewidth=1, label="Alpert")
    turn = np.linspace(0, 2 * np.pi, 12, endpoint=False)
    out = np.stack([np.cos(turn), np.sin(turn), 0 * turn], axis=1)
    for power, diameter, height in [(120, 0.6, 2.5), (1000, 1.5, 8), (300, 1, 2.5)]:
        fire = vortica.Fire(diameter=diameter, power=power, smoke_tracers=0, flame_tracers=0)
        ceiling = Solid(shape="plane", position=(0, 0, height), direction=(0, 0, -1))
        sim = Simulation(Scene(fires=[fire], solids=[ceiling]))
        points = height * (reach[:, None, None] * out + (0, 0, 0.98))
        sim.advance(14 * diameter**0.5)
        speeds = []
        for _ in range(400):
            sim.step(5)
            speeds.append((sim.velocity(points) * out).sum(axis=-1).mean(axis=-1))
        speed = np.mean(speeds, axis=0) / (power / height) ** (1 / 3)
        name = f"{power:,} kW under {height} m"
        print(f"ceiling, {name}:", *(f"{ratio:.2f}" for ratio in speed / alpert))
        axes.plot(reach, speed, "o", markersize=4, label=name)
    axes.set(title="The jet under a ceiling", xlabel="distance over the ceiling's height")
    axes.set(ylabel="speed (m/s) over $(Q/H)^{1/3}$", ylim=(0, None))


def experiment() -> Figure:
    figure, grid = plt.subplots(2, 2, figsize=(10, 6.6))
    for axes, part in zip(grid.flat, (sphere, wall, turner, ceiling_jet), strict=True):
        part(axes)
        axes.grid()
        axes.legend()
    return figure


if __name__ == "__main__":
    publish("walls-and-buoyancy.png", experiment)
