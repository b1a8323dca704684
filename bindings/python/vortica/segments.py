"""Straight vortex segments, and the shapes that are made of them."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from .arrays import Doubles, as_floats, as_points, seal
from .errors import refusal, require_type
from .settings import Vector


@dataclass(frozen=True, eq=False, init=False, repr=False)
class Segments:
    """Straight vortex segments. Vorticity points from `left` to `right` if circulation is positive.

    It keeps read-only float64 copies of its arguments. `a + b` joins two, and `a[mask]` picks some.

    Attributes:
        left: (N, 3), m. Any shape (..., 3) is taken, and flattened.
        right: (N, 3), m.
        circulation: (N,), m²/s. One number will do for all.
        core_radius: (N,), m; 0 is a bare line. One number will do for all.
    """

    left: Doubles
    right: Doubles
    circulation: Doubles
    core_radius: Doubles

    def __init__(
        self, left: ArrayLike, right: ArrayLike, circulation: ArrayLike, core_radius: ArrayLike
    ) -> None:
        starts, ends = as_points("left", left), as_points("right", right)
        if ends.shape != starts.shape:
            raise refusal("right", f"has shape {ends.shape}; it must have left's, {starts.shape}")
        arrays = {
            "left": starts.reshape(-1, 3),
            "right": ends.reshape(-1, 3),
            "circulation": one_each("circulation", circulation, starts.shape[:-1]),
            "core_radius": one_each("core_radius", core_radius, starts.shape[:-1]),
        }
        seal(self, {key: np.array(array, np.float64) for key, array in arrays.items()})
        _core.validate_segments(self)

    @staticmethod
    def join(parts: Iterable["Segments"]) -> "Segments":
        """All the segments of `parts`, in order."""
        tables = [Segments([], [], 0, 0), *parts]
        for table in tables:
            require_type("each part", table, Segments)
        keys = [field.name for field in fields(Segments)]
        return Segments(*(np.concatenate([vars(table)[key] for table in tables]) for key in keys))

    def __add__(self, other: "Segments") -> "Segments":
        return Segments.join([self, other])

    def __getitem__(self, which: int | slice | NDArray[Any] | list[int]) -> "Segments":
        return Segments(*(vars(self)[field.name][which] for field in fields(Segments)))

    def __len__(self) -> int:
        return len(self.left)

    def __setstate__(self, state: dict[str, Any]) -> None:
        seal(self, state)

    def __repr__(self) -> str:
        if not len(self):
            return f"<{type(self).__name__}: none>"
        return (
            f"<{type(self).__name__}: {len(self):,}, circulation {_span(self.circulation)} m²/s, "
            f"core radius {_span(self.core_radius)} m>"
        )


def _span(values: Doubles) -> str:
    low, high = f"{values.min():.4g}", f"{values.max():.4g}"
    return low if low == high else f"{low} to {high}"


def one_each(key: str, values: ArrayLike, shape: tuple[int, ...]) -> NDArray[Any]:
    array = as_floats(key, values)
    if array.shape not in ((), (1,), shape):
        raise refusal(key, f"has shape {array.shape}; it must be a number or have shape {shape}")
    return np.broadcast_to(array, shape or (1,)).ravel()


def ring(
    radius: float = _core.ring_defaults["radius"],
    *,
    segments: int = 64,
    circulation: float = _core.ring_defaults["circulation"],
    core_radius: float | None = None,
    position: Vector = _core.ring_defaults["position"],
    direction: Vector = _core.ring_defaults["direction"],
) -> Segments:
    """A regular polygon of segments.

    Args:
        radius: m, to the corners.
        segments: How many; at least 3.
        circulation: m²/s.
        core_radius: m; None is a quarter of `radius`.
        position: (3,), m; the centre.
        direction: (3,), of any length; the way that a ring of positive circulation travels.
    """
    settings = {
        "radius": radius,
        "segments": segments,
        "circulation": circulation,
        "core_radius": core_radius,
        "position": position,
        "direction": direction,
    }
    return Segments(**_core.make_ring(settings))


def polyline(
    points: ArrayLike, circulation: ArrayLike, core_radius: ArrayLike, *, closed: bool = False
) -> Segments:
    """A segment from each point to the next.

    Args:
        points: (P, 3), m.
        circulation: m²/s; a number, or one for each segment.
        core_radius: m; a number, or one for each segment.
        closed: Whether a last segment goes back to the first point.
    """
    path = as_points("points", points)
    if path.ndim != 2:
        raise refusal("points", f"has shape {path.shape}; it must have shape (P, 3)")
    _core.validate_points(path)
    if closed:
        path = np.concatenate([path, path[:1]])
    return Segments(path[:-1], path[1:], circulation, core_radius)
