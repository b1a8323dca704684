"""What solids cost: in the bundled scenes, and in an engine room."""

import itertools
import statistics
import time

import numpy as np

import vortica
from vortica import Solid


def compare(name: str, scene: vortica.Scene) -> None:
    """Steps the scene and its twin with no solids in turn, for its whole duration."""
    twins = [vortica.Simulation(scene), vortica.Simulation(scene.replace(solids=[]))]
    steps = range(round(scene.duration / scene.dt))
    seconds = np.array([[sim.step().total_time for sim in twins] for _ in steps])
    walled, bare = 1e3 * seconds.mean(axis=0)
    print(
        f"{name}: {walled:.1f} ms a step, {bare:.1f} with no solids, ratio {walled / bare:.2f}; "
        f"the slowest step takes {1e3 * seconds[:, 0].max():.0f} ms"
    )


def tank(position: tuple[float, float, float], sides: int = 256) -> Solid:
    """An upright cylinder of 1,024 triangles, 2 m across and 3 m high."""
    turn = np.linspace(0, 2 * np.pi, sides, endpoint=False)
    rims = [np.stack([np.cos(turn), np.sin(turn), np.full(sides, z)], axis=1) for z in (0, 3)]
    triangles = []
    for a in range(sides):
        b = (a + 1) % sides
        triangles += [(a, b, a + sides), (b, b + sides, a + sides)]
        triangles += [(b, a, 2 * sides), (a + sides, b + sides, 2 * sides + 1)]
    vertices = np.vstack([*rims, [(0, 0, 0), (0, 0, 3)]])
    return Solid(shape="mesh", position=position, vertices=vertices, triangles=triangles)


def engine_room() -> vortica.Scene:
    """55 by 50 by 25 m. Two decks surround a well with the main engine in it."""
    solids = [Solid(shape="plane"), Solid(position=(0, 0, 25), size=(55, 50, 0.02))]
    solids += [Solid(position=(0, y, 12.5), size=(55, 0.02, 25)) for y in (-25, 25)]
    solids += [Solid(position=(-27.5, 0, 12.5), size=(0.02, 50, 25))]
    solids += [Solid(position=(27.5, y, 12.5), size=(0.02, 24, 25)) for y in (-13, 13)]
    solids += [Solid(position=(0, 0, 7), size=(24, 8, 14))]
    random = np.random.default_rng(1)
    for level, (low, high) in enumerate(itertools.pairwise((0, 8, 16, 25))):
        solids += [
            Solid(name=f"door {level}", position=(27.5, 0, low + 1.1), size=(0.02, 2, 2.2)),
            Solid(position=(27.5, 0, (low + 2.2 + high) / 2), size=(0.02, 2, high - low - 2.2)),
        ]
        if level > 0:
            solids += [Solid(position=(0, y, low), size=(55, 17, 0)) for y in (-16.5, 16.5)]
            solids += [Solid(position=(x, 0, low), size=(11.5, 16, 0)) for x in (-21.75, 21.75)]
        for x, y in itertools.product(range(-24, 25, 4), (-22, -17, -12, 12, 17, 22)):
            size = random.uniform(1, 3, 3)
            box = Solid(position=(x, y, low + size[2] / 2), size=size)
            solids.append(tank((x, y, low)) if random.random() < 0.4 else box)
    fire = vortica.Fire(position=(22, 2, 0), diameter=2, power=3000, smoke_tracers=200_000)
    return vortica.Scene(duration=20, tolerance=1e-2, solids=solids, fires=[fire])


def time_engine_room() -> None:
    scene = engine_room()
    triangles = sum(len(solid.triangles) for solid in scene.solids)
    start = time.perf_counter()
    sim = vortica.Simulation(scene)
    setup = time.perf_counter() - start
    print(
        f"engine room, {len(scene.solids)} solids, {triangles:,} triangles: {setup:.3f} s to set up"
    )
    sim.advance(10)
    switches = []
    for on in [False, True] * 10:
        start = time.perf_counter()
        sim.switch_solid("door 0", on)
        switches.append(1e3 * (time.perf_counter() - start))
        sim.step()
    print(f"a door: {statistics.median(switches):.3f} ms, {max(switches):.3f} at most")
    compare("engine room", scene)


if __name__ == "__main__":
    for name in ("room-fire", "stack-fire"):
        compare(name, vortica.load_scene(name))
    time_engine_room()
