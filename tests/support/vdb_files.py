"""Reads volumes back with OpenVDB's own Python module, which Debian builds for its Python."""

import json
import subprocess

import numpy as np

READER = """
import json, sys, pyopenvdb
grids, notes = pyopenvdb.readAll(sys.argv[1])
result = {"notes": notes}
for grid in grids:
    voxels = [(voxel.min, voxel.value) for voxel in grid.citerOnValues()]
    result[grid.name] = [(grid.transform.indexToWorld(at), value) for at, value in voxels]
json.dump(result, sys.stdout)
"""


def read(path):
    """The file's notes, and each grid's places and values."""
    result = json.loads(subprocess.check_output(["/usr/bin/python3", "-c", READER, path]))
    notes = result.pop("notes")
    return notes, {
        name: tuple(map(np.array, zip(*grid, strict=True))) for name, grid in result.items()
    }
