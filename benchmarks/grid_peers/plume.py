"""The work that each solver is given: a plume of warm smoke in a cube with open sides."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import vortica

Array = NDArray[np.floating]


class Fields(NamedTuple):
    velocity: list[Array]  # On the faces.
    density: Array
    temperature: Array

    def divergence(self) -> float:
        """1/s; the root mean square, in a cube 1 m wide."""
        change = sum(np.diff(part.astype(float), axis=i) for i, part in enumerate(self.velocity))
        return float(np.sqrt(np.mean(np.square(change))) * len(self.density))


class Plume:
    """Its start is the flow after 1.7 s, when it fills much of the cube's height."""

    density = 1.0
    temperature = 30.0
    lift = 9.81 / 293  # m/s² for each K
    tolerance = 1e-3

    def __init__(self, axes: int, cells: int, threads: int) -> None:
        self.axes, self.cells, self.threads = axes, cells, threads
        self.dt = 2 / cells  # The fastest air moves about two cells a step.
        source = vortica.GridSource(
            position=[0.5] * (axes - 1) + [0.15],
            radius=0.06,
            density=self.density,
            temperature=self.temperature,
        )
        self.scene = vortica.GridScene(
            cells=[cells] * axes, dt=self.dt, boundary="open", sources=[source]
        )
        ball = vortica.GridSolid(position=source.position, radius=source.radius)
        self.source = vortica.GridSimulation(self.scene.replace(solids=[ball])).solid.astype(
            np.float32
        )
        grid = vortica.GridSimulation(self.scene.replace(sources=[source.replace(noise=0.3)]))
        report = grid.step(round(1.7 / self.dt))
        self.divergence_before = report.divergence_before * cells ** (axes / 2)  # Its 2-norm.
        self.start = Fields(list(grid.face_velocity), grid.density, grid.temperature)


class VorticaPlume:
    def __init__(self, plume: Plume, tolerance: float) -> None:
        self.grid = vortica.GridSimulation(
            plume.scene.replace(tolerance=tolerance), threads=plume.threads
        )
        self.grid.face_velocity, self.grid.density, self.grid.temperature = plume.start

    def step(self) -> None:
        self.grid.step()

    def fields(self) -> Fields:
        return Fields(list(self.grid.face_velocity), self.grid.density, self.grid.temperature)
