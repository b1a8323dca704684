"""Writes an engine-room fire for ParaView and Blender. If it is stopped, run it again to go on."""

import argparse
from pathlib import Path

import vortica

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("folder", type=Path)
parser.add_argument("--steps", type=int, default=240)
options = parser.parse_args()

checkpoint = options.folder / "fire.vortica"
if checkpoint.exists():
    sim = vortica.Simulation.load(checkpoint)
    series = vortica.ParaViewSeries.resume(options.folder, sim)
    volumes = vortica.VdbSequence.resume(options.folder, sim)
else:
    sim = vortica.Simulation("engine-fire")
    series = vortica.ParaViewSeries(options.folder)
    volumes = vortica.VdbSequence(options.folder)
    sim.save(checkpoint)

grid = vortica.SampleGrid(low=(-2, -2, -0.5), high=(2, 2, 7), spacing=0.1)
while sim.step_count < options.steps:
    sim.step(10)
    series.write(sim, grid)
    volumes.write(sim)
    sim.save(checkpoint)
print(sim, series, volumes, sep="\n")
