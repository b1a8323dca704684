"""A grid's files, read back by VTK and by OpenVDB, and its pictures."""

import numpy as np
import pytest
from vtkmodules.util.numpy_support import vtk_to_numpy

import pictures
import vdb_files
import vortica
import vtk_files


@pytest.fixture(
    params=[("grid-interactive", (40, 25)), ("grid-room", (12, 28, 18))], ids=["2d", "3d"]
)
def grid(request):
    name, cells = request.param
    grid = vortica.GridSimulation(vortica.load_scene(name, cells=cells))
    grid.explode([1] * len(cells), radius=0.4)
    grid.step(5)
    return grid


def cells_at(grid, places):
    """The index of the cell whose centre is at each place in the world."""
    if len(grid.shape) == 2:
        assert not places[:, 1].any()
        places = places[:, ::2]
    index = places / grid.scene.cell_size - 0.5
    np.testing.assert_allclose(index, index.round(), atol=1e-6)
    return tuple(index.round().astype(int).T)


def in_the_world(vectors):
    return np.insert(vectors, 1, 0, axis=1) if vectors.shape[1] == 2 else vectors


def test_vtk_finds_every_field_in_its_place(grid, tmp_path):
    vortica.write_vti(tmp_path / "grid.vti", grid)
    image = vtk_files.read(tmp_path / "grid.vti")
    at = cells_at(grid, np.array([image.GetPoint(i) for i in range(grid.density.size)]))
    for name in ("density", "temperature", "fuel", "pressure", "solid", "velocity"):
        expected = getattr(grid, name)[at]
        assert expected.any()
        stored = vtk_to_numpy(image.GetPointData().GetArray(name))
        np.testing.assert_array_equal(
            stored, in_the_world(expected) if name == "velocity" else expected
        )


def test_openvdb_finds_all_the_smoke_in_its_place(grid, tmp_path):
    vortica.write_vdb(tmp_path / "grid.vdb", grid)
    notes, volumes = vdb_files.read(tmp_path / "grid.vdb")
    assert (notes["step"], set(volumes)) == (5, {"density", "temperature", "fuel", "velocity"})
    for name, (places, values) in volumes.items():
        expected = getattr(grid, name)[cells_at(grid, places)]
        np.testing.assert_array_equal(
            values, in_the_world(expected) if name == "velocity" else expected
        )
    assert volumes["density"][1].sum() == pytest.approx(grid.density.sum(), rel=1e-4)
    with pytest.raises(ValueError, match="voxel_size is for tracers"):
        vortica.write_vdb(tmp_path / "grid.vdb", grid, voxel_size=1)


@pytest.mark.parametrize("kind", [vortica.ParaViewSeries, vortica.VdbSequence])
def test_a_series_resumes_and_keeps_other_runs_out(grid, kind, tmp_path):
    kind(tmp_path).write(grid)
    series = kind.resume(tmp_path, grid)
    grid.step()
    series.write(grid)
    names = {"grid.pvd", "grid_000005.vti", "grid_000006.vti"}
    if kind is vortica.VdbSequence:
        names = {"smoke_0001.vdb", "smoke_0002.vdb"}
    assert (series.frame_count, vtk_files.contents(tmp_path).keys()) == (2, names)
    for other in (vortica.Simulation(), vortica.GridSimulation()):
        with pytest.raises(ValueError, match="another run"):
            series.write(other)
        with pytest.raises(ValueError, match="another run"):
            kind.resume(tmp_path, other)
    with pytest.raises(ValueError, match="earlier run"):
        kind(tmp_path)


@pytest.fixture(scope="module")
def renderer():
    return vortica.Renderer(200, 200)


def test_a_flat_picture_has_x_across_and_z_up(renderer):
    grid = vortica.GridSimulation(vortica.GridScene(cells=(4200, 4200 // 20), boundary="open"))
    grid.density = 5.0 * (grid.centres[0] > 0.5)  # More cells than a texture may hold.
    assert pictures.centre(pictures.white_smoke(renderer.render(grid)))[0] == pytest.approx(
        147, abs=4
    )

    grid = vortica.GridSimulation(vortica.GridScene(cells=(40, 40), boundary="open"))
    x, z = grid.centres
    grid.density = 5.0 * (np.hypot(x - 0.75, z - 0.75) < 0.1)
    grid.temperature = 1300.0 * (np.hypot(x - 0.25, z - 0.25) < 0.1)
    picture = renderer.render(grid, vortica.Camera(azimuth=70))
    smoke = pictures.white_smoke(picture) & ~pictures.flames(picture)
    assert pictures.centre(smoke) == pytest.approx([147, 52], abs=4)
    assert pictures.centre(pictures.flames(picture)) == pytest.approx([52, 147], abs=4)

    grid.velocity = np.stack(np.broadcast_arrays(0.5 - z, x - 0.5), axis=-1)
    red, _, blue = renderer.render(grid, colour="vorticity", limits=(-2, 2))[100, 100].astype(int)
    assert red > blue + 100  # Anticlockwise is positive.
    with pytest.raises(ValueError, match="for a grid it must be one of"):
        renderer.render(grid, colour="age")


def test_a_volume_dims_by_beers_law_and_solids_hide_it(renderer):
    def middle(density, colour=0, solids=()):
        scene = vortica.GridScene(cells=(20, 20, 20), boundary="open", smoke_colour=[colour] * 3)
        grid = vortica.GridSimulation(scene.replace(solids=solids))
        grid.density = density * (grid.centres[1] > 0.5)
        return renderer.render(grid, vortica.Camera(azimuth=-90, elevation=0))[
            95:105, 95:105
        ].mean()

    # Black smoke half a metre deep only takes light away, as a shorter exposure does.
    clear = vortica.GridSimulation(
        vortica.GridScene(cells=(4, 4, 4), boundary="open", smoke_colour=[0] * 3)
    )
    dimmed = vortica.render(clear, width=200, height=200, exposure=np.exp(-1))[
        95:105, 95:105
    ].mean()
    assert middle(2) == pytest.approx(dimmed, abs=1)
    assert middle(2) < middle(0) - 20
    assert middle(9, colour=0.9) > middle(0, colour=0.9) + 80
    wall = [vortica.GridSolid(position=(0.5, 0.2, 0.5), size=(1, 0, 1))]
    assert middle(9, 0.9, wall) == pytest.approx(middle(0, 0.9, wall), abs=2)
