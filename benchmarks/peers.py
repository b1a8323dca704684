"""Times Vortica beside PteraSoftware and fmm3dpy: 3,000 segments at 280,000 points.

scripts/peers installs them and runs this. The contestants take turns, and the best time counts.
"""

import argparse
import os
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from importlib.metadata import version
from typing import Any

import fmm3dpy
import numba
import numpy as np
from numpy.typing import NDArray
from pterasoftware._aerodynamics_functions import _collapsed_velocities_from_line_vortices
from threadpoolctl import threadpool_limits

import vortica

SEGMENTS, POINTS, TOLERANCE = 3000, 280_000, 1e-3
Array = NDArray[np.floating[Any]]


def fire() -> tuple[vortica.Segments, Array]:
    """The largest bundled scene, with lives a little longer so that it reaches the counts."""
    scene = vortica.load_scene("container-fire-large")
    longer = [each.replace(lifetime=1.05 * (each.lifetime or 0)) for each in scene.tracers]
    sim = vortica.Simulation(scene.replace(tracers=longer).replace_rings(lifetime=9))
    sim.step(600)
    return sim.segments[:SEGMENTS], sim.tracers.position[:POINTS].astype(np.float64)


def column() -> tuple[vortica.Segments, Array]:
    """Fifteen leaning rings of 200 segments, in points spread through a box around them."""
    random = np.random.default_rng(1)
    rings = [
        vortica.ring(
            segments=200,
            core_radius=0.02,
            position=(0, 0, z),
            direction=(*random.normal(0, 0.1, 2), 1),
        )
        for z in np.linspace(0, 4, 15)
    ]
    points = random.uniform((-0.75, -0.75, 0), (0.75, 0.75, 4), (POINTS, 3))
    return vortica.Segments.join(rings), points


def ptera(segments: vortica.Segments, points: Array) -> Array:
    """The kernel under its ring and horseshoe functions, which takes bare lists of segments."""
    arrays = [np.array(each) for each in vars(segments).values()]
    return np.asarray(
        _collapsed_velocities_from_line_vortices(points, *arrays, np.zeros(4, np.int64))
    )


def particles(segments: vortica.Segments) -> tuple[Array, Array]:
    """fmm3dpy has no segments and no cores, so it gets the easier job of a particle for each."""
    strengths = segments.circulation[:, None] * (segments.right - segments.left)
    return ((segments.left + segments.right) / 2).T, strengths.T


def fmm_by_charges(segments: vortica.Segments, points: Array, eps: float | None) -> Array:
    """The curl of three potentials. With no `eps` it is fmm3dpy's own direct sum."""
    sources, strengths = particles(segments)
    solve = fmm3dpy.l3ddir if eps is None else partial(fmm3dpy.lfmm3d, eps=eps)
    slope = solve(sources=sources, charges=strengths, targets=points.T, pgt=2, nd=3).gradtarg
    return np.stack([slope[k, j] - slope[j, k] for j, k in [(1, 2), (2, 0), (0, 1)]], axis=1)


def fmm_by_dipoles(segments: vortica.Segments, points: Array, eps: float) -> Array:
    """The same field as three dipole potentials, which need no gradient."""
    sources, strengths = particles(segments)
    dipoles = np.stack([np.cross(axis, strengths, axisb=0, axisc=0) for axis in np.eye(3)])
    out = fmm3dpy.lfmm3d(eps=eps, sources=sources, dipvec=dipoles, targets=points.T, pgt=1, nd=3)
    return np.asarray(out.pottarg.T)


def error(values: Array, truth: Array) -> float:
    return float(np.linalg.norm(values - truth) / np.linalg.norm(truth))


@dataclass
class Entry:
    name: str
    run: Callable[[], Array]
    seconds: float = np.inf
    busy_threads: float = 0
    values: Array | None = None

    def time(self) -> None:
        start, processor = time.perf_counter(), time.process_time()
        self.values = self.run()
        seconds = time.perf_counter() - start
        if seconds < self.seconds:
            self.seconds, self.busy_threads = seconds, (time.process_time() - processor) / seconds


def race(title: str, ours: Entry, theirs: Entry, rounds: int, truths: list[Array | None]) -> float:
    """Prints a line for each, with its error if it has a truth, and returns the ratio."""
    for _ in range(rounds):
        for entry in (ours, ours, theirs):  # Our first call wakes the threads.
            entry.time()
    ratio = theirs.seconds / ours.seconds
    print(f"  {title}: {ratio:.1f} times as fast")
    for entry, truth in zip((ours, theirs), truths, strict=True):
        assert entry.values is not None
        off = "" if truth is None else f", off by {error(entry.values, truth):.1e}"
        busy = f"{entry.busy_threads:.1f} threads busy"
        print(f"    {entry.name:<30}{1e3 * entry.seconds:9.1f} ms, {busy}{off}", flush=True)
    return ratio


def best_fmm(segments: vortica.Segments, points: Array, truth: Array) -> Entry:
    """The fastest of fmm3dpy's ways and precisions that is really within the tolerance."""
    entries = [
        Entry(f"fmm3dpy, {name}, eps {eps:g}", partial(way, segments, points, eps))
        for name, way in [("charges", fmm_by_charges), ("dipoles", fmm_by_dipoles)]
        for eps in (0.5, 1e-2, 1e-3)
    ]
    for entry in entries:
        entry.time()
    good = [e for e in entries if e.values is not None and error(e.values, truth) <= TOLERANCE]
    return min(good, key=lambda entry: entry.seconds)


def compare(
    segments: vortica.Segments, points: Array, thread_counts: list[int], rounds: int
) -> bool:
    """Returns whether every ratio meets its target."""
    bare = replace(segments, core_radius=np.zeros(len(segments)))
    exact, exact_bare = vortica.velocity(segments, points), vortica.velocity(bare, points)
    of_particles = fmm_by_charges(segments, points, None)
    ptera(bare, points[:100].copy())  # Compiles it.
    met = True
    for threads in thread_counts:
        print(f" {threads} thread{'s' * (threads > 1)}")
        numba.set_num_threads(threads)
        ours = partial(vortica.velocity, points=points, threads=threads)
        # PteraSoftware's core is another shape, so the two agree only with none.
        for title, table, truth in [("cores", segments, None), ("no cores", bare, exact_bare)]:
            pair = (
                Entry("Vortica", partial(ours, table)),
                Entry("PteraSoftware", partial(ptera, table, points)),
            )
            met &= race(f"exact, {title}", *pair, rounds, [None, truth]) >= 3
        with threadpool_limits(threads):
            fmm = best_fmm(segments, points, of_particles)
            for each in (points, points.astype(np.float32)):
                fast = Entry("Vortica", partial(ours, segments, points=each, tolerance=TOLERANCE))
                title = f"at {TOLERANCE:g}, ours in {each.dtype}"
                met &= race(title, fast, fmm, rounds, [exact, of_particles]) >= 20
    return met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--threads", type=int, nargs="+", default=sorted({1, os.cpu_count() or 1}))
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    peers = ", ".join(f"{name} {version(name)}" for name in ("PteraSoftware", "numba", "fmm3dpy"))
    print(f"Vortica {vortica.__version__} ({vortica._core.simd_target()}) beside {peers}")
    met = {}
    for make in (fire, column):
        segments, points = make()
        print(f"{make.__name__}: {len(segments):,} segments, {len(points):,} points")
        met[make] = compare(segments, points, options.threads, options.rounds)
    print("On the fire, the targets of 3 and 20 times are", "met" if met[fire] else "MISSED")
    return 0 if met[fire] else 1


if __name__ == "__main__":
    raise SystemExit(main())
