"""Checks an installed package: "wheel" is the repaired one, and "git" has no optional part."""

import os
import re
import sys
from pathlib import Path

import numpy  # noqa: F401


def libraries():
    return set(re.findall(r"/\S+\.so\S*", Path("/proc/self/maps").read_text()))


before = libraries()
import vortica  # noqa: E402

sim = vortica.Simulation(vortica.load_scene("jet"))
sim.step(120)
assert sim.tracers.position.shape == (24_000, 3)
assert 1 < sim.tracers.position[:, 2].mean() < 2

assert vortica.GridSimulation("grid-smoke").step().residual <= 1e-3

package = Path(vortica.__file__).parent
assert package.is_relative_to(sys.prefix)
assert {"py.typed", "_core.pyi"} <= {path.name for path in package.iterdir()}

if sys.argv[1] == "wheel":
    vortica.write_vdb("jet.vdb", sim)
    if os.environ.get("VORTICA_CUDA") == "ON":
        assert "this build has no CUDA" not in sim.backend_detail
    on_any_linux = r"lib(c|m|dl|rt|pthread|z|gcc_s|stdc\+\+)\.so|libcuda\.so|libnvidia"
    foreign = [
        path
        for path in libraries() - before
        if not path.startswith((sys.prefix, sys.base_prefix + "/lib/python"))
    ]
    assert [path for path in foreign if not re.search(on_any_linux, path)] == []
    assert vortica.render(sim, width=64, height=64).max() > 128  # Only now is OpenGL loaded.
else:
    try:
        vortica.VdbSequence("volumes")
    except ImportError as error:
        assert "libopenvdb-dev" in str(error)  # noqa: PT017
    assert not vortica.has_openvdb
    assert not vortica.has_renderer
    assert sim.backend_detail.endswith("this build has no CUDA back end")
    assert not Path("volumes").exists()
print(sys.argv[1], sim)
