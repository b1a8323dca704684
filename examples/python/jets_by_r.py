"""Jets at three R, and their tracers at positive Q over time: the paper's Figures 7 and 8b."""

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.figure import Figure

import vortica
from figure import SHEET, draw_sheet, publish

RS = [5e-7, 2.5e-6, 1e-5]
STEPS = 150
# The paper gives 200 segments every five steps, and 200 tracers a step. The rest is ours.
RINGS = vortica.RingEmitter(radius=0.5, segments=200, circulation=0.5, rate=60 / 5)
COUNTED = vortica.TracerEmitter(kind="counted", radius=0.5, rate=60 * 200)
JET = vortica.Scene(
    kinds=[vortica.TracerKind("smoke"), vortica.TracerKind("counted")],
    rings=[RINGS],
    tracers=[COUNTED, SHEET],
)


def scenes(r: float) -> dict[str, vortica.Scene]:
    """The paper's kernel is smooth within sqrt(R) / length of a segment: that is the core."""
    core = np.sqrt(r) / (2 * np.pi * RINGS.radius / RINGS.segments)
    return {
        f"paper's model, R = {r:g}": JET.replace(model="paper", R=r, alpha=0.5),
        f"core model, core {core:.2g} m": JET.replace_rings(core_radius=core),
    }


def experiment() -> Figure:
    figure, grid = plt.subplots(2, 4, figsize=(12, 7.6), width_ratios=[1, 1, 1, 1.4])
    for column, r in enumerate(RS):
        for row, (name, scene) in zip(grid, scenes(r).items(), strict=True):
            sim = vortica.Simulation(scene)
            rotating, straining = [0], [0]
            for _ in range(STEPS):
                sim.step()
                q = sim.q_criterion(sim.tracers.position[sim.tracers.of_kind("counted")])
                rotating.append(int(np.sum(q > 0)))
                straining.append(int(np.sum(q < 0)))  # Equation 11, as printed, is -Q.
            draw_sheet(sim, row[column], name)
            row[-1].plot(rotating, f"C{column}", label=name.split(", ")[1])
            row[-1].plot(straining, f"C{column}--")
            print(f"{name}: Q > 0 at {rotating[-1]}, printed Q > 0 at {straining[-1]}")
    for axes in grid[:, -1]:
        axes.plot([], "k", label="Q > 0")
        axes.plot([], "k--", label="printed Q > 0")
        axes.set(xlabel="step", ylabel="tracers", xlim=(0, STEPS), ylim=(0, 200 * STEPS))
        axes.yaxis.set_major_formatter("{x:,.0f}")
        axes.grid()
        axes.legend(loc="upper left")
    return figure


if __name__ == "__main__":
    publish("jets-by-r.jpg", experiment)
