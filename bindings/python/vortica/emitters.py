"""What releases rings and tracers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from numpy.typing import NDArray

from . import _core
from .settings import Settings, Shaped, Vector

_RING = _core.ring_defaults
_TRACER = _core.tracer_defaults


@dataclass(frozen=True, kw_only=True, repr=False)
class RingEmitter(Settings):
    """Releases polygonal vortex rings. It is frozen: `replace` makes a changed copy.

    Attributes:
        position: (3,), m.
        direction: (3,), of any length; the way that a ring of positive circulation travels.
        radius: m, to the polygon's corners.
        segments: How many make a ring; at least 3.
        circulation: m²/s.
        core_radius: m; None is a quarter of `radius`.
        tilt: rad; each ring leans this far, a random way.
        rate: Rings a second.
        initial: How many rings there are at the start.
        lifetime: s; None is for ever.
        buoyancy: m⁴/s², of each ring; negative sinks.
    """

    position: Vector = _RING["position"]
    direction: Vector = _RING["direction"]
    radius: float = _RING["radius"]
    segments: int = _RING["segments"]
    circulation: float = _RING["circulation"]
    core_radius: float | None = _RING["core_radius"]
    tilt: float = _RING["tilt"]
    rate: float = _RING["rate"]
    initial: int = _RING["initial"]
    lifetime: float | None = _RING["lifetime"]
    buoyancy: float = _RING["buoyancy"]

    def __post_init__(self) -> None:
        vars(self).update(_core.settle_ring_emitter(self))


@dataclass(frozen=True, kw_only=True, repr=False)
class TracerEmitter(Shaped):
    """Releases tracers evenly over a shape. It is frozen: `replace` makes a changed copy.

    Attributes:
        shape: A disc, a filled box or sphere, or the surface of a mesh.
        position: (3,), m.
        direction: (3,), of any length; where the shape's z axis points.
        roll: rad, about `direction`.
        radius: m, of a disc or a sphere.
        size: (3,), m; the edges of a box.
        vertices: (V, 3), m from `position`, of a mesh.
        triangles: (T, 3), indices into `vertices`.
        kind: The name of one of the scene's kinds.
        rate: Tracers a second.
        initial: How many tracers there are at the start.
        lifetime: s; None is for ever.
    """

    shape: Literal["disc", "box", "sphere", "mesh"] = _TRACER["shape"]
    position: Vector = _TRACER["position"]
    direction: Vector = _TRACER["direction"]
    roll: float = _TRACER["roll"]
    radius: float = _TRACER["radius"]
    size: Vector = _TRACER["size"]
    vertices: Sequence[Vector] | NDArray[Any] = _TRACER["vertices"]
    triangles: Sequence[Sequence[int]] | NDArray[Any] = _TRACER["triangles"]
    kind: str = _TRACER["kind"]
    rate: float = _TRACER["rate"]
    initial: int = _TRACER["initial"]
    lifetime: float | None = _TRACER["lifetime"]

    def __post_init__(self) -> None:
        self._settle(_core.settle_tracer_emitter(self))

    @staticmethod
    def _keys_of(shape: object) -> set[str]:
        return _core.tracer_emitter_keys(shape)
