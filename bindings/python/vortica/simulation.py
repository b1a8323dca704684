"""Smoke and fire on vortex segments."""

import os
from dataclasses import fields
from typing import Any, Literal, NamedTuple, TypeVar, get_args

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from . import _core
from .arrays import Floats, as_points, seal
from .device import Backend, DeviceArray, for_any_machine
from .elements import LiveSegments, Snapshot, Tracers
from .emitters import RingEmitter, TracerEmitter
from .errors import refusal, require_type
from .field import Field
from .fire import Fire
from .grid_scene import GridScene
from .paths import FilePath, as_path
from .scene import Scene, load_scene
from .segments import Segments, one_each
from .settings import Vector
from .stepping import Stepping, is_double

SegmentChannel = Literal[
    "left", "right", "circulation", "core_radius", "id", "birth", "expiry", "buoyancy"
]
TracerChannel = Literal["position", "kind", "id", "birth", "expiry", "soot"]

_Table = TypeVar("_Table", LiveSegments, Tracers)
_OF_SEGMENTS = [field.name for field in fields(LiveSegments)]
_OF_TRACERS = [field.name for field in fields(Tracers)]


class StepReport(NamedTuple):
    """What one step did: how many elements it moved, its stages' seconds on the wall clock, and how
    many segments it split, merged into others and deleted to keep a budget.
    """

    segments: int = 0
    tracers: int = 0
    substeps: int = 0
    emission_time: float = 0
    tracer_time: float = 0
    segment_time: float = 0
    diffusion_time: float = 0
    deletion_time: float = 0
    solid_time: float = 0
    split: int = 0
    merged: int = 0
    deleted: int = 0

    @property
    def total_time(self) -> float:
        """s; the sum of the stages."""
        return sum(self[3:9])


class Simulation(Stepping[_core.Simulation, StepReport]):
    """A run of a scene.

    A call that raises `ValueError` has changed nothing. Ctrl-C stops a call between two steps, and
    the run can go on. Threads take turns, a step at a time. A pickle holds a checkpoint.

    Args:
        scene: A `Scene`, or what `load_scene` takes. None is an empty one.
        threads: At most this many; None takes all. Results do not depend on it.
        dtype: float32 or float64, for the sums and the tracers. Segments are always float64.
        backend: "cpu", "cuda", or "auto" for a GPU that passes a self-check and else the CPU.
    """

    _report = StepReport

    def __init__(
        self,
        scene: Scene | FilePath | None = None,
        *,
        threads: int | None = None,
        dtype: DTypeLike | None = np.float32,
        backend: Backend = "auto",
    ) -> None:
        if isinstance(scene, str | os.PathLike):
            scene = load_scene(scene)
        scene = Scene() if scene is None else scene
        if isinstance(scene, GridScene):
            raise TypeError("scene is for the grid solver; use vortica.GridSimulation")
        require_type("scene", scene, Scene)
        core = _core.Simulation(scene, threads, backend, is_double(dtype))
        self._adopt(core, threads, backend)

    def _adopt(self, core: _core.Simulation, threads: int | None, backend: Backend) -> None:
        self._core = core
        self._thread_limit = threads
        self._backend_choice = backend
        self._kind_names = tuple(kind["name"] for kind in core.scene()["kinds"])
        self._segments: tuple[int, LiveSegments] | None = None
        self._tracers: tuple[int, Tracers] | None = None

    # Elements

    @property
    def segments(self) -> LiveSegments:
        """A copy of the segments as they are now."""
        kept = self._segments
        if kept is None or kept[0] != self._core.revision():
            revision, time, arrays, *_ = self._core.copy_elements(_OF_SEGMENTS, [])
            kept = self._segments = revision, _table(LiveSegments, **arrays, time=time)
        return kept[1]

    @property
    def tracers(self) -> Tracers:
        """A copy of the tracers as they are now."""
        kept = self._tracers
        if kept is None or kept[0] != self._core.revision():
            revision, time, _, arrays, *_ = self._core.copy_elements([], _OF_TRACERS)
            tracers = _table(Tracers, **arrays, time=time, kind_names=self._kind_names)
            kept = self._tracers = revision, tracers
        return kept[1]

    def snapshot(self) -> Snapshot:
        """The time, segments and tracers of one step, even while another thread is stepping."""
        _, time, segments, tracers, flow, sources = self._core.copy_elements(
            _OF_SEGMENTS, _OF_TRACERS
        )
        return Snapshot(
            time,
            _table(LiveSegments, **segments, time=time),
            _table(Tracers, **tracers, time=time, kind_names=self._kind_names),
            flow,
            Segments(**sources) if sources else None,
        )

    def device_segments(self, name: SegmentChannel) -> DeviceArray:
        """A copy of one of the arrays of `segments` that does not leave the GPU."""
        return self._device_array(name, of_tracers=False)

    def device_tracers(self, name: TracerChannel = "position") -> DeviceArray:
        """A copy of one of the arrays of `tracers` that does not leave the GPU."""
        return self._device_array(name, of_tracers=True)

    def _device_array(self, name: str, *, of_tracers: bool) -> DeviceArray:
        known = get_args(TracerChannel if of_tracers else SegmentChannel)
        if name not in known:
            raise refusal("name", f'is "{name}"; it must be one of {", ".join(known)}')
        on_gpu = _core.copy_channel(self._core, of_tracers, name)
        if on_gpu is not None:
            return DeviceArray(on_gpu)
        names = ([], [name]) if of_tracers else ([name], [])
        _, _, segments, tracers, *_ = self._core.copy_elements(*names)
        return DeviceArray((segments | tracers)[name])

    def add_segments(
        self, segments: Segments, *, lifetime: float | None = None, buoyancy: ArrayLike = 0
    ) -> None:
        """Adds segments that live for `lifetime` seconds, or for ever.

        `buoyancy` is (N,) in m⁴/s², or one number that each of them has.
        """
        require_type("segments", segments, Segments)
        each = one_each("buoyancy", buoyancy, (len(segments),))
        self._core.add_segments(segments, lifetime, each)

    def add_tracers(
        self, points: ArrayLike, kind: str = "smoke", *, lifetime: float | None = None
    ) -> None:
        """Adds a tracer at each of `points`, (..., 3) in m, for `lifetime` seconds or for ever."""
        self._core.add_tracers(as_points("points", points), kind, lifetime)

    # Emitters, wind and solids

    @property
    def emitters(self) -> list[int]:
        """The emitters' ids in order of addition: first the scene's rings, tracers and fires."""
        return self._core.emitters()

    def add_emitter(self, emitter: RingEmitter | TracerEmitter | Fire) -> int:
        """Starts an emitter, releases its `initial` elements now, and returns its id."""
        require_type("emitter", emitter, RingEmitter, TracerEmitter, Fire)
        if isinstance(emitter, Fire):
            return self._core.add_fire(emitter)
        if isinstance(emitter, RingEmitter):
            return self._core.add_ring_emitter(emitter)
        return self._core.add_tracer_emitter(emitter)

    def move_emitter(self, emitter: int, position: Vector, direction: Vector | None = None) -> None:
        """Gives the emitter with that id a new position, (3,) in m, and perhaps a new direction."""
        self._core.move_emitter(emitter, position, direction)

    def throttle_emitter(self, emitter: int, share: float) -> None:
        """Makes it emit at `share` of its own rate or power: 0 stops it, and 1 restores it."""
        self._core.throttle_emitter(emitter, share)

    def set_power(self, fire: int, power: float) -> None:
        """Gives the fire with that id this power in kW, in place of any growth. 0 puts it out."""
        self._core.set_power(fire, power)

    def power(self, fire: int) -> float:
        """kW; the heat that the fire with that id is releasing now."""
        return self._core.power(fire)

    def remove_emitter(self, emitter: int) -> None:
        """Stops it for good. What it has emitted lives on."""
        self._core.remove_emitter(emitter)

    def set_wind(self, wind: Vector) -> None:
        """Changes the wind, (3,) in m/s."""
        self._core.set_wind(wind)

    def switch_solid(self, name: str, on: bool) -> None:
        """Switches all the solids of this name, such as a door. What is inside one is deleted."""
        self._core.switch_solid(name, on)

    # The flow

    def field(self) -> Field:
        """The flow now, with wind and solids, in the scene's model and to its tolerance."""
        return Field._around(self._core.field())

    def velocity(self, points: ArrayLike, *, progress: bool = False) -> Floats:
        """(..., 3), m/s, at `points` of shape (..., 3); see `field`. Their dtype is kept."""
        return self.field().velocity(points, progress=progress)

    def velocity_gradient(self, points: ArrayLike, *, progress: bool = False) -> Floats:
        """(..., 3, 3), 1/s; element [..., i, j] is du_i/dx_j."""
        return self.field().velocity_gradient(points, progress=progress)

    def vorticity(self, points: ArrayLike, *, progress: bool = False) -> Floats:
        """(..., 3), 1/s."""
        return self.field().vorticity(points, progress=progress)

    def q_criterion(self, points: ArrayLike, *, progress: bool = False) -> Floats:
        """(...), 1/s²; positive in vortex cores."""
        return self.field().q_criterion(points, progress=progress)

    # Settings

    @property
    def scene(self) -> Scene:
        """The settings in force. Its emitters are those that the run began with."""
        return Scene(**self._core.scene())

    @property
    def backend(self) -> str:
        """What carries the steps out: "cpu" or "cuda"."""
        return self._core.backend()

    @property
    def backend_detail(self) -> str:
        """The GPU's name, or else the CPU's instruction set and why "auto" took no GPU."""
        return self._core.backend_detail()

    # Checkpoints

    @classmethod
    def load(
        cls, path: FilePath, *, threads: int | None = None, backend: Backend = "auto"
    ) -> "Simulation":
        """Goes on from a checkpoint: on its own back end, with the bits of an unbroken run.

        A missing, cut or damaged file raises a `ValueError` that names it.
        """
        simulation = cls.__new__(cls)
        simulation._adopt(_core.Simulation.load(as_path(path), threads, backend), threads, backend)
        return simulation

    def __getstate__(self) -> dict[str, Any]:
        extra = {key: value for key, value in vars(self).items() if key not in _OWN}
        state = {"checkpoint": self._core.to_bytes(), "threads": self._thread_limit, "extra": extra}
        return for_any_machine(state | {"backend": self._backend_choice})

    def __setstate__(self, state: dict[str, Any]) -> None:
        threads, backend = state["threads"], state.get("backend", "auto")
        core = _core.Simulation.from_bytes(state["checkpoint"], threads, backend)
        self._adopt(core, threads, backend)
        vars(self).update(state["extra"])

    def __repr__(self) -> str:
        segments, tracers = self._core.counts()
        return (
            f"<Simulation at {self.time:.6g} s (step {self.step_count:,}): "
            f"{segments:,} segments, {tracers:,} tracers, {self.dtype}>"
        )


_OWN = {"_core", "_thread_limit", "_backend_choice", "_kind_names", "_segments", "_tracers"}


def _table(kind: type[_Table], /, **attributes: object) -> _Table:
    """Skips the checks on users' arrays, so that a run that has blown up can be read."""
    table = kind.__new__(kind)
    seal(table, attributes)
    return table
