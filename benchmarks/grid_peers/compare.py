"""Times a smoke step in Vortica, Taichi and PhiFlow, at 512² and 128³, on the same cores.

scripts/grid-peers installs them and runs this. All start from the same flow. Vortica is timed right
after each peer, with its tolerance lowered if need be until it leaves no more divergence.
"""

import argparse
import os
import statistics
import time
from collections.abc import Callable
from functools import partial
from importlib.metadata import version
from typing import Protocol

import numpy as np
from plume import Fields, Plume, VorticaPlume
from with_phiflow import PhiFlowPlume
from with_taichi import TaichiPlume


class Contestant(Protocol):
    def step(self) -> None: ...
    def fields(self) -> Fields: ...


def measure(contestant: Contestant, steps: int) -> tuple[float, Fields]:
    """The median seconds of a step, after two that compile it and give it a pressure."""
    seconds = []
    for _ in range(2 + steps):
        start = time.perf_counter()
        contestant.step()
        seconds.append(time.perf_counter() - start)
    return statistics.median(seconds[2:]), contestant.fields()


def peers(plume: Plume) -> dict[str, Callable[[], Contestant]]:
    """Each with the fastest levels and sweeps that were found for it."""
    levels = plume.cells.bit_length() - (4 if plume.axes == 2 else 3)
    return {
        "Taichi, shipped multigrid": partial(TaichiPlume, plume, levels, sweeps=2, tuned=False),
        "Taichi, tuned multigrid": partial(TaichiPlume, plume, levels, plume.axes - 1, tuned=True),
        "PhiFlow, matrix CG": partial(PhiFlowPlume, plume, matrix=True),
        "PhiFlow, stencil CG": partial(PhiFlowPlume, plume, matrix=False),
    }


def compare(plume: Plume, steps: int) -> None:
    size = f"{plume.cells}^{plume.axes}"
    print(f"\n{size:<27} peer ms  divergence   Vortica ms  divergence   ratio  smoke")
    for name, make in peers(plume).items():
        their_time, theirs = measure(make(), steps)
        for tolerance in plume.tolerance / 2.0 ** np.arange(12):
            our_time, ours = measure(VorticaPlume(plume, tolerance), steps)
            if ours.divergence() <= theirs.divergence():
                break
        # How far the two differ, as a share of how far the smoke has changed.
        apart = np.linalg.norm(theirs.density - ours.density) / np.linalg.norm(
            plume.start.density - ours.density
        )
        print(
            f"{name:<26} {1e3 * their_time:8.0f} {theirs.divergence():11.1e} {1e3 * our_time:12.1f}"
            f" {ours.divergence():11.1e} {their_time / our_time:7.0f} {apart:6.1%}",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=5, help="how many to time")
    parser.add_argument(
        "--cells", type=int, nargs=2, default=(512, 128), help="powers of two, in 2D and 3D"
    )
    options = parser.parse_args()
    threads = len(os.sched_getaffinity(0))
    print(
        *(f"{name} {version(name)}," for name in ("taichi", "phiflow", "jax")), threads, "threads"
    )
    for axes, cells in zip((2, 3), options.cells, strict=True):
        compare(Plume(axes, cells, threads), options.steps)


if __name__ == "__main__":
    main()
