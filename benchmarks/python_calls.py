"""What Python adds to a step and to a small sum, and what checkpoints and exports cost."""

import re
import statistics
import subprocess
import tempfile
import time
import timeit
from collections.abc import Callable
from pathlib import Path

import numpy as np

import vortica

PROGRAM = Path(__file__).parents[1] / "build" / "bin" / "vortica"
RUNS = [("jet", 3000), ("engine-fire-large", 900), ("container-fire-large", 600)]
ROUNDS = 7


def in_cpp(scene: str, steps: int) -> float:
    """Seconds for the steps, by `vortica run`'s own clock."""
    summary = subprocess.check_output([PROGRAM, "run", scene, f"--steps={steps}"], text=True)
    return float(re.findall(r"simulated in (\S+) s", summary)[0])


def in_python(scene: str, steps: int) -> tuple[float, float]:
    """Seconds for the same steps, one call each, and the share of that outside the library."""
    sim, inside = vortica.Simulation(scene), 0.0
    start = time.perf_counter()
    for _ in range(steps):
        inside += sim.step().total_time
    seconds = time.perf_counter() - start
    return seconds, 1 - inside / seconds


def best(call: Callable[[], object], number: int = 1) -> float:
    return min(timeit.repeat(call, number=number, repeat=ROUNDS)) / number


def time_steps() -> None:
    for scene, steps in RUNS:
        rounds = [(in_cpp(scene, steps), *in_python(scene, steps)) for _ in range(ROUNDS)]
        ratio = statistics.median(python / cpp for cpp, python, _ in rounds)
        outside = statistics.median(share for _, _, share in rounds)
        print(f"{scene}: a step takes {ratio:.3f} of C++'s time, {outside:.2%} of it in Python")


def time_small_sum() -> None:
    ring, points = vortica.ring(segments=10), np.random.default_rng(1).random((10, 3))
    seconds = best(lambda: vortica.velocity(ring, points), 10_000)
    print(f"velocity, 10 segments at 10 points: {1e6 * seconds:.1f} microseconds")


def time_files(folder: Path) -> None:
    sim = vortica.Simulation("container-fire-large")
    sim.run()
    grid = vortica.SampleGrid((-12, -4, -1), (12, 20, 13), 0.2)
    calls: dict[str, Callable[[], object]] = {
        "snapshot": sim.snapshot,
        "save": lambda: sim.save(folder / "run.vortica"),
        "load": lambda: vortica.Simulation.load(folder / "run.vortica"),
        "write_vtp": lambda: vortica.write_vtp(folder / "tracers.vtp", sim),
        f"write_vti, {grid.shape}": lambda: vortica.write_vti(folder / "flow.vti", sim, grid),
        "write_vdb, 0.1 m": lambda: vortica.write_vdb(folder / "smoke.vdb", sim, voxel_size=0.1),
    }
    print(sim)
    for name, call in calls.items():
        print(f"  {name}: {1e3 * best(call):.1f} ms")
    print(
        *(f"  {path.name}: {path.stat().st_size / 1e6:.1f} MB" for path in folder.iterdir()),
        sep="\n",
    )


if __name__ == "__main__":
    time_steps()
    time_small_sum()
    with tempfile.TemporaryDirectory() as scratch:
        time_files(Path(scratch))
