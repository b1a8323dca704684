"""Time and memory of the fast sum, from 10,000 to a million segments in as many points."""

import resource
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import numpy as np
from numpy.typing import NDArray

import vortica

Cloud = tuple[vortica.Segments, NDArray[np.float64]]
COUNTS = [10_000, 100_000, 1_000_000]
TOLERANCE = 1e-3


def column(count: int) -> Cloud:
    """4 m of uneven rings, in a cylinder of points. With 100,000 they are 500 rings of 200."""
    random = np.random.default_rng(2)
    rings = [
        vortica.ring(
            random.uniform(0.45, 0.55),
            position=(0, 0, z),
            direction=(*random.uniform(-0.05, 0.05, 2), 1),
            segments=200,
            core_radius=0.02,
        )
        for z in np.linspace(0, 4, count // 200)
    ]
    radius, turn = 0.75 * np.sqrt(random.random(count)), random.uniform(0, 2 * np.pi, count)
    points = np.stack([radius * np.cos(turn), radius * np.sin(turn), 4 * random.random(count)], 1)
    return vortica.Segments.join(rings), points


def tangle(count: int) -> Cloud:
    """Random segments in a cube, with lengths and cores like their spacing."""
    random = np.random.default_rng(3)
    left, points = random.random((2, count, 3))
    spacing = count ** (-1 / 3)
    right = left + spacing * random.normal(size=(count, 3)) / 3**0.5
    return vortica.Segments(left, right, circulation=1, core_radius=spacing), points


def measure(cloud: str, quantity: str, dtype: str, count: int) -> str:
    """The best of five calls, in a process of its own."""
    segments, points = {"column": column, "tangle": tangle}[cloud](count)
    points = points.astype(dtype)
    function = getattr(vortica, quantity)
    seconds = np.inf
    for _ in range(5):
        start = time.perf_counter()
        found = function(segments, points, tolerance=TOLERANCE)[:1000].copy()
        seconds = min(seconds, time.perf_counter() - start)
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
    exact = function(segments, points[:1000].astype(float))
    error = np.linalg.norm(found - exact) / np.linalg.norm(exact)
    return f"{1e3 * seconds:8.1f} ms {megabytes:5.0f} MB {error:.0e}"


if __name__ == "__main__":
    print(f"{'':36}", *(f"{count:>26,}" for count in COUNTS))
    for case in [
        ("column", "velocity", "float32"),
        ("column", "velocity", "float64"),
        ("column", "velocity_gradient", "float32"),
        ("tangle", "velocity", "float32"),
        ("tangle", "velocity_gradient", "float32"),
    ]:
        cells = []
        for count in COUNTS:
            with ProcessPoolExecutor(1, get_context("spawn")) as pool:
                cells.append(pool.submit(measure, *case, count).result())
        print(f"{', '.join(case):36}", *cells, flush=True)
