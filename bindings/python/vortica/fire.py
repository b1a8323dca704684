"""Fires that are set in kilowatts."""

from dataclasses import dataclass

from . import _core
from .settings import Settings, Vector

_FIRE = _core.fire_defaults


@dataclass(frozen=True, kw_only=True, repr=False)
class Fire(Settings):
    """A level pool that burns. Its puffs, flames and soot follow from its power and diameter.

    It needs a `power`, a `growth` or both. It is frozen: `replace` makes a changed copy.

    Attributes:
        position: (3,), m; the middle of its surface.
        diameter: m.
        power: kW of heat released; with `growth`, the most.
        growth: kW/s²; the power is this times the square of the time alight.
        soot_yield: kg of soot for each kg of fuel.
        heat_of_combustion: kJ/kg.
        lifetime: s, of the smoke; None is 14 puffs.
        smoke_tracers: How many it keeps alive.
        flame_tracers: Likewise.
        smoke_kind: The name of one of the scene's kinds.
        flame_kind: Likewise.
    """

    position: Vector = _FIRE["position"]
    diameter: float = _FIRE["diameter"]
    power: float | None = _FIRE["power"]
    growth: float | None = _FIRE["growth"]
    soot_yield: float = _FIRE["soot_yield"]
    heat_of_combustion: float = _FIRE["heat_of_combustion"]
    lifetime: float | None = _FIRE["lifetime"]
    smoke_tracers: int = _FIRE["smoke_tracers"]
    flame_tracers: int = _FIRE["flame_tracers"]
    smoke_kind: str = _FIRE["smoke_kind"]
    flame_kind: str = _FIRE["flame_kind"]

    def __post_init__(self) -> None:
        vars(self).update(_core.settle_fire(self))
