"""What the flow of vortex segments goes around."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from . import _core
from .arrays import Doubles
from .paths import FilePath, as_path
from .settings import Shaped, Vector

_SOLID = _core.solid_defaults


@dataclass(frozen=True, kw_only=True, repr=False)
class Solid(Shaped):
    """What no air, tracer or segment passes. It is frozen: `replace` makes a changed copy.

    Attributes:
        shape: A plane fills all that is behind it. A mesh is a sheet, which need not be closed.
        name: `Simulation.switch_solid` switches all the solids of a name.
        on: Whether it is there.
        position: (3,), m; a centre, or any point of a plane.
        direction: (3,), of any length; where its z axis points, and from a plane into the air.
        roll: rad about `direction`, of a box or a mesh.
        size: (3,), m; the edges of a box. One of 0 makes a thin plate.
        radius: m, of a sphere.
        vertices: (V, 3), m from `position`, of a mesh; see `load_mesh`.
        triangles: (T, 3), indices into `vertices`.
        colour: (3,); the share of red, green and blue light that it reflects.
        cutaway: Whether pictures leave it out where it would hide the smoke.
    """

    shape: Literal["plane", "box", "sphere", "mesh"] = _SOLID["shape"]
    name: str = _SOLID["name"]
    on: bool = _SOLID["on"]
    position: Vector = _SOLID["position"]
    direction: Vector = _SOLID["direction"]
    roll: float = _SOLID["roll"]
    size: Vector = _SOLID["size"]
    radius: float = _SOLID["radius"]
    vertices: Sequence[Vector] | NDArray[Any] = _SOLID["vertices"]
    triangles: Sequence[Sequence[int]] | NDArray[Any] = _SOLID["triangles"]
    colour: Vector = _SOLID["colour"]
    cutaway: bool = _SOLID["cutaway"]

    def __post_init__(self) -> None:
        self._settle(_core.settle_solid(self))

    @staticmethod
    def _keys_of(shape: object) -> set[str]:
        return _core.solid_keys(shape)


def load_mesh(path: FilePath, scale: float = 1) -> tuple[Doubles, NDArray[np.intc]]:
    """The `vertices` and `triangles` of an OBJ, STL or glTF file, for a solid or an emitter.

    glTF's y is up, so it is turned to make z up. `scale` is the metres in the file's unit.
    """
    return _core.load_mesh(as_path(path), scale)
