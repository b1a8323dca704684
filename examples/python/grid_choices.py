"""The same plume with the grid's default methods, and with the cheap ones."""

import itertools

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.figure import Figure

import vortica
from figure import publish

ADVECTIONS = {"maccormack": "MacCormack", "semi-lagrangian": "Semi-Lagrangian"}
SOLVERS = {"multigrid": "multigrid", "jacobi": "8 Jacobi sweeps"}


def experiment() -> Figure:
    figure, panels = plt.subplots(1, 4, figsize=(11, 4.7))
    for axes, (solver, advection) in zip(
        panels, itertools.product(SOLVERS, ADVECTIONS), strict=True
    ):
        scene = vortica.load_scene("grid-smoke", advection=advection, pressure_solver=solver)
        grid = vortica.GridSimulation(scene)
        reports = [grid.step() for _ in range(330)]
        title = f"{ADVECTIONS[advection]}, {SOLVERS[solver]}"
        axes.imshow(
            1 - np.exp(-grid.density[90:-90].T), origin="lower", cmap="bone", vmin=0, vmax=1
        )
        axes.set_title(title)
        axes.set_axis_off()
        print(
            f"{title}: {1e3 * np.median([each.total_time for each in reports]):.1f} ms a step, "
            f"residual {np.median([each.residual for each in reports]):.1e}, "
            f"divergence {reports[-1].divergence_after:.1e} /s"
        )
    return figure


if __name__ == "__main__":
    publish("grid-choices.jpg", experiment)
