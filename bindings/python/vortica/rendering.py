"""Pictures of smoke and fire as arrays. They need a build with the renderer, and no display."""

import math
import threading
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from .arrays import as_floats
from .errors import refusal, require_type
from .grid import GridSimulation
from .settings import Settings, Vector
from .simulation import Simulation

has_renderer: bool = hasattr(_core, "Renderer")

Colour = Literal["material", "q", "speed", "age", "temperature", "vorticity"] | ArrayLike


def _require_renderer() -> None:
    if not has_renderer:
        raise ImportError(
            "vortica was built without the renderer. Reinstall it with pip's --no-cache-dir, with "
            "glad2 installed, and without VORTICA_RENDER=OFF."
        )


@dataclass(frozen=True, kw_only=True, repr=False)
class Camera(Settings):
    """A camera that circles a target, and frames the scene by itself in whatever it is not told.

    Attributes:
        target: (3,), m.
        distance: m from the target.
        azimuth: Degrees from the x axis towards y, of the eye's place.
        elevation: Degrees above the target.
        field_of_view: Degrees, from the bottom of the picture to its top.
        zoom: Divides the distance.
    """

    target: Vector | None = None
    distance: float | None = None
    azimuth: float = -35
    elevation: float = 8
    field_of_view: float = 36
    zoom: float = 1

    def __post_init__(self) -> None:
        _require_renderer()
        vars(self).update(_core.settle_camera(self))


@dataclass(frozen=True)
class Legend:
    """What a picture's colours stand for.

    Attributes:
        limits: The values at the two ends. Those past an end take its colour.
        colours: Red, green and blue from 0 to 1, evenly spaced between them.
    """

    limits: tuple[float, float]
    colours: tuple[tuple[float, float, float], ...]


class Renderer:
    """Draws as `vortica-view` does, through EGL. Keep one for many pictures.

    It raises `RunError` if there is no usable OpenGL, or in a process that was forked after its
    parent made one. Threads take turns at it.

    Args:
        width: Pixels.
        height: Pixels.
        quality: "low", "medium" or "high". The smoke is as opaque in each.
        exposure: Multiplies the light.
        ground: Whether to draw one, with the smoke's shadow.
        tracers: Whether to draw them.
        segments: Whether to draw them, over the smoke.
        threads: At most this many prepare a picture; None takes all.

    Attributes:
        camera: That of the last picture, with nothing left to choose. Pass it to hold the view.
        legend: That of the last picture, or None if it showed smoke and fire as they are.
    """

    def __init__(
        self,
        width: int = 1280,
        height: int = 720,
        *,
        quality: Literal["low", "medium", "high"] = "high",
        exposure: float = 1,
        ground: bool = True,
        tracers: bool = True,
        segments: bool = False,
        threads: int | None = None,
    ) -> None:
        _require_renderer()
        settings = {"width": width, "height": height, "quality": quality, "exposure": exposure}
        settings["threads"] = 0 if threads is None else threads
        self._core = _core.Renderer(settings, bool(ground), bool(tracers), bool(segments))
        self._shape = (int(height), int(width), 3)
        self._lock = threading.RLock()
        self.camera: Camera | None = None
        self.legend: Legend | None = None

    @property
    def device(self) -> str:
        """The name of the GPU, or of the software renderer."""
        return self._core.device()

    def render(
        self,
        simulation: Simulation | GridSimulation,
        camera: Camera | None = None,
        *,
        colour: Colour = "material",
        limits: tuple[float, float] | None = None,
    ) -> NDArray[np.uint8]:
        """A picture: (height, width, 3), in sRGB, with its top row first.

        Args:
            simulation: What to draw.
            camera: By default, one that frames it.
            colour: "material" for smoke and fire; or "q", "speed", "age", or (N,) values of your
                own, one for each tracer. For a grid: "vorticity", "speed", "temperature", or an
                array of its shape.
            limits: The values at the ends of the colour scale. By default it holds nine tenths of
                them. Limits that are even about zero get a scale from blue to red.
        """
        require_type("simulation", simulation, Simulation, GridSimulation)
        camera = Camera() if camera is None else camera
        require_type("camera", camera, Camera)
        if not isinstance(colour, str):
            colour = as_floats("colour", colour)
            if isinstance(simulation, GridSimulation):
                colour = simulation._flatten("colour", colour, simulation.shape)
            if colour.ndim != 1:
                raise refusal("colour", f"has shape {colour.shape}; it must have shape (N,)")
        if limits is not None:
            low, high = map(float, limits)
            if not (low < high and math.isfinite(high - low)):
                raise refusal("limits", f"is {limits}; it must be two finite numbers that rise")
            limits = (low, high)
        with self._lock:
            pixels, used, scale = self._core.render(simulation._core, camera, colour, limits)
            self.camera = Camera(**used)
            self.legend = None if scale is None else Legend(scale[:2], scale[2])
        return pixels.reshape(self._shape)


def render(
    simulation: Simulation | GridSimulation,
    camera: Camera | None = None,
    *,
    colour: Colour = "material",
    limits: tuple[float, float] | None = None,
    **options: Any,  # noqa: ANN401
) -> NDArray[np.uint8]:
    """One picture, as `Renderer(**options).render(...)` gives it."""
    return Renderer(**options).render(simulation, camera, colour=colour, limits=limits)
