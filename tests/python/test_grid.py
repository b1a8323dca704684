import dataclasses
import pickle
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import vortica
from vortica import GridScene, GridSimulation, GridSolid, GridSource

FIELDS = ["density", "temperature", "fuel", "pressure", "divergence", "solid", "velocity"]


def stored_run():
    """What tests/data/grid-version-1.* hold."""
    scene = GridScene(
        cells=(14, 12),
        viscosity=1e-3,
        confinement=1,
        sides=[vortica.GridSide("top", "open", temperature=3)],
        sources=[GridSource(position=(0.3, 0.1), radius=0.1, fuel=1, temperature=500, noise=0.5)],
        solids=[GridSolid(size=(0.3, 0.2), mask="#.\n##", velocity=(0.5, 0), period=1)],
    )
    grid = GridSimulation(scene, dtype=np.float64)
    grid.advance(0.11)
    grid.explode((0.8, 0.2), start=0.03, expansion=1)
    grid.move_solid(0, (0.5, 0.5))
    return grid


def same(first, second):
    return all(np.array_equal(getattr(first, name), getattr(second, name)) for name in FIELDS)


@pytest.mark.parametrize("cells", [(12, 7), (6, 5, 4)])
@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_arrays_are_indexed_as_the_cells_are(cells, dtype):
    corner = [0.5 / cells[0]] * (len(cells) - 1) + [(cells[-1] - 0.5) / cells[0]]
    scene = GridScene(cells=cells, solids=[GridSolid(position=corner, radius=0.01)])
    grid = GridSimulation(scene, dtype=dtype)
    assert np.argwhere(grid.solid).tolist() == [[0] * (len(cells) - 1) + [cells[-1] - 1]]
    assert (grid.density.shape, grid.density.dtype) == (cells, dtype)

    x, *_, z = grid.centres
    grid.density = x + 10 * z
    np.testing.assert_allclose(grid.density, (x + 10 * z) * ~grid.solid, rtol=1e-6)
    flow = np.stack(np.broadcast_arrays(*(3 * each + x for each in grid.centres)), axis=-1)
    grid.velocity = flow
    np.testing.assert_allclose(grid.velocity, flow, rtol=1e-5)
    np.testing.assert_allclose(grid.divergence[~grid.solid], 3 * len(cells) + 1, rtol=1e-4)
    assert grid.face_velocity[0].shape == (cells[0] + 1, *cells[1:])

    report = grid.project()
    assert report.residual <= 1e-3 < report.divergence_before
    assert np.sqrt(np.mean(grid.divergence**2)) == pytest.approx(report.divergence_after, rel=0.01)


def test_arrays_are_copies_that_cannot_be_changed_by_mistake():
    grid = GridSimulation(vortica.load_scene("grid-smoke", cells=(32, 32)))
    before = grid.density
    assert grid.step(2).total_time > 0
    assert not before.any()
    assert grid.density.max() > 1
    with pytest.raises(ValueError, match="read-only"):
        grid.density[0, 0] = 1


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("density", np.ones((3, 4)), r"shape \(3, 4\); it must have shape \(4, 3\)"),
        ("density", np.ones(3), "it must have shape"),
        ("density", -1, "density"),
        ("temperature", np.nan, "nan"),
        ("fuel", "a lot", "not an array"),
        ("velocity", np.ones((2, 4, 3)), r"it must have shape \(4, 3, 2\)"),
        ("velocity", (1, np.inf), "finite"),
        ("face_velocity", [1, np.ones((4, 3))], r"face_velocity\[1\]"),
    ],
)
def test_a_bad_array_changes_nothing(name, value, message):
    scene = GridScene(cells=(4, 3))
    grid = GridSimulation(scene)
    with pytest.raises(vortica.SettingError, match=message):
        setattr(grid, name, value)
    assert same(grid, GridSimulation(scene))


@pytest.mark.parametrize("cells", [(9, 6), (5, 4, 3)])
def test_a_mask_array_fills_its_own_cells_and_survives_a_file(cells):
    mask = np.random.default_rng(1).random(cells) < 0.4
    scene = GridScene(cells=cells, solids=GridSolid(mask=mask))
    assert vortica.parse_scene(scene.to_toml()) == scene
    np.testing.assert_array_equal(GridSimulation(scene).solid, mask)


def test_keywords_are_the_librarys_and_are_documented(root):
    manual = (root / "docs/grid-scenes.md").read_text()
    tables = {"": GridScene, "[[sides]]": vortica.GridSide, "[[sources]]": GridSource}
    tables |= {"[[explosions]]": vortica.Explosion, "[[solids]]": GridSolid}
    for table, kind in tables.items():
        with pytest.raises(vortica.InputError) as refusal:
            vortica.parse_scene(f"solver = 'grid'\n{table}\nunheard_of = 1")
        keys = str(refusal.value).split("The keys here are ")[1].split(", ")
        assert {*keys} - {"version", "solver"} == {each.name for each in dataclasses.fields(kind)}
        assert [key for key in keys if f"`{key}`" not in manual] == []
    for text in re.findall(r"```toml\n(.*?)```", manual, re.DOTALL):
        grid = GridSimulation(vortica.parse_scene(text))
        grid.step(3)
        assert grid.density.any()


def test_each_solver_points_to_the_other(tmp_path):
    with pytest.raises(TypeError, match="GridSimulation"):
        vortica.Simulation("grid-smoke")
    with pytest.raises(TypeError, match="GridScene"):
        GridSimulation("jet")
    GridSimulation().save(tmp_path / "grid")
    vortica.Simulation().save(tmp_path / "vortex")
    with pytest.raises(ValueError, match=r"use GridSimulation\.load"):
        vortica.Simulation.load(tmp_path / "grid")
    with pytest.raises(ValueError, match=r"use Simulation\.load"):
        GridSimulation.load(tmp_path / "vortex")


def test_checkpoints_pickles_and_threads_keep_the_bits(tmp_path):
    grid = stored_run()
    grid.save(tmp_path / "grid.vortica")
    copies = [GridSimulation.load(tmp_path / "grid.vortica"), pickle.loads(pickle.dumps(grid))]
    grid.step(8)
    for copy in copies:
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(copy.step, [2] * 4))
        assert same(copy, grid)
        assert copy.solid_position(0) == grid.solid_position(0)


def test_files_of_version_1_still_open(root):
    expected = stored_run()
    scene, pickled = pickle.loads((root / "tests/data/grid-version-1.pickle").read_bytes())
    assert scene == expected.scene
    expected.advance(0.11)
    for grid in (GridSimulation.load(root / "tests/data/grid-version-1.vortica"), pickled):
        grid.advance(0.11)
        assert (grid.scene, grid.step_count) == (scene, 13)
        np.testing.assert_array_equal(grid.solid, expected.solid)
        np.testing.assert_allclose(grid.density, expected.density, atol=0.02)
        np.testing.assert_allclose(grid.velocity, expected.velocity, atol=0.02)


def test_a_3d_grid_takes_under_150_bytes_a_cell_as_its_estimate_says():
    program = """
import re, vortica
def memory(kind):
    return 1024 * int(re.search(kind + r":\\s*(\\d+)", open("/proc/self/status").read())[1])
ball = vortica.GridSolid(radius=0.2, velocity=(1, 0, 0))
scene = vortica.GridScene(cells=[128] * 3, solids=ball, explosions=vortica.Explosion(radius=0.25))
before = memory("VmRSS")
vortica.GridSimulation(scene).step(2)
print(memory("VmHWM") - before, scene.memory_needed())
"""
    taken, estimate = map(float, subprocess.check_output([sys.executable, "-c", program]).split())
    assert taken < 150 * 128**3
    assert taken == pytest.approx(estimate, rel=0.15)
    with pytest.raises(vortica.SettingError, match=r"would need \d+(\.\d)? GB"):
        GridSimulation(GridScene(cells=[8000] * 3))
