"""Integrals of the induced flow, for unit density."""

import numpy as np

from . import _core
from .arrays import Doubles
from .errors import require_type
from .progress import with_bar
from .segments import Segments


def total_strength(segments: Segments) -> Doubles:
    """The sum of circulation (right - left), in m³/s, of shape (3,). Closed loops have none."""
    require_type("segments", segments, Segments)
    return np.array(_core.total_strength(segments))


def impulse(segments: Segments) -> Doubles:
    """Half the integral of position x vorticity, in m⁴/s, of shape (3,).

    For a flat loop it is circulation times area. It depends on the origin unless `total_strength`
    is zero.
    """
    require_type("segments", segments, Segments)
    return np.array(_core.impulse(segments))


def energy(
    segments: Segments, *, tolerance: float = 0, threads: int | None = None, progress: bool = False
) -> float:
    """The kinetic energy in m⁵/s², by the core kernel; infinite if a segment has no core.

    The keywords are as for `velocity`.
    """
    require_type("segments", segments, Segments)
    options = {"tolerance": tolerance, "threads": threads or 0}
    return with_bar(progress, "energy", lambda report: _core.energy(segments, options, report))
