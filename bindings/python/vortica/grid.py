"""Smoke, fire and explosions on a grid."""

import os
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _core
from .arrays import Doubles, Floats, as_floats, read_only
from .errors import refusal, require_type
from .grid_scene import Explosion, GridScene, GridSource
from .paths import FilePath, as_path
from .scene import load_scene
from .settings import Vector
from .stepping import Stepping, is_double


class GridReport(NamedTuple):
    """What one step of a grid did.

    Attributes:
        iterations: Of conjugate gradients, or Jacobi's sweeps.
        residual: The share of the divergence that the projection left.
        divergence_before: 1/s; the root mean square, less what fire and sources prescribe.
        divergence_after: Likewise, measured on the new velocity.
        trapped: m³/s, or m²/s in 2D, of gas that sealed air could not let out or draw in.
        cells_per_step: The furthest that air moved along an axis: the Courant number.
        advection_time: s on the wall clock, as are the rest.
    """

    iterations: int = 0
    residual: float = 0
    divergence_before: float = 0
    divergence_after: float = 0
    trapped: float = 0
    cells_per_step: float = 0
    advection_time: float = 0
    solid_time: float = 0
    source_time: float = 0
    force_time: float = 0
    projection_time: float = 0

    @property
    def total_time(self) -> float:
        """s; the sum of the stages."""
        return sum(self[6:])


class GridSimulation(Stepping[_core.GridSimulation, GridReport]):
    """A run of a grid scene.

    Its arrays are read-only copies, indexed [x, z] in 2D and [x, y, z] in 3D. Assign a whole array,
    or anything that broadcasts to it, to set `density`, `temperature`, `fuel` or the velocity.
    Errors, Ctrl-C, threads and pickles are as `Simulation`'s.

    Args:
        scene: A `GridScene`, or what `load_scene` takes. None is still air.
        threads: At most this many; None takes all. Results do not depend on it.
        dtype: float32 or float64.
    """

    _report = GridReport

    def __init__(
        self,
        scene: GridScene | FilePath | None = None,
        *,
        threads: int | None = None,
        dtype: DTypeLike | None = np.float32,
    ) -> None:
        chosen = load_scene(scene) if isinstance(scene, str | os.PathLike) else scene
        chosen = GridScene() if chosen is None else chosen
        require_type("scene", chosen, GridScene)
        self._adopt(_core.GridSimulation(chosen, threads, is_double(dtype)), threads)

    def _adopt(self, core: _core.GridSimulation, threads: int | None) -> None:
        self._core = core
        self._thread_limit = threads
        self._scene = GridScene(**core.scene())
        self._kept: dict[str, tuple[int, Any]] = {}

    @property
    def scene(self) -> GridScene:
        """The settings that the run began with."""
        return self._scene

    @property
    def shape(self) -> tuple[int, ...]:
        """The cells along each axis."""
        return tuple(self._scene.cells)

    @property
    def centres(self) -> tuple[Doubles, ...]:
        """m; the cells' centres along each axis, as arrays that broadcast against the fields."""
        along = [(np.arange(count) + 0.5) * self._scene.cell_size for count in self.shape]
        return tuple(np.meshgrid(*along, indexing="ij", sparse=True))

    # Fields

    def _copy(self, name: str, make: Callable[[], NDArray[Any]]) -> NDArray[Any]:
        revision = self._core.revision()
        if name not in self._kept or self._kept[name][0] != revision:
            self._kept[name] = revision, read_only(make())
        return np.asarray(self._kept[name][1])

    def _field(self, name: str) -> Floats:
        return self._copy(name, lambda: self._core.field(name).reshape(self.shape, order="F"))

    def _flatten(self, key: str, values: ArrayLike, shape: tuple[int, ...]) -> Floats:
        array = as_floats(key, values)
        try:
            # A lone row could run along any axis.
            whole = np.broadcast_to(array, shape if array.ndim in (0, len(shape)) else ())
        except ValueError:
            raise refusal(key, f"has shape {array.shape}; it must have shape {shape}") from None
        with np.errstate(over="ignore"):
            return np.asarray(whole, self.dtype).flatten(order="F")

    def _set_field(self, name: str, values: ArrayLike) -> None:
        self._core.set_field(name, self._flatten(name, values, self.shape))

    @property
    def density(self) -> Floats:
        """1/m; the light that smoke stops."""
        return self._field("density")

    @density.setter
    def density(self, values: ArrayLike) -> None:
        self._set_field("density", values)

    @property
    def temperature(self) -> Floats:
        """K above the air."""
        return self._field("temperature")

    @temperature.setter
    def temperature(self, values: ArrayLike) -> None:
        self._set_field("temperature", values)

    @property
    def fuel(self) -> Floats:
        """1 is all that the air can burn."""
        return self._field("fuel")

    @fuel.setter
    def fuel(self, values: ArrayLike) -> None:
        self._set_field("fuel", values)

    @property
    def pressure(self) -> Floats:
        """m²/s²: over the air's density, and less its weight. Sealed air's has no fixed zero."""
        return self._field("pressure")

    @property
    def divergence(self) -> Floats:
        """1/s, with what fire and sources prescribe."""
        return self._field("divergence")

    @property
    def solid(self) -> NDArray[np.bool_]:
        """Which cells the solids fill."""
        return self._copy("is_solid", lambda: self._field("solid") > 0)

    @property
    def velocity(self) -> Floats:
        """(..., 2) or (..., 3), m/s, at the centres. Set, it is interpolated onto the faces."""

        def make() -> Floats:
            vectors = self._core.velocity()[:, :: 2 if len(self.shape) == 2 else 1]
            return vectors.T.reshape(-1, *self.shape, order="F").transpose(
                *range(1, len(self.shape) + 1), 0
            )

        return self._copy("velocity", make)

    @velocity.setter
    def velocity(self, values: ArrayLike) -> None:
        array, shape = as_floats("velocity", values), (*self.shape, len(self.shape))
        if array.shape not in (shape, shape[-1:]):
            raise refusal("velocity", f"has shape {array.shape}; it must have shape {shape}")
        if not np.isfinite(array).all():
            raise refusal("velocity", "must be finite")
        faces = []
        for axis, part in enumerate(np.moveaxis(np.broadcast_to(array, shape), -1, 0)):
            along = np.moveaxis(part, axis, 0)
            padded = np.concatenate(
                [2 * along[:1] - along[1:2], along, 2 * along[-1:] - along[-2:-1]]
            )
            faces.append(np.moveaxis((padded[:-1] + padded[1:]) / 2, 0, axis))
        self.face_velocity = faces

    def _face_shapes(self) -> list[tuple[int, ...]]:
        return [tuple(map(int, self.shape + more)) for more in np.eye(len(self.shape), dtype=int)]

    @property
    def face_velocity(self) -> tuple[Floats, ...]:
        """m/s; each component on the faces across its axis, which are one more than the cells."""
        return tuple(
            read_only(self._core.face_velocity(axis).reshape(shape, order="F"))
            for axis, shape in enumerate(self._face_shapes())
        )

    @face_velocity.setter
    def face_velocity(self, components: Sequence[ArrayLike]) -> None:
        shapes = self._face_shapes()
        if len(components) != len(shapes):
            raise refusal("face_velocity", f"has {len(components)} parts; it needs {len(shapes)}")
        flat = [
            self._flatten(f"face_velocity[{i}]", components[i], shapes[i])
            for i in range(len(shapes))
        ]
        if not all((np.abs(values) <= 1e9).all() for values in flat):
            raise refusal("velocity", "must be finite, and at most 1e9")
        for axis, values in enumerate(flat):
            self._core.set_face_velocity(axis, values)

    # Changes

    def project(self) -> GridReport:
        """Frees a velocity that was set by hand of divergence, and of flow into walls."""
        return GridReport(*self._core.project())

    def add_source(self, source: GridSource) -> None:
        """Its `start` counts from now."""
        require_type("source", source, GridSource)
        self._core.add_source(source)

    def explode(self, position: Vector | Explosion = (), **settings: Any) -> None:  # noqa: ANN401
        """Sets off an `Explosion`, or one with this position and those of its keywords."""
        whole = position if isinstance(position, Explosion) else Explosion(position=position)
        self._core.explode(whole.replace(**settings))

    def move_solid(self, solid: int, position: Vector) -> None:
        """Takes the middle of that one of the scene's solids to `position` during the next step."""
        self._core.move_solid(solid, position)

    def solid_position(self, solid: int) -> tuple[float, ...]:
        """m; where the middle of that solid is now."""
        return self._core.solid_position(solid)

    # Checkpoints

    @classmethod
    def load(cls, path: FilePath, *, threads: int | None = None) -> "GridSimulation":
        """Goes on from a checkpoint, with the bits of an unbroken run."""
        grid = cls.__new__(cls)
        grid._adopt(_core.GridSimulation.load(as_path(path), threads), threads)
        return grid

    def __getstate__(self) -> dict[str, Any]:
        extra = {key: value for key, value in vars(self).items() if key not in _OWN}
        return {"checkpoint": self._core.to_bytes(), "threads": self._thread_limit, "extra": extra}

    def __setstate__(self, state: dict[str, Any]) -> None:
        threads = state["threads"]
        self._adopt(_core.GridSimulation.from_bytes(state["checkpoint"], threads), threads)
        vars(self).update(state["extra"])

    def __repr__(self) -> str:
        cells = " x ".join(map(str, self.shape))
        when = f"{self.time:.6g} s (step {self.step_count:,})"
        return f"<GridSimulation at {when}: {cells} cells, {self.dtype}>"


_OWN = {"_core", "_thread_limit", "_scene", "_kept"}
