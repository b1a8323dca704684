"""How fast a ring travels, against the theory of thin rings."""

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.figure import Figure

import vortica
from figure import publish

CORES = [0.02, 0.03, 0.05, 0.1, 0.2, 0.3]  # m, in a ring of radius 1 m and circulation 1 m²/s
COUNTS = [8, 16, 32, 64, 128, 256, 512, 1024]


def theory(core_radius: float) -> float:
    return float(np.log(8 / core_radius) - 1) / (4 * np.pi)


def speed(count: int, core_radius: float = 0.1, **settings: object) -> float:
    """The distance that the ring covers in a quarter of a second, over that time."""
    sim = vortica.Simulation(vortica.Scene(tolerance=0).replace(**settings), dtype=np.float64)
    sim.add_segments(vortica.ring(1, segments=count, core_radius=core_radius))
    sim.advance(0.25)
    return float(sim.segments.left[:, 2].mean() / sim.time)


def experiment() -> Figure:
    figure, (by_core, by_count) = plt.subplots(1, 2, figsize=(10, 3.8), sharey=True)
    fine = np.geomspace(0.017, 0.35)
    by_core.semilogx(fine, [theory(core) for core in fine], "k", linewidth=1, label="theory")
    for count in (1024, 64):
        speeds = [speed(count, core) for core in CORES]
        by_core.plot(CORES, speeds, "o", label=f"{count:,} segments")
        for core, value in zip(CORES, speeds, strict=True):
            print(
                f"core model, {count} segments, core {core}: {value / theory(core):.4f} of theory"
            )
    by_core.set(title="Core model", xlabel="core radius (m)", ylabel="speed (m/s)", ylim=(0, 0.45))
    by_core.set_xticks(CORES, map(str, CORES))

    by_count.axhline(theory(0.1), color="k", linewidth=1, label="theory, core 0.1 m")
    by_count.semilogx(COUNTS, [speed(count) for count in COUNTS], "o-", label="core model, 0.1 m")
    for r in (1e-3, 1e-5):
        speeds = [speed(count, model="paper", R=r, alpha=1) for count in COUNTS]
        by_count.plot(COUNTS, speeds, "s--", label=f"paper's model, R = {r:g}")
        print(f"paper's model, R = {r:g}: from {min(speeds):.4f} to {max(speeds):.4f} m/s")
    by_count.set(title="The same ring, cut more finely", xlabel="segments")
    by_count.set_xticks(COUNTS, map(str, COUNTS))
    for axes in (by_core, by_count):
        axes.minorticks_off()
        axes.grid()
    by_core.legend()
    by_count.legend(ncols=2, loc="upper center")
    return figure


if __name__ == "__main__":
    publish("ring-speed.png", experiment)
