"""Pool fires on a floor, against the correlations of McCaffrey and of Heskestad."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray

import vortica
from figure import publish

Array = NDArray[np.float64]
POWERS = {20.0: "20 kW", 10_000.0: "10 MW"}
Q_STARS = [0.3, 1.0, 3.0]
HEIGHTS = np.linspace(1, 3, 9)  # In flame heights.
SETTLING, MEASURED = 15, 50  # Puffs
WINDS = [0, 2, 5]  # m/s


def heskestad(power: float, diameter: float) -> float:
    """m; the mean flame height."""
    return float(0.235 * power**0.4 - 1.02 * diameter)


def mccaffrey(power: float, height: Array) -> Array:
    """m/s; the mean speed on the centre line."""
    x = height / power**0.4
    speed = np.select([x < 0.08, x < 0.2], [6.84 * x**0.5, 1.93], 1.12 * x ** (-1 / 3))
    return np.asarray(power**0.2 * speed)


@dataclass
class Plume:
    diameter: float  # m
    flame: float  # m; flame tracers reach this height half the time
    speed: Array  # m/s, at HEIGHTS
    smoke: Array  # (N, 3), m; tracers from many moments


def measure(power: float, q_star: float, wind: float = 0) -> Plume:
    diameter = (power / (1110 * q_star)) ** 0.4
    fire = vortica.Fire(diameter=diameter, power=power, smoke_tracers=500, flame_tracers=1000)
    floor = vortica.Solid(shape="plane")
    scene = vortica.Scene(wind=(wind, 0, 0), tolerance=1e-2, fires=[fire], solids=[floor])
    sim = vortica.Simulation(scene, threads=1)
    axis = np.outer(HEIGHTS * heskestad(power, diameter), (0, 0, 1))
    period = diameter**0.5 / 1.5
    sim.advance(SETTLING * period)
    tips, speeds, smoke = [], [], []
    while sim.time < (SETTLING + MEASURED) * period:
        sim.step(1 + int(period / 15 * 60))
        tracers = sim.tracers
        tips.append(tracers.position[tracers.of_kind("flame"), 2].max())
        speeds.append(sim.velocity(axis)[:, 2])
        smoke.append(tracers.position[tracers.of_kind("smoke")])
    return Plume(diameter, float(np.median(tips)), np.mean(speeds, axis=0), np.vstack(smoke))


def slab(plume: Plume, height: float) -> Array:
    """The smoke near a height. Both are in diameters."""
    smoke = plume.smoke / plume.diameter
    return smoke[abs(smoke[:, 2] - height) < 0.5]


def experiment() -> Figure:
    cases = [(power, q_star, 0) for power in POWERS for q_star in Q_STARS]
    cases += [(10_000, 1, wind) for wind in WINDS[1:]]
    with ThreadPoolExecutor() as pool:
        plumes = dict(zip(cases, pool.map(lambda case: measure(*case), cases), strict=True))

    figure, grid = plt.subplots(2, 3, figsize=(11, 7.4))
    (*by_power, by_q), shapes = grid
    q = np.geomspace(0.22, 4)
    length = np.array([heskestad(1110 * each, 1) for each in q])
    by_q.fill_between(q, 0.75 * length, 1.25 * length, color="0.9", label="within 25%")
    by_q.semilogx(q, length, "k", linewidth=1, label="Heskestad")
    for axes, marker, (power, name) in zip(by_power, "ox", POWERS.items(), strict=True):
        axes.axvspan(0.7, 1.3, color="0.9", label="within 30%")
        axes.axvline(1, color="k", linewidth=1)
        flames = []
        for q_star in Q_STARS:
            plume = plumes[power, q_star, 0]
            flame = heskestad(power, plume.diameter)
            ratio = plume.speed / mccaffrey(power, HEIGHTS * flame)
            axes.plot(ratio, HEIGHTS, "o-", markersize=4, label=f"Q* = {q_star:g}")
            flames.append(plume.flame / plume.diameter)
            widths = [slab(plume, height)[:, :2].std() for height in (2, 10)]
            print(
                f"{name}, Q* = {q_star:g}: speed {ratio.min():.2f} to {ratio.max():.2f}, "
                f"flame {plume.flame / flame:.2f}, width {widths[0]:.2f} to {widths[1]:.2f}"
            )
        axes.set(title=f"Centre-line speed, {name}", xlim=(0.4, 1.6))
        axes.set(xlabel="speed over McCaffrey's", ylabel="height, in flame heights")
        by_q.plot(Q_STARS, flames, marker, markersize=8, fillstyle="none", label=name)
    by_power[0].legend(
        loc="lower right", fontsize="small", frameon=True, edgecolor="w", framealpha=1
    )
    by_q.set(title="Flame height", xlabel="Q*", ylabel="diameters")
    by_q.set_xticks(Q_STARS, [f"{each:g}" for each in Q_STARS])
    by_q.minorticks_off()
    by_q.legend(loc="upper left")

    for axes, wind in zip(shapes, WINDS, strict=True):
        plume = plumes[10_000, 1, wind]
        x, _, z = plume.smoke.T
        axes.hist2d(x, z, bins=70, range=((-12, 48), (0, 60)), cmap="Greys", norm="log", cmin=2)
        axes.set(title=f"Smoke of 10 MW, wind {wind} m/s", xlabel="m", ylabel="m", aspect=1)
        lean = np.degrees(np.arctan(slab(plume, 4)[:, 0].mean() / 4))
        print(f"wind {wind}: leans {abs(lean):.0f}°, {np.mean(z < plume.diameter):.0%} stays low")
    return figure


if __name__ == "__main__":
    publish("fire-plumes.png", experiment)
