"""Evenly spaced points to sample a flow at."""

from dataclasses import dataclass

import numpy as np

from . import _core
from .arrays import Doubles
from .settings import Settings, Vector


@dataclass(frozen=True, repr=False)
class SampleGrid(Settings):
    """Evenly spaced points, which start at `low` and reach or just pass `high`.

    Attributes:
        low: (3,), m.
        high: (3,), m. A part that equals `low`'s makes a plane.
        spacing: m.
    """

    low: Vector
    high: Vector
    spacing: float

    def __post_init__(self) -> None:
        vars(self).update(_core.settle_sample_grid(self))

    @property
    def shape(self) -> tuple[int, int, int]:
        """How many points there are along x, y and z."""
        return _core.sample_grid_counts(self)

    @property
    def points(self) -> Doubles:
        """(*shape, 3), m."""
        steps = np.moveaxis(np.indices(self.shape), 0, -1)
        return np.ascontiguousarray(np.array(self.low) + self.spacing * steps, np.float64)
