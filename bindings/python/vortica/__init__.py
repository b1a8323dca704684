"""Real-time smoke and fire, on vortex segments or a grid. Units are SI, and z is up.

>>> import vortica
>>> sim = vortica.Simulation(vortica.load_scene("jet"))
>>> report = sim.step(120)
>>> sim.tracers.position.shape
(24000, 3)
"""

from . import _core
from .device import DeviceArray
from .diagnostics import energy, impulse, total_strength
from .elements import LiveSegments, Snapshot, Tracers
from .emitters import RingEmitter, TracerEmitter
from .errors import Error, InputError, RunError, SettingError
from .field import Field, q_criterion, velocity, velocity_gradient, vorticity
from .fire import Fire
from .grid import GridReport, GridSimulation
from .grid_scene import Explosion, GridScene, GridSide, GridSolid, GridSource
from .openvdb import VdbSequence, has_openvdb, write_vdb
from .paraview import ParaViewSeries, write_vti, write_vtp
from .plotting import plot
from .rendering import Camera, Legend, Renderer, has_renderer, render
from .sample_grid import SampleGrid
from .scene import Scene, TracerKind, bundled_scenes, load_scene, parse_scene
from .segments import Segments, polyline, ring
from .simulation import Simulation, StepReport
from .solids import Solid, load_mesh

__version__: str = _core.version

__all__ = [
    "Camera",
    "DeviceArray",
    "Error",
    "Explosion",
    "Field",
    "Fire",
    "GridReport",
    "GridScene",
    "GridSide",
    "GridSimulation",
    "GridSolid",
    "GridSource",
    "InputError",
    "Legend",
    "LiveSegments",
    "ParaViewSeries",
    "Renderer",
    "RingEmitter",
    "RunError",
    "SampleGrid",
    "Scene",
    "Segments",
    "SettingError",
    "Simulation",
    "Snapshot",
    "Solid",
    "StepReport",
    "TracerEmitter",
    "TracerKind",
    "Tracers",
    "VdbSequence",
    "bundled_scenes",
    "energy",
    "has_openvdb",
    "has_renderer",
    "impulse",
    "load_mesh",
    "load_scene",
    "parse_scene",
    "plot",
    "polyline",
    "q_criterion",
    "render",
    "ring",
    "total_strength",
    "velocity",
    "velocity_gradient",
    "vorticity",
    "write_vdb",
    "write_vti",
    "write_vtp",
]

# Tracebacks and pickles then name vortica.Scene, wherever in the package it is defined.
for _name in __all__:
    if isinstance(globals()[_name], type):
        globals()[_name].__module__ = __name__
