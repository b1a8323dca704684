"""Everything that defines a run on a grid.

A place or a velocity has one number for each axis: x and z in 2D, or x, y and z. Temperatures are
in K above the air's, and density is the light that smoke stops in 1/m.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from . import _core
from .errors import refusal
from .paths import FilePath, as_path
from .settings import Settings, Vector, as_tuple
from .stepping import is_double

Boundary = Literal["no-slip", "free-slip", "open", "inflow"]

_GRID = _core.grid_defaults
_EXPLOSION = _core.explosion_defaults


def _as_picture(mask: ArrayLike) -> str:
    """The text of a scene file for an array that is indexed as the grid is."""
    blocks = np.asarray(mask)
    if blocks.ndim not in (2, 3) or not blocks.size or not np.isin(blocks, (0, 1)).all():
        raise refusal("mask", "must be text, or a 2D or 3D array of booleans")
    plans = np.where(np.atleast_3d(blocks).T[:, ::-1], b"#", b".")
    return "\n".join("".join(line.tobytes().decode() + "\n" for line in plan) for plan in plans)


@dataclass(frozen=True, kw_only=True, repr=False)
class _Region(Settings):
    shape: Literal["box", "sphere", "mask"] | None = None
    position: Vector = ()
    radius: float | None = None
    size: Vector = ()
    mask: str | ArrayLike = ""

    def _with_picture(self) -> dict[str, object]:
        drawn = isinstance(self.mask, str)
        return vars(self) | {"mask": self.mask if drawn else _as_picture(self.mask)}


@dataclass(frozen=True, kw_only=True, repr=False)
class GridSource(_Region):
    """Holds the air in a region at the values that are not None.

    Attributes:
        shape: None follows from `radius` or `mask`, and is otherwise "box".
        position: m, of its middle; by default the grid's.
        radius: m, of a sphere.
        size: m, of a box or a mask; by default the grid's.
        mask: Booleans indexed as the grid is, or a scene file's picture; stretched over the box.
        density: 1/m.
        temperature: K above the air.
        fuel: 1 is all that the air can burn.
        velocity: m/s, before the projection.
        outflow: m³/s of new gas, or m²/s in 2D; negative for a drain.
        noise: The share by which density, temperature and fuel may dip, in drifting patches.
        start: s.
        duration: s; None is for ever.
    """

    density: float | None = None
    temperature: float | None = None
    fuel: float | None = None
    velocity: Vector = ()
    outflow: float = 0
    noise: float = 0
    start: float = 0
    duration: float | None = None

    def __post_init__(self) -> None:
        vars(self).update(_core.settle_grid_source(self._with_picture()))


@dataclass(frozen=True, kw_only=True, repr=False)
class GridSolid(_Region):
    """A region that the air cannot enter. Its first five attributes are as `GridSource`'s.

    Attributes:
        boundary: The two differ only through viscosity.
        velocity: m/s.
        period: s. With one it swings to and fro, and `velocity` is its fastest.
    """

    boundary: Literal["no-slip", "free-slip"] = "no-slip"
    velocity: Vector = ()
    period: float | None = None

    def __post_init__(self) -> None:
        vars(self).update(_core.settle_grid_solid(self._with_picture()))


@dataclass(frozen=True, kw_only=True, repr=False)
class Explosion(Settings):
    """A ball that makes gas at an even rate, and is held as a `GridSource` is meanwhile.

    Attributes:
        position: m; by default the middle of the grid.
        radius: m; None is a thirtieth of the grid's width.
        expansion: The gas that it makes, in volumes of the ball.
    """

    position: Vector = ()
    radius: float | None = None
    expansion: float = _EXPLOSION["expansion"]
    density: float = _EXPLOSION["density"]
    temperature: float = _EXPLOSION["temperature"]
    fuel: float = _EXPLOSION["fuel"]
    noise: float = _EXPLOSION["noise"]
    start: float = _EXPLOSION["start"]
    duration: float = _EXPLOSION["duration"]

    def __post_init__(self) -> None:
        vars(self).update(_core.settle_explosion(self))


@dataclass(frozen=True, repr=False)
class GridSide(Settings):
    """One side of the grid, and the air that comes in through it.

    Attributes:
        side: The low or high end of x, y or z.
        boundary: None is the scene's.
        velocity: m/s, of an inflow, of the air outside an open side, or of a wall along itself.
    """

    side: Literal["left", "right", "front", "back", "bottom", "top"]
    boundary: Boundary | None = None
    velocity: Vector = ()
    density: float = 0
    temperature: float = 0
    fuel: float = 0

    def __post_init__(self) -> None:
        vars(self).update(_core.settle_grid_side(self))


@dataclass(frozen=True, kw_only=True, repr=False)
class GridScene(Settings):
    """The settings of a run on a grid. It is frozen: `replace` makes a changed copy. A bad value
    raises `ValueError` at once.

    Attributes:
        description: One line of text.
        dt: s; the step.
        duration: s; how long `GridSimulation.run` goes on.
        seed: Sets the sources' noise.
        cells: Along x and z, or x, y and z. They are cubes, and the grid starts at the origin.
        width: m, along x.
        boundary: Of the sides that `sides` leaves out.
        gravity: m/s².
        air_temperature: K.
        smoke_weight: What a density of 1 adds to the air's weight, as a share of it.
        viscosity: m²/s.
        confinement: 1/s; how fast small vortices are spun up.
        cooling: 1/s.
        dissipation: 1/s, of density.
        ignition_temperature: K above the air.
        flame_temperature: Likewise; burning heats nothing past it.
        burn_rate: 1/s.
        heat_yield: K, from a fuel of 1.
        soot_yield: 1/m, likewise.
        gas_yield: Volumes of new gas, likewise.
        advection: The second is cheaper, and blurs.
        pressure_solver: The second is cheaper, and leaves most of the divergence.
        tolerance: The share of the divergence that multigrid may leave.
        sweeps: Of Jacobi.
        smoke_colour: (3,); the share of red, green and blue light scattered. The flow ignores it.
    """

    description: str = _GRID["description"]
    dt: float = _GRID["dt"]
    duration: float = _GRID["duration"]
    seed: int = _GRID["seed"]
    cells: Sequence[int] = _GRID["cells"]
    width: float = _GRID["width"]
    boundary: Literal["no-slip", "free-slip", "open"] = _GRID["boundary"]
    gravity: float = _GRID["gravity"]
    air_temperature: float = _GRID["air_temperature"]
    smoke_weight: float = _GRID["smoke_weight"]
    viscosity: float = _GRID["viscosity"]
    confinement: float = _GRID["confinement"]
    cooling: float = _GRID["cooling"]
    dissipation: float = _GRID["dissipation"]
    ignition_temperature: float = _GRID["ignition_temperature"]
    flame_temperature: float = _GRID["flame_temperature"]
    burn_rate: float = _GRID["burn_rate"]
    heat_yield: float = _GRID["heat_yield"]
    soot_yield: float = _GRID["soot_yield"]
    gas_yield: float = _GRID["gas_yield"]
    advection: Literal["maccormack", "semi-lagrangian"] = _GRID["advection"]
    pressure_solver: Literal["multigrid", "jacobi"] = _GRID["pressure_solver"]
    tolerance: float = _GRID["tolerance"]
    sweeps: int = _GRID["sweeps"]
    smoke_colour: Vector = _GRID["smoke_colour"]
    sides: Sequence[GridSide] = ()
    sources: Sequence[GridSource] = ()
    explosions: Sequence[Explosion] = ()
    solids: Sequence[GridSolid] = ()

    def __post_init__(self) -> None:
        kinds = {
            "sides": GridSide,
            "sources": GridSource,
            "explosions": Explosion,
            "solids": GridSolid,
        }
        lists = {key: as_tuple(key, getattr(self, key), kind) for key, kind in kinds.items()}
        vars(self).update(_core.settle_grid_scene(vars(self) | lists) | lists)

    @property
    def cell_size(self) -> float:
        """m."""
        return self.width / self.cells[0]

    def memory_needed(self, dtype: DTypeLike = np.float32) -> float:
        """About the bytes that a `GridSimulation` of it holds."""
        return _core.memory_needed(self, is_double(dtype))

    def to_toml(self) -> str:
        """The text of a scene file that gives this scene."""
        return _core.to_toml(self)

    def save(self, path: FilePath) -> None:
        """Writes a scene file, for `load_scene` or `vortica run`."""
        _core.save_scene(as_path(path), self)
