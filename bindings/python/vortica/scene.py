"""Everything that defines a run, from keywords or from TOML."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from . import _core
from .emitters import RingEmitter, TracerEmitter
from .fire import Fire
from .grid_scene import GridScene
from .paths import FilePath, as_path
from .settings import Settings, Vector, as_tuple
from .solids import Solid

Model = Literal["core", "paper"]

_SCENE = _core.scene_defaults


@dataclass(frozen=True, repr=False)
class TracerKind(Settings):
    """A sort of tracer, such as smoke or flame.

    Attributes:
        name: What emitters and `Simulation.add_tracers` call it.
        core_scale: The share of each core radius, or of `R`, that these tracers see.
        colour: (3,); the share of red, green and blue light that they scatter. The flow ignores
            this and the next three, and `Renderer` estimates those that are None.
        disc_radius: m, at birth.
        cross_section: m²; the light that one tracer stops.
        temperature: K at birth, of a flame; 0 for smoke.
    """

    name: str
    core_scale: float = _core.kind_defaults["core_scale"]
    colour: Vector | None = None
    disc_radius: float | None = None
    cross_section: float | None = None
    temperature: float | None = None

    def __post_init__(self) -> None:
        vars(self).update(_core.settle_tracer_kind(self))


_KINDS = tuple(TracerKind(**kind) for kind in _SCENE["kinds"])


@dataclass(frozen=True, kw_only=True, repr=False)
class Scene(Settings):
    """The settings of a run. It is frozen: `replace`, `replace_rings` and `replace_tracers` make
    changed copies. A bad value raises `ValueError` at once.

    Attributes:
        description: One line of text.
        dt: s; the step.
        duration: s; how long `Simulation.run` goes on.
        seed: Sets the rings' tilts and the tracers' places.
        wind: (3,), m/s.
        model: "core", or "paper" for the paper's equations.
        R: The regularisation of the paper's kernel. Only that model reads it.
        alpha: The weight of stretching, from 0 to 1; in the paper's model, of all motion.
        stretch_limit: Birth lengths up to which a segment stretches in full.
        integrator: For the segments. None is "adams-bashforth", or "euler" in the paper's model.
        viscosity: m²/s.
        diffusion: None is "spread", or "pse" in the paper's model.
        pse_width: m; None is the mean core radius.
        tolerance: The relative error allowed in velocity; 0 is exact.
        max_segments: A run that would pass this many stops.
        max_tracers: Likewise.
        segment_budget: If set, segments are split at `stretch_limit`, and merged or deleted to stay
            within this many.
        panels: About how many cover the solids.
        kinds: The sorts of tracer.
        rings: The emitters of rings.
        tracers: The emitters of tracers.
        fires: The fires.
        solids: What the flow goes around.
    """

    description: str = _SCENE["description"]
    dt: float = _SCENE["dt"]
    duration: float = _SCENE["duration"]
    seed: int = _SCENE["seed"]
    wind: Vector = _SCENE["wind"]
    model: Model = _SCENE["model"]
    R: float = _SCENE["R"]
    alpha: float = _SCENE["alpha"]
    stretch_limit: float = _SCENE["stretch_limit"]
    integrator: Literal["adams-bashforth", "euler", "rk3"] | None = _SCENE["integrator"]
    viscosity: float = _SCENE["viscosity"]
    diffusion: Literal["spread", "pse"] | None = _SCENE["diffusion"]
    pse_width: float | None = _SCENE["pse_width"]
    tolerance: float = _SCENE["tolerance"]
    max_segments: int = _SCENE["max_segments"]
    max_tracers: int = _SCENE["max_tracers"]
    segment_budget: int | None = _SCENE["segment_budget"]
    panels: int = _SCENE["panels"]
    kinds: Sequence[TracerKind] = _KINDS
    rings: Sequence[RingEmitter] = ()
    tracers: Sequence[TracerEmitter] = ()
    fires: Sequence[Fire] = ()
    solids: Sequence[Solid] = ()

    def __post_init__(self) -> None:
        lists = {
            "kinds": as_tuple("kinds", self.kinds, TracerKind),
            "rings": as_tuple("rings", self.rings, RingEmitter),
            "tracers": as_tuple("tracers", self.tracers, TracerEmitter),
            "fires": as_tuple("fires", self.fires, Fire),
            "solids": as_tuple("solids", self.solids, Solid),
        }
        vars(self).update(_core.settle_scene(vars(self) | lists) | lists)

    def replace_rings(self, **changes: object) -> "Scene":
        """A copy with these settings changed in every emitter of rings."""
        return self.replace(rings=[each.replace(**changes) for each in self.rings])

    def replace_tracers(self, **changes: object) -> "Scene":
        """A copy with these settings changed in every emitter of tracers."""
        return self.replace(tracers=[each.replace(**changes) for each in self.tracers])

    def to_toml(self) -> str:
        """The text of a scene file that gives this scene."""
        return _core.to_toml(self)

    def save(self, path: FilePath) -> None:
        """Writes a scene file, for `load_scene` or `vortica run`."""
        _core.save_scene(as_path(path), self)


def _scene_from(keywords: dict[str, Any]) -> Scene | GridScene:
    return GridScene(**keywords) if "cells" in keywords else Scene(**keywords)


def load_scene(name_or_path: FilePath, /, *changes: str, **settings: object) -> Any:  # noqa: ANN401
    """Loads a bundled scene, or else the TOML file at that path, as a `Scene` or a `GridScene`.

    Args:
        name_or_path: A name from `bundled_scenes`, or a file. A `Path` is always a file.
        changes: Texts such as "rings[0].radius=0.4", as `vortica run --set` takes.
        settings: Any of that class's keywords, to change.
    """
    name = as_path(name_or_path)
    if isinstance(name_or_path, os.PathLike) and name in bundled_scenes():
        name = f"./{name}"
    return _scene_from(_core.load_scene(os.fsencode(name), changes)).replace(**settings)


def parse_scene(toml: str, /, *changes: str, **settings: object) -> Any:  # noqa: ANN401
    """`load_scene` for the text of a scene file."""
    return _scene_from(_core.parse_scene(toml, changes)).replace(**settings)


def bundled_scenes() -> dict[str, str]:
    """The names that `load_scene` knows, each with its TOML."""
    return _core.bundled_scenes()
