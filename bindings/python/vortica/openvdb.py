"""Sparse volumes, for Blender and Houdini. They need a build that found OpenVDB."""

from . import _core
from .errors import refusal, require_type
from .frame_folder import FrameFolder
from .grid import GridSimulation
from .paths import FilePath, as_path
from .progress import with_bar
from .simulation import Simulation

has_openvdb: bool = hasattr(_core, "write_vdb")

_VOXEL_SIZE: float = _core.volume_defaults["voxel_size"]
_CROSS_SECTION: float = _core.volume_defaults["cross_section"]
_FLAME_TEMPERATURE: float = _core.volume_defaults["flame_temperature"]


def _options(*values: float) -> dict[str, float]:
    if not has_openvdb:
        raise ImportError(
            "vortica was built without OpenVDB. Install it (on Debian and Ubuntu, libopenvdb-dev "
            "and libboost-iostreams-dev), then reinstall vortica with pip's --no-cache-dir."
        )
    return dict(zip(("voxel_size", "cross_section", "flame_temperature"), values, strict=True))


def _require_defaults(options: dict[str, float]) -> None:
    for key, value in options.items():
        if value != _core.volume_defaults[key]:
            raise refusal(key, "is for tracers; a GridSimulation writes its cells as they are")


def write_vdb(
    path: FilePath,
    simulation: Simulation | GridSimulation,
    *,
    voxel_size: float = _VOXEL_SIZE,
    cross_section: float = _CROSS_SECTION,
    flame_temperature: float = _FLAME_TEMPERATURE,
    progress: bool = False,
) -> None:
    """Writes `density` (1/m), `temperature` (K above the air) and `velocity` (m/s) to one file.

    Args:
        path: The file, which appears whole or not at all.
        simulation: The grids cover its tracers. A `GridSimulation` writes its own cells, with
            `fuel` too, and takes none of the next three.
        voxel_size: m.
        cross_section: m²; the light that one tracer of smoke stops, unless it has soot.
        flame_temperature: K above the air, of a newborn flame tracer. It cools as it ages.
        progress: Whether to show a bar.
    """
    options = _options(voxel_size, cross_section, flame_temperature)
    require_type("simulation", simulation, Simulation, GridSimulation)
    file = as_path(path)
    if isinstance(simulation, GridSimulation):
        _require_defaults(options)
        return _core.write_grid_vdb(file, simulation._core)
    with_bar(progress, "frame", lambda to: _core.write_vdb(file, simulation._core, options, to))


class VdbSequence(FrameFolder["_core.VdbSequence"]):
    """A folder of frames from `smoke_0001.vdb` on, each as `write_vdb` makes it.

    Args:
        folder: It is made if need be. One that holds an earlier sequence is refused.
        overwrite: Whether to delete such a sequence instead, and no other file.
    """

    def __init__(
        self,
        folder: FilePath,
        *,
        voxel_size: float = _VOXEL_SIZE,
        cross_section: float = _CROSS_SECTION,
        flame_temperature: float = _FLAME_TEMPERATURE,
        overwrite: bool = False,
    ) -> None:
        options = _options(voxel_size, cross_section, flame_temperature)
        self._adopt(_core.VdbSequence(as_path(folder), options, overwrite))

    @classmethod
    def resume(
        cls, folder: FilePath, simulation: Simulation | GridSimulation, **options: float
    ) -> "VdbSequence":
        """Goes on with the sequence in `folder`, unless it is another run's.

        Frames after the present step are written again as the run goes on. The sequence keeps its
        `voxel_size`, `cross_section` and `flame_temperature`; give them in case it is empty.
        """
        known = _options(_VOXEL_SIZE, _CROSS_SECTION, _FLAME_TEMPERATURE)
        for key in options.keys() - known.keys():
            raise TypeError(f"resume() got an unexpected keyword argument {key!r}")
        require_type("simulation", simulation, Simulation, GridSimulation)
        sequence = cls.__new__(cls)
        sequence._adopt(_core.VdbSequence.resume(as_path(folder), simulation._core, options))
        for key, kept in sequence._core.options().items():
            if options.get(key, kept) != kept:
                raise refusal(key, f"is {options[key]}, but the frames so far have {kept}")
        return sequence

    def write(self, simulation: Simulation | GridSimulation, *, progress: bool = False) -> None:
        """Adds a frame."""
        require_type("simulation", simulation, Simulation, GridSimulation)
        with self._lock:
            if isinstance(simulation, GridSimulation):
                _require_defaults(self._core.options())
                return self._core.write_grid(simulation._core)
            with_bar(progress, "frame", lambda report: self._core.write(simulation._core, report))
