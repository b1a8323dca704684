"""The frames are read back by VTK itself."""

import resource
import signal
import subprocess
import time

import numpy as np
import pytest
from vtkmodules.util.numpy_support import vtk_to_numpy

from vtk_files import contents, frames, read


@pytest.mark.parametrize(("options", "dtype"), [([], np.float32), (["--double"], np.float64)])
def test_tracers_have_their_place_id_age_and_kind(vortica, tmp_path, options, dtype):
    scene = tmp_path / "drift.toml"
    scene.write_text(
        "dt = 0.1\nwind = [2, 0, 0]\n"
        "[[tracers]]\nkind = 'flame'\nposition = [0, 1, 2]\nradius = 0\nrate = 10\nlifetime = 1\n"
    )
    vortica("run", scene, "--steps", 25, "--out", tmp_path / "out", *options)
    series = frames(tmp_path / "out/tracers.pvd")
    assert list(series) == pytest.approx([0, 1, 2, 2.5])
    assert read(series[0]).GetNumberOfPoints() == 0

    last = read(series[2.5])
    points = vtk_to_numpy(last.GetPoints().GetData())
    data = {
        name: vtk_to_numpy(last.GetPointData().GetArray(name)) for name in ("id", "age", "kind")
    }
    age = np.arange(9, 0, -1) / 10
    assert points.dtype == dtype
    assert last.GetNumberOfVerts() == 9
    assert data["id"].tolist() == list(range(16, 25))
    assert data["kind"].tolist() == [1] * 9
    np.testing.assert_allclose(data["age"], age, rtol=1e-6)
    np.testing.assert_allclose(points, [[2 * a, 1, 2] for a in age], rtol=1e-6)


def test_segments_are_lines_with_their_data(vortica, tmp_path):
    vortica("run", "ring", "--steps", 60, "--every", 60, "--out", tmp_path)
    ring = read(frames(tmp_path / "segments.pvd")[1])
    points = vtk_to_numpy(ring.GetPoints().GetData())
    lines = points[vtk_to_numpy(ring.GetLines().GetConnectivityArray())].reshape(64, 2, 3)
    assert ring.GetNumberOfLines() == 64
    np.testing.assert_allclose(lines[:, 1], np.roll(lines[:, 0], -1, axis=0), atol=1e-6)
    np.testing.assert_allclose(points[:, 2], 0.25623, rtol=1e-3)
    expected = {"id": np.arange(64), "age": 1, "circulation": 1, "core_radius": 0.1}
    for name, values in expected.items():
        np.testing.assert_allclose(vtk_to_numpy(ring.GetCellData().GetArray(name)), values)


def test_an_earlier_run_is_replaced_only_when_asked(vortica, tmp_path):
    vortica("run", "jet", "--steps", 20, "--out", tmp_path)
    (tmp_path / "tracers_notes.vtp").write_text("mine")
    before = contents(tmp_path)
    assert "earlier run" in vortica("run", "jet", "--out", tmp_path, status=2).stderr
    vortica("run", "jet", "--out", tmp_path, "--overwrite", "--set", "dt=0", status=2)
    vortica("run", "jet", "--out", tmp_path, "--overwrite", "--every", 0, status=2)
    assert contents(tmp_path) == before

    vortica("run", "jet", "--steps", 5, "--out", tmp_path, "--overwrite")
    assert sorted(path.name for path in tmp_path.glob("tracers_*")) == [
        "tracers_000000.vtp",
        "tracers_000005.vtp",
        "tracers_notes.vtp",
    ]


def test_a_file_is_refused_as_the_folder(vortica, tmp_path):
    (tmp_path / "file").touch()
    assert "as a folder" in vortica("run", "jet", "--out", tmp_path / "file", status=2).stderr


def test_a_full_disk_leaves_the_frames_so_far(vortica, tmp_path):
    def limit_file_size():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    error = vortica("run", "jet", "--out", tmp_path, status=1, preexec_fn=limit_file_size).stderr
    assert "tracers_000020.vtp: cannot write it" in error
    series = frames(tmp_path / "tracers.pvd")
    assert [read(path).GetNumberOfPoints() for path in series.values()] == [0, 2000]
    assert not list(tmp_path.glob("*.partial"))


def test_ctrl_c_ends_with_a_last_frame_and_a_summary(program, tmp_path):
    command = [program, "run", "jet", "--steps", "1000000", "--every", "1000000", "--out", tmp_path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        while process.poll() is None and not (tmp_path / "segments_000000.vtp").exists():
            time.sleep(0.01)
        process.send_signal(signal.SIGINT)
        output = process.communicate(timeout=60)[0]
    assert process.returncode == 130
    assert "interrupted" in output
    series = frames(tmp_path / "tracers.pvd")
    assert len(series) == 2
    assert read(series[max(series)]).GetNumberOfPoints() > 0
