"""The flow that segments induce."""

from collections.abc import Callable
from typing import Any

from numpy.typing import ArrayLike

from . import _core
from .arrays import Floats, as_points
from .device import Backend, for_any_machine
from .errors import require_type
from .progress import Report, with_bar
from .scene import Model
from .segments import Segments
from .settings import Vector

_R: float = _core.field_defaults["R"]


class Field:
    """The flow of some segments, which keeps its preparation and memory between calls.

    Each method takes `points` of shape (..., 3), in m. float32 points are summed in float32, and
    anything else in float64; the result has that dtype. `progress=True` shows a bar. Threads can
    share a field.

    Args:
        segments: What induces the flow.
        model: "core" for each segment's own core, or "paper" for the paper's equation 4.
        R: The regularisation of that equation. Only that model reads it.
        tolerance: The L2 error allowed over the points, relative to the exact sum. 0 is exact.
        threads: At most this many; None takes all. Results do not depend on it.
        wind: (3,), m/s; added to the velocity.
        backend: "cpu", "cuda", or "auto" for a sound GPU in calls of a billion pairs or more.

    Attributes:
        used_fast_sum: Whether the last call found the fast sum quicker, and accurate enough.
    """

    used_fast_sum: bool = False

    def __init__(
        self,
        segments: Segments,
        *,
        model: Model = "core",
        R: float = _R,
        tolerance: float = 0,
        threads: int | None = None,
        wind: Vector | None = None,
        backend: Backend = "auto",
    ) -> None:
        require_type("segments", segments, Segments)
        given = {"model": model, "R": R, "tolerance": tolerance, "threads": threads, "wind": wind}
        options = {key: value for key, value in given.items() if value is not None}
        self._core = _core.Field(segments, options | {"backend": backend})

    @classmethod
    def _around(cls, core: _core.Field) -> "Field":
        field = cls.__new__(cls)
        field._core = core
        return field

    def velocity(self, points: ArrayLike, *, progress: bool = False) -> Floats:
        """(..., 3), m/s."""
        return self._sum(self._core.velocity, points, progress)

    def velocity_gradient(self, points: ArrayLike, *, progress: bool = False) -> Floats:
        """(..., 3, 3), 1/s; element [..., i, j] is du_i/dx_j."""
        return self._sum(self._core.velocity_gradient, points, progress)

    def vorticity(self, points: ArrayLike, *, progress: bool = False) -> Floats:
        """(..., 3), 1/s; the curl of the velocity. The tolerance applies to the gradient."""
        return self._sum(self._core.vorticity, points, progress)

    def q_criterion(self, points: ArrayLike, *, progress: bool = False) -> Floats:
        """(...), 1/s²; (rotation² - strain²) / 2. The tolerance applies to the gradient."""
        return self._sum(self._core.q_criterion, points, progress)

    def potential(self, points: ArrayLike, *, progress: bool = False) -> Floats:
        """(..., 3), m²/s; the vector potential, whose curl is the core model's velocity."""
        return self._sum(self._core.potential, points, progress)

    def _sum(
        self,
        quantity: Callable[[Floats, Report], tuple[Floats, bool]],
        points: ArrayLike,
        progress: bool,
    ) -> Floats:
        array = as_points("points", points)
        values, self.used_fast_sum = with_bar(progress, "sum", lambda to: quantity(array, to))
        return values.reshape(array.shape[:-1] + values.shape[1:])

    def __getstate__(self) -> dict[str, Any]:
        return {"segments": self._core.segments(), "options": for_any_machine(self._core.options())}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._core = _core.Field(Segments(**state["segments"]), state["options"])

    def __repr__(self) -> str:
        options, count = self._core.options(), len(self._core.segments()["left"])
        accuracy = f"tolerance {options['tolerance']:g}" if options["tolerance"] else "exact"
        return f"<Field of {count:,} segments: {options['model']} model, {accuracy}>"


def velocity(
    segments: Segments,
    points: ArrayLike,
    *,
    model: Model = "core",
    R: float = _R,
    tolerance: float = 0,
    threads: int | None = None,
    backend: Backend = "auto",
    progress: bool = False,
) -> Floats:
    """The velocity that `segments` induce, in m/s, of shape (..., 3).

    Args:
        segments: What induces the flow.
        points: (..., 3), m. float32 is summed in float32, and anything else in float64.
        model: "core" for each segment's own core, or "paper" for the paper's equation 4.
        R: The regularisation of that equation. Only that model reads it.
        tolerance: The L2 error allowed over the points, relative to the exact sum. 0 is exact.
        threads: At most this many; None takes all. Results do not depend on it.
        backend: "cpu", "cuda", or "auto" for a sound GPU in calls of a billion pairs or more.
        progress: Whether to show a bar.
    """
    field = Field(segments, model=model, R=R, tolerance=tolerance, threads=threads, backend=backend)
    return field.velocity(points, progress=progress)


def velocity_gradient(
    segments: Segments,
    points: ArrayLike,
    *,
    model: Model = "core",
    R: float = _R,
    tolerance: float = 0,
    threads: int | None = None,
    backend: Backend = "auto",
    progress: bool = False,
) -> Floats:
    """du_i/dx_j at [..., i, j], in 1/s, of shape (..., 3, 3). Arguments are as for `velocity`."""
    field = Field(segments, model=model, R=R, tolerance=tolerance, threads=threads, backend=backend)
    return field.velocity_gradient(points, progress=progress)


def vorticity(
    segments: Segments,
    points: ArrayLike,
    *,
    model: Model = "core",
    R: float = _R,
    tolerance: float = 0,
    threads: int | None = None,
    backend: Backend = "auto",
    progress: bool = False,
) -> Floats:
    """The curl of the velocity, in 1/s, of shape (..., 3). Arguments are as for `velocity`."""
    field = Field(segments, model=model, R=R, tolerance=tolerance, threads=threads, backend=backend)
    return field.vorticity(points, progress=progress)


def q_criterion(
    segments: Segments,
    points: ArrayLike,
    *,
    model: Model = "core",
    R: float = _R,
    tolerance: float = 0,
    threads: int | None = None,
    backend: Backend = "auto",
    progress: bool = False,
) -> Floats:
    """(rotation² - strain²) / 2, in 1/s², of shape (...). Arguments are as for `velocity`.

    It is positive in vortex cores, in both models. The paper's equation 11 is its negative.
    """
    field = Field(segments, model=model, R=R, tolerance=tolerance, threads=threads, backend=backend)
    return field.q_criterion(points, progress=progress)
