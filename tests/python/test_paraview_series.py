import numpy as np
import pytest
from vtkmodules.util.numpy_support import vtk_to_numpy

import vortica
from vtk_files import contents, frames, read

GRID = vortica.SampleGrid(low=(-0.7, -0.3, 0.1), high=(0.7, 0.5, 0.65), spacing=0.1)
SCENE = vortica.load_scene("jet", tolerance=0, wind=(1, 0, 0)).replace_tracers(rate=600)


def record(sim, series, frame_count):
    for _ in range(frame_count):
        sim.step(6)
        series.write(sim, GRID)


def test_a_grid_reaches_or_just_passes_its_far_corner():
    assert GRID.shape == (15, 9, 7)
    np.testing.assert_allclose(GRID.points[-1, -1, -1], [0.7, 0.5, 0.7])
    assert vortica.SampleGrid((0, 0, 0), (1, 0, 1), 0.5).shape == (3, 1, 3)
    with pytest.raises(ValueError, match=r"high\[1\] is -1"):
        GRID.replace(high=(1, -1, 1))
    with pytest.raises(ValueError, match=r"spacing is 1e-06, which makes 6\.16\d*e\+17 points"):
        GRID.replace(spacing=1e-6)


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_vtk_finds_the_flow_at_its_own_points(tmp_path, dtype):
    sim, series = vortica.Simulation(SCENE, dtype=dtype), vortica.ParaViewSeries(tmp_path)
    record(sim, series, 3)
    listed = {name: frames(tmp_path / f"{name}.pvd") for name in ("flow", "tracers", "segments")}
    for files in listed.values():
        assert list(files) == pytest.approx([0.1, 0.2, 0.3])

    image = read(listed["flow"][sim.time])
    assert image.GetDimensions() == GRID.shape
    points = [image.GetPoint(i) for i in range(image.GetNumberOfPoints())]
    for name in ("velocity", "vorticity", "q_criterion"):
        values, expected = (
            vtk_to_numpy(image.GetPointData().GetArray(name)),
            getattr(sim, name)(points),
        )
        assert values.dtype == dtype
        np.testing.assert_allclose(values, expected, atol=1e-5 * np.abs(expected).max())
    tracers, segments = (read(listed[name][sim.time]) for name in ("tracers", "segments"))
    np.testing.assert_array_equal(vtk_to_numpy(tracers.GetPoints().GetData()), sim.tracers.position)
    np.testing.assert_array_equal(
        vtk_to_numpy(segments.GetPoints().GetData())[::2], sim.segments.left
    )


def test_single_files(tmp_path):
    sim = vortica.Simulation("ring")
    vortica.write_vtp(tmp_path / "a.vtp", sim)
    vortica.write_vtp(tmp_path / "b.vtp", sim, "segments")
    vortica.write_vti(tmp_path / "c.vti", sim, vortica.SampleGrid((0, 0, 0), (0, 0, 0), 1))
    assert read(tmp_path / "a.vtp").GetNumberOfVerts() == 40_000
    assert read(tmp_path / "b.vtp").GetNumberOfLines() == 64
    centre = read(tmp_path / "c.vti").GetPointData().GetVectors().GetTuple(0)
    assert centre == pytest.approx((0, 0, 0.5 * 1.01**-1.5), abs=1e-3)


def test_a_resumed_series_unlists_what_came_after_the_checkpoint(tmp_path):
    record(vortica.Simulation(SCENE), vortica.ParaViewSeries(tmp_path / "whole"), 3)
    sim, series = vortica.Simulation(SCENE), vortica.ParaViewSeries(tmp_path / "parts")
    record(sim, series, 2)
    sim.save(tmp_path / "run.vortica")
    record(sim, series, 3)
    sim = vortica.Simulation.load(tmp_path / "run.vortica")
    series = vortica.ParaViewSeries.resume(tmp_path / "parts", sim)
    series.write(sim, GRID)
    record(sim, series, 1)
    assert series.frame_count == 3
    assert contents(tmp_path / "parts").items() > contents(tmp_path / "whole").items()
    assert (tmp_path / "parts/flow_000030.vti").exists()


def test_two_runs_never_mix(tmp_path):
    vortica.ParaViewSeries(tmp_path)  # With no frames, it is not yet a run.
    series = vortica.ParaViewSeries(tmp_path)
    record(vortica.Simulation(SCENE), series, 1)
    before = contents(tmp_path)
    with pytest.raises(ValueError, match="earlier run"):
        vortica.ParaViewSeries(tmp_path)
    with pytest.raises(ValueError, match="step 0 cannot follow step 6"):
        series.write(vortica.Simulation(SCENE))
    other = vortica.Simulation(SCENE.replace(seed=2))
    other.step(7)
    for mix in (series.write, lambda sim: vortica.ParaViewSeries.resume(tmp_path, sim)):
        with pytest.raises(ValueError, match="another run"):
            mix(other)
    assert contents(tmp_path) == before
    vortica.ParaViewSeries(tmp_path, overwrite=True)
    assert contents(tmp_path).keys() == {"tracers.pvd", "segments.pvd"}
