"""Two rings that pass through each other, against the equations of two true circles."""

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray

import vortica
from figure import publish

CORE, SEGMENTS, SECONDS = 0.1, 256, 10
START = np.array([[1.0, 0.0], [1.0, 0.5]])  # The radius and the height of each ring, in m.
Array = NDArray[np.float64]


def simulate(scene: vortica.Scene) -> Array:
    """(time, ring, radius or height), ten times a second."""
    sim = vortica.Simulation(scene, dtype=np.float64)
    for radius, z in START:
        sim.add_segments(
            vortica.ring(radius, segments=SEGMENTS, core_radius=CORE, position=(0, 0, z))
        )
    path = []
    for _ in range(10 * SECONDS + 1):
        x, y, z = sim.segments.left.reshape(2, SEGMENTS, 3).T
        path.append([np.hypot(x, y).mean(axis=0), z.mean(axis=0)])
        sim.advance(0.1)
    return np.swapaxes(path, 1, 2)


def circles() -> Array:
    """The same, by quadrature round each circle and classical Runge-Kutta. It uses only NumPy."""
    cosine = np.cos(np.linspace(0, 2 * np.pi, 720, endpoint=False))

    def slope(rings: Array) -> Array:
        (r, z), (a, height) = rings.T[:, :, None, None], rings.T[:, None, :, None]
        weight = a / 2 * (r**2 + a**2 - 2 * r * a * cosine + (z - height) ** 2 + CORE**2) ** -1.5
        parts = [weight * (z - height) * cosine, weight * (a - r * cosine)]
        return np.stack([part.mean(axis=2).sum(axis=1) for part in parts], axis=1)

    path, dt = [START], 0.01
    for _ in range(100 * SECONDS):
        k1 = slope(path[-1])
        k2 = slope(path[-1] + dt / 2 * k1)
        k3 = slope(path[-1] + dt / 2 * k2)
        k4 = slope(path[-1] + dt * k3)
        path.append(path[-1] + dt / 6 * (k1 + 2 * k2 + 2 * k3 + k4))
    return np.array(path[::10])


def experiment() -> Figure:
    exact = vortica.Scene(tolerance=0)
    same_width = (CORE * 2 * np.pi / SEGMENTS) ** 2
    scenes = {
        "core model": exact,
        "core model, Euler": exact.replace(integrator="euler"),
        "paper's model": exact.replace(model="paper", R=same_width, alpha=1),
    }
    truth = circles()
    figure, (paths, errors) = plt.subplots(1, 2, figsize=(10, 3.8), width_ratios=[3, 2])
    for name, scene in scenes.items():
        path = simulate(scene)
        paths.plot(path[:, 0, 1], path[:, 0, 0], label=name, linewidth=2)
        error = np.linalg.norm(path - truth, axis=2).max(axis=1)
        errors.semilogy(np.arange(1, len(error)) / 10, error[1:])
        print(f"{name}: at most {error.max():.4f} m from the circles")
    paths.plot(truth[::2, 0, 1], truth[::2, 0, 0], "k.", markersize=4, label="true circles")
    paths.set(title="The path of the ring that starts behind", ylim=(0.6, 1.42))
    paths.set(xlabel="height (m)", ylabel="radius (m)")
    paths.legend(ncols=2, loc="upper center")
    errors.set(title="Distance from the circles", xlabel="time (s)", ylabel="m")
    paths.grid()
    errors.grid()
    return figure


if __name__ == "__main__":
    publish("leapfrog.png", experiment)
