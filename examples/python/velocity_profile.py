"""The speed beside the middle of one segment, for three R: the paper's Figure 8a."""

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.figure import Figure

import vortica
from figure import publish

LENGTH = 1.0  # m
RS = [1e-4, 1e-3, 1e-2]


def experiment() -> Figure:
    distance = np.linspace(0, 0.3, 3001)
    points = distance[:, None] * [1, 0, 0]
    ends = [(0, 0, -LENGTH / 2), (0, 0, LENGTH / 2)]
    bare = LENGTH / (4 * np.pi * distance[1:] * np.hypot(distance[1:], LENGTH / 2))

    figure, row = plt.subplots(1, 2, figsize=(10, 3.8), sharey=True)
    for r in RS:
        core = np.sqrt(r) / LENGTH  # The width within which the paper's kernel is smoothed.
        segment = vortica.polyline(ends, circulation=1, core_radius=core)
        profiles = {
            f"R = {r:g}": vortica.velocity(segment, points, model="paper", R=r)[:, 1],
            f"core {core:.2g} m": vortica.velocity(segment, points)[:, 1],
        }
        for axes, (label, speed) in zip(row, profiles.items(), strict=True):
            axes.plot(distance, speed, label=label)
            print(f"{label}: peak {speed.max():.3f} m/s at {distance[speed.argmax()]:.4f} m")
    for axes, title in zip(row, ["Paper's model", "Core model"], strict=True):
        axes.plot(distance[1:], bare, "k:", label="Biot-Savart, no core")
        axes.set(title=title, xlabel="distance (m)", xlim=(0, 0.3), ylim=(0, 9))
        axes.grid()
        axes.legend()
    row[0].set_ylabel("speed (m/s)")
    return figure


if __name__ == "__main__":
    publish("velocity-profile.png", experiment)
