"""A quick picture, through matplotlib."""

from typing import TYPE_CHECKING, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .arrays import Doubles, Floats, as_floats
from .elements import Snapshot
from .errors import refusal, require_type
from .segments import Segments
from .simulation import Simulation

if TYPE_CHECKING:
    from matplotlib.axes import Axes

BACKGROUND = "#0d1017"
_SEGMENT_COLOR = "#4cc9f0"
_SMOKE_COLOR = (0.86, 0.89, 0.95)
_FLAME_COLOR = (1.0, 0.55, 0.12)
_LABELS = {"age": "age (s)", "speed": "speed (m/s)", "q": "Q (1/s²)"}
_VIEWS = ("xz", "yz", "xy", "zx", "zy", "yx")


def plot(
    subject: Simulation | Snapshot | Segments,
    *,
    view: Literal["xz", "yz", "xy", "zx", "zy", "yx"] = "xz",
    color: Literal["kind", "age", "speed", "q"] | ArrayLike = "kind",
    where: ArrayLike | None = None,
    segments: bool | None = None,
    limits: ArrayLike | None = None,
    ax: "Axes | None" = None,
) -> "Axes":
    """Draws how much smoke lies behind each pixel, and returns the axes.

    Args:
        subject: A simulation, a snapshot of one, or bare segments.
        view: The coordinates that go across and up the picture.
        color: What colors the tracers: a name, or an array of shape (M,).
        where: (M,) booleans; which tracers to draw, as for a slice. None draws all.
        segments: Whether to draw the segments. None draws them only if there are no tracers.
        limits: [[left, right], [bottom, top]], m. None frames all but the farthest tracers.
        ax: Where to draw. None makes a new figure.
    """
    try:
        from matplotlib.collections import LineCollection
    except ImportError as error:
        raise ImportError("vortica.plot needs matplotlib: pip install matplotlib") from error
    require_type("subject", subject, Simulation, Snapshot, Segments)
    if view not in _VIEWS:
        raise refusal("view", f"is {view!r}; it must be one of {', '.join(_VIEWS)}")
    shown = ["xyz".index(name) for name in view]

    subject = subject.snapshot() if isinstance(subject, Simulation) else subject
    snapshot = subject if isinstance(subject, Snapshot) else None
    table = subject.segments if isinstance(subject, Snapshot) else subject
    points = snapshot.tracers.position[:, shown] if snapshot else np.empty((0, 2))
    chosen = np.ones(len(points), bool) if where is None else np.asarray(where)
    if chosen.shape != (len(points),) or chosen.dtype != bool:
        raise refusal("where", f"must hold {len(points)} booleans, one for each tracer")
    points = points[chosen]
    lines = np.stack([table.left[:, shown], table.right[:, shown]], axis=1)
    if not (len(points) == 0 if segments is None else segments):
        lines = lines[:0]
    values = _values(snapshot, color) if snapshot else None
    box = _frame(points, lines) if limits is None else as_floats("limits", limits).astype(float)
    if box.shape != (2, 2) or not (np.isfinite(box).all() and (box[:, 0] < box[:, 1]).all()):
        raise refusal("limits", f"is {limits!r}; it must be [[left, right], [bottom, top]]")

    if ax is None:
        import matplotlib.pyplot as plt

        ax = plt.figure(layout="constrained").add_subplot()
    if snapshot and len(points) and values is not None:
        _draw_values(ax, points, values[chosen], box, color if isinstance(color, str) else "")
    elif snapshot and len(points):
        _draw_kinds(ax, points, snapshot.tracers.kind[chosen], snapshot.tracers.kind_names, box)
    ax.add_collection(LineCollection(list(lines), colors=_SEGMENT_COLOR, linewidths=0.8))
    ax.set(xlim=box[0], ylim=box[1], aspect="equal", facecolor=BACKGROUND)
    ax.set(xlabel=f"{view[0]} (m)", ylabel=f"{view[1]} (m)")
    if snapshot:
        ax.set_title(f"t = {snapshot.time:.4g} s")
    return ax


def _values(snapshot: Snapshot, color: ArrayLike) -> Floats | None:
    """A number for each tracer, or None to color them by kind."""
    tracers = snapshot.tracers
    if not isinstance(color, str):
        values = as_floats("color", color)
        if values.shape != (len(tracers),) or not np.isfinite(values).all():
            raise refusal("color", f"must hold {len(tracers)} finite numbers, one for each tracer")
        return values
    match color:
        case "kind":
            return None
        case "age":
            return tracers.age
        case "speed":
            return np.asarray(np.linalg.norm(snapshot.field().velocity(tracers.position), axis=1))
        case "q":
            return snapshot.field().q_criterion(tracers.position)
    raise refusal("color", f"is {color!r}; it must be kind, age, speed, q or an array")


def _frame(points: Floats, lines: Floats) -> Doubles:
    corners = lines.reshape(-1, 2)
    if len(points):
        stray = 0.0005 if len(points) > 10_000 else 0
        corners = np.concatenate([corners, np.quantile(points, [stray, 1 - stray], axis=0)])
    low, high = (corners.min(axis=0), corners.max(axis=0)) if len(corners) else np.zeros((2, 2))
    half = 0.55 * np.maximum(high - low, 0.4 * (high - low).max() or 1)
    return np.column_stack([(low + high) / 2 - half, (low + high) / 2 + half])


def _totals(points: Floats, box: Doubles, count: int, weights: Floats | None = None) -> Doubles:
    """The tracers, or their weights, in each pixel. The more there are, the finer the pixels."""
    size = box[:, 1] - box[:, 0]
    pixels = np.ceil(np.clip(np.sqrt(count), 300, 700) * size / size.max()).astype(int)
    totals = np.histogramdd(points, pixels.tolist(), box.tolist(), weights=weights)[0]
    for _ in range(2):  # A slight blur, along each axis in turn.
        padded = np.pad(totals, [(1, 1), (0, 0)])
        totals = (padded[:-2] + 2 * padded[1:-1] + padded[2:]).T / 4
    return np.asarray(totals.T)


def _extent(box: Doubles) -> tuple[float, float, float, float]:
    return box[0, 0], box[0, 1], box[1, 0], box[1, 1]


def _opacity(counts: Doubles) -> Doubles:
    thick = np.quantile(counts[counts > 0], 0.95) if counts.any() else 1
    return np.asarray(1 - np.exp(-1.8 * counts / thick))


def _draw_kinds(
    ax: "Axes", points: Floats, kinds: NDArray[np.uint8], names: tuple[str, ...], box: Doubles
) -> None:
    from matplotlib.colors import to_rgb

    for kind in np.unique(kinds):
        known = {"smoke": _SMOKE_COLOR, "flame": _FLAME_COLOR}.get(names[kind])
        opacity = _opacity(_totals(points[kinds == kind], box, len(points)))
        rgb = np.broadcast_to(known or to_rgb(f"C{kind}"), (*opacity.shape, 3))
        ax.imshow(np.dstack([rgb, opacity]), origin="lower", extent=_extent(box))


def _draw_values(ax: "Axes", points: Floats, values: Floats, box: Doubles, name: str) -> None:
    counts = _totals(points, box, len(points))
    means = _totals(points, box, len(points), values) / np.maximum(counts, 1e-9)
    low, high = np.quantile(values, [0.02, 0.98])
    if name == "q":
        high = np.quantile(np.abs(values), 0.9)
        low = -high
    image = ax.imshow(
        means,
        alpha=np.sqrt(_opacity(counts)),
        cmap="coolwarm" if name == "q" else "plasma",
        vmin=low,
        vmax=high,
        origin="lower",
        extent=_extent(box),
    )
    ax.figure.colorbar(image, ax=ax, label=_LABELS.get(name))
