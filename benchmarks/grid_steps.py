"""Times the grid solver from Python, on the bundled scenes and on plumes of several sizes."""

import re
import statistics
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np

import vortica


def plume(*cells: int) -> vortica.GridScene:
    low = [0.5] * (len(cells) - 1) + [0.15]
    source = vortica.GridSource(position=low, radius=0.06, density=1, temperature=30, noise=0.3)
    return vortica.GridScene(
        cells=cells, dt=2 / cells[0], duration=2, boundary="open", confinement=2, sources=[source]
    )


def cases() -> Iterator[tuple[str, vortica.GridScene, dict[str, object]]]:
    for name in vortica.bundled_scenes():
        if name.startswith("grid-"):
            yield name, vortica.load_scene(name), {}
    for cells in [(64, 64), (509, 509), (1024, 1024), (37, 37, 37), (191, 191, 191)]:
        yield "plume", plume(*cells), {}
    for cells in [(512, 512), (128, 128, 128)]:
        scene = plume(*cells)
        ball = vortica.GridSolid(radius=0.15, velocity=[0.3] + [0] * (len(cells) - 1), period=2)
        yield "plume", scene, {}
        yield "  on one thread", scene, {"threads": 1}
        yield "  in double", scene, {"dtype": np.float64}
        yield "  with a moving ball", scene.replace(solids=[ball]), {}


def memory(kind: str) -> int:
    found = re.search(rf"{kind}:\s*(\d+)", Path("/proc/self/status").read_text())
    assert found
    return 1024 * int(found[1])


def measure(name: str, scene: vortica.GridScene, options: dict[str, object]) -> str:
    """The medians over the last quarter of the run, and the most memory that it has taken."""
    before = memory("VmRSS")
    grid = vortica.GridSimulation(scene, **options)  # type: ignore[arg-type]
    grid.advance(0.75 * scene.duration)
    rows = []
    while grid.time < scene.duration:
        start = time.perf_counter()
        report = grid.step()
        whole = time.perf_counter() - start
        rows.append(
            (
                1e3 * whole,
                1e3 * report.advection_time,
                1e3 * report.projection_time,
                report.iterations,
            )
        )
    whole, advection, projection, iterations = map(statistics.median, zip(*rows, strict=True))
    each = (memory("VmHWM") - before) / np.prod(scene.cells)
    cells = " x ".join(map(str, scene.cells))
    times = f"{whole:9.2f}{advection:11.2f}{projection:12.2f}"
    return f"{name:<21}{cells:>16}{times}{iterations:12.0f}{each:14.0f}"


if __name__ == "__main__":
    print(f"{'cells':>37}  step ms  advection  projection  iterations  bytes a cell")
    for case in cases():
        with ProcessPoolExecutor(1) as fresh_process:
            print(fresh_process.submit(measure, *case).result(), flush=True)
