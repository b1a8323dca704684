"""Copies of a simulation's elements. Their arrays are read-only, and no later step changes them."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .arrays import Doubles, Floats, read_only, seal
from .device import for_any_machine
from .errors import refusal
from .field import Field
from .segments import Segments


@dataclass(frozen=True, eq=False, init=False, repr=False)
class LiveSegments(Segments):
    """A simulation's segments at one time, in order of creation. They are `Segments`, with:

    Attributes:
        id: (N,); it rises in order of creation, and is never reused.
        birth: (N,), s.
        expiry: (N,), s; infinite for a segment that lives for ever.
        buoyancy: (N,), m⁴/s².
        time: s; when the copy was taken.
    """

    id: NDArray[np.uint64]
    birth: Doubles
    expiry: Doubles
    buoyancy: Doubles
    time: float

    def __setstate__(self, state: dict[str, Any]) -> None:
        seal(self, {"buoyancy": np.zeros(len(state["id"]))} | state)  # Older pickles lack it.

    @cached_property
    def age(self) -> Doubles:
        """(N,), s."""
        return read_only(self.time - self.birth)


@dataclass(frozen=True, eq=False, init=False, repr=False)
class Tracers:
    """A simulation's tracers at one time, in order of creation.

    Attributes:
        position: (M, 3), m, in the simulation's dtype.
        kind: (M,); indices into `kind_names`.
        id: (M,); it rises in order of creation, and is never reused.
        birth: (M,), s.
        expiry: (M,), s; infinite for a tracer that lives for ever.
        soot: (M,), kg; 0 except in the smoke of a `Fire`.
        time: s; when the copy was taken.
        kind_names: The names of the scene's kinds.
    """

    position: Floats
    kind: NDArray[np.uint8]
    id: NDArray[np.uint64]
    birth: Doubles
    expiry: Doubles
    soot: NDArray[np.float32]
    time: float
    kind_names: tuple[str, ...]

    @cached_property
    def age(self) -> Doubles:
        """(M,), s."""
        return read_only(self.time - self.birth)

    def of_kind(self, name: str) -> NDArray[np.bool_]:
        """(M,); which tracers are of the kind with this name."""
        if name not in self.kind_names:
            raise refusal("name", f'is "{name}"; it must be one of {", ".join(self.kind_names)}')
        return np.asarray(self.kind == self.kind_names.index(name))

    def __setstate__(self, state: dict[str, Any]) -> None:
        seal(self, {"soot": np.zeros(len(state["id"]), np.float32)} | state)  # Likewise.

    def __len__(self) -> int:
        return len(self.position)

    def __repr__(self) -> str:
        counts = zip(np.bincount(self.kind), self.kind_names, strict=False)
        shown = ", ".join(f"{count:,} {name}" for count, name in counts if count)
        return f"<Tracers at {self.time:.6g} s: {shown or 'none'}>"


@dataclass(frozen=True, eq=False)
class Snapshot:
    """The segments and tracers at one `time` (s)."""

    time: float
    segments: LiveSegments
    tracers: Tracers
    _flow: dict[str, Any] = field(repr=False)
    _sources: Segments | None = field(default=None, repr=False)  # With those of any solids.

    def field(self) -> Field:
        """The flow at that time, as `Simulation.field` gives it."""
        return Field(self._sources or self.segments, **self._flow)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_flow": for_any_machine(self._flow)}
