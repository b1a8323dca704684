"""What the simulations of both solvers share."""

import os
from collections.abc import Callable
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import DTypeLike

from . import _core
from .errors import refusal
from .paths import FilePath, as_path
from .progress import Report, with_bar

if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_core.note_fork)

Core = TypeVar("Core", _core.Simulation, _core.GridSimulation)
Stages = TypeVar("Stages")


def is_double(dtype: DTypeLike | None) -> bool:
    dtype = np.float32 if dtype is None else dtype
    if np.dtype(dtype) not in (np.float32, np.float64):
        raise refusal("dtype", f"is {np.dtype(dtype)}; it must be float32 or float64")
    return bool(np.dtype(dtype) == np.float64)


class Stepping(Generic[Core, Stages]):
    """A run's clock, precision and checkpoints."""

    _core: Core
    _report: Callable[..., Stages]

    def step(self, count: int = 1, *, progress: bool = False) -> Stages:
        """Takes `count` steps of the scene's `dt`, and reports the last. It can show a bar."""
        if not 0 <= count < 2**63 or count % 1:
            raise refusal("count", f"is {count}; it must be a whole number of steps, at least 0")
        return self._step(int(count), 2**63 - 1, progress)

    def _step(self, count: int, last_step: int, progress: bool) -> Stages:
        def work(report: Report) -> Stages:
            done, last = self._core.step_awhile(count, last_step)
            while done < count:
                if report:
                    report(done / count)
                more, last = self._core.step_awhile(count - done, last_step)
                done += more
            return self._report(*last)

        return with_bar(progress, "steps", work, count)

    def advance(self, seconds: float, *, progress: bool = False) -> int:
        """Takes the whole steps that fit, and returns how many. The rest is carried over."""
        count = self._core.claim_steps(seconds)
        self.step(count, progress=progress)
        return count

    def run(self, *, progress: bool = False) -> Stages:
        """Steps until the scene's `duration`, and reports the last step."""
        scene = self._core.scene()
        last_step = min(round(scene["duration"] / scene["dt"]), 2**63 - 1)
        return self._step(max(last_step - self.step_count, 0), last_step, progress)

    @property
    def time(self) -> float:
        """s; the simulated time."""
        return self._core.time()

    @property
    def step_count(self) -> int:
        """How many steps have been taken."""
        return self._core.step_count()

    @property
    def dtype(self) -> np.dtype[np.floating[Any]]:
        """The precision of the sums and the tracers, or of a grid's fields."""
        return np.dtype(np.float64 if self._core.is_double() else np.float32)

    @property
    def threads(self) -> int:
        """How many threads a step uses at most."""
        return self._core.threads()

    def save(self, path: FilePath) -> None:
        """Writes a checkpoint. An earlier file at `path` stays until the new one is whole."""
        self._core.save(as_path(path))
