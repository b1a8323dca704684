"""Two rings collide, and run on with no lifetimes under a budget of segments."""

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

import vortica
from figure import publish

SHOWN = [4, 6, 6.5, 7.5]  # s
DURATION = 40  # s


def experiment() -> Figure:
    figure, axes = plt.subplot_mosaic("abcd;eeff;gghh", figsize=(11, 7), height_ratios=(1.5, 1, 1))
    sim = vortica.Simulation(vortica.load_scene("colliding-rings", tracers=[]))
    rows = []
    while sim.time < DURATION:
        segments = sim.segments
        slenderness = np.linalg.norm(segments.right - segments.left, axis=1) / segments.core_radius
        strength = np.linalg.norm(vortica.total_strength(segments))
        energy = vortica.energy(segments, tolerance=1e-4)
        rows.append((sim.time, len(segments), energy, slenderness.max(), strength))
        if (moment := round(sim.time, 3)) in SHOWN:
            view = axes["abcd"[SHOWN.index(moment)]]
            lines = np.stack([segments.left[:, 1:], segments.right[:, 1:]], axis=1)
            view.add_collection(LineCollection(list(lines), linewidths=0.6))
            view.set(title=f"{moment:g} s", xlim=(-4, 4), ylim=(-4, 4), aspect=1)
            view.axis("off")
        sim.step(15)

    time, *columns = np.array(rows).T
    labels = ["segments", "energy (m⁵/s²)", "longest, in cores", "total strength (m³/s)"]
    for key, label, values in zip("efgh", labels, columns, strict=True):
        print(f"{label}: first {values[0]:.4g}, most {values.max():.4g}, last {values[-1]:.4g}")
        axes[key].plot(time, values)
        axes[key].set(ylabel=label, xlim=(0, DURATION), ylim=(0, 1.15 * values.max()))
        axes[key].grid()
    for key in "gh":
        axes[key].set_xlabel("time (s)")
    return figure


if __name__ == "__main__":
    publish("colliding-rings.png", experiment)
