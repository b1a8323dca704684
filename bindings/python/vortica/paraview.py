"""Binary VTK files, for ParaView and PyVista. Each appears whole or not at all."""

from typing import Literal

from . import _core
from .errors import refusal, require_type
from .frame_folder import FrameFolder
from .grid import GridSimulation
from .paths import FilePath, as_path
from .progress import with_bar
from .sample_grid import SampleGrid
from .simulation import Simulation


class ParaViewSeries(FrameFolder["_core.ParaViewSeries"]):
    """A folder of frames, listed by time in `tracers.pvd`, `segments.pvd` and `flow.pvd`, or for a
    `GridSimulation` in `grid.pvd`.

    The lists are complete after every frame, so there is nothing to close.

    Args:
        folder: It is made if need be. One that holds an earlier series is refused.
        overwrite: Whether to delete such a series instead, and no other file.
    """

    def __init__(self, folder: FilePath, *, overwrite: bool = False) -> None:
        self._adopt(_core.ParaViewSeries(as_path(folder), overwrite))

    @classmethod
    def resume(cls, folder: FilePath, simulation: Simulation | GridSimulation) -> "ParaViewSeries":
        """Goes on with the series in `folder`, unless it is another run's.

        Frames after the present step leave the lists, and are written again as the run goes on.
        """
        require_type("simulation", simulation, Simulation, GridSimulation)
        series = cls.__new__(cls)
        series._adopt(_core.ParaViewSeries.resume(as_path(folder), simulation._core))
        return series

    def write(
        self,
        simulation: Simulation | GridSimulation,
        grid: SampleGrid | None = None,
        *,
        progress: bool = False,
    ) -> None:
        """Adds a frame of tracers and segments; with a grid, of velocity, vorticity and Q too.

        A frame of a `GridSimulation` holds its fields.
        """
        _require_subject(simulation, grid)
        with self._lock:
            if isinstance(simulation, GridSimulation):
                return self._core.write_grid(simulation._core)
            with_bar(progress, "frame", lambda to: self._core.write(simulation._core, grid, to))


def _require_subject(simulation: object, grid: object) -> None:
    require_type("simulation", simulation, Simulation, GridSimulation)
    if grid is not None:
        require_type("grid", grid, SampleGrid)
        if isinstance(simulation, GridSimulation):
            raise refusal("grid", "is for vortex simulations; a GridSimulation has its own")


def write_vtp(
    path: FilePath, simulation: Simulation, elements: Literal["tracers", "segments"] = "tracers"
) -> None:
    """Writes the tracers as vertices, or the segments as lines, to one PolyData file."""
    require_type("simulation", simulation, Simulation)
    if elements not in ("tracers", "segments"):
        raise refusal("elements", f'is {elements!r}; it must be "tracers" or "segments"')
    _core.write_vtp(as_path(path), simulation._core, elements == "tracers")


def write_vti(
    path: FilePath,
    simulation: Simulation | GridSimulation,
    grid: SampleGrid | None = None,
    *,
    progress: bool = False,
) -> None:
    """Writes `velocity` (m/s), `vorticity` (1/s) and `q_criterion` (1/s²) to one ImageData file.

    A `GridSimulation` needs no `grid`, and writes its own fields.
    """
    _require_subject(simulation, grid)
    file = as_path(path)
    if isinstance(simulation, GridSimulation):
        return _core.write_grid_vti(file, simulation._core)
    require_type("grid", grid, SampleGrid)
    with_bar(progress, "frame", lambda to: _core.write_vti(file, simulation._core, grid, to))
