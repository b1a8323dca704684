import copy
import pickle
import struct
import subprocess
import sys

import numpy as np
import pytest
import xxhash

import vortica


def records_of(data):
    """A reader written from docs/checkpoints.md."""
    assert data[:12] == b"\x89VORTICA\2\0\0\0"
    assert struct.unpack("<Q", data[-8:]) == (xxhash.xxh3_64_intdigest(data[:-8]),)
    parts, place = [], 12
    while place < len(data) - 8:
        (size,) = struct.unpack_from("<Q", data, place)
        parts.append(data[place + 8 : place + 8 + size])
        place += 8 + size
    return {key.decode(): value for key, value in zip(parts[::2], parts[1::2], strict=True)}


@pytest.fixture
def saved(tmp_path):
    sim = vortica.Simulation("engine-fire")
    sim.step(25)
    sim.save(tmp_path / "fire.vortica")
    return sim, tmp_path / "fire.vortica"


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_files_pickles_and_copies_go_on_with_the_same_bits(tmp_path, dtype):
    sim = vortica.Simulation("engine-fire", dtype=dtype)
    sim.step(77)
    sim.save(str(tmp_path / "ä.vortica"))
    loaded = vortica.Simulation.load(tmp_path / "ä.vortica", threads=1)
    others = [loaded, pickle.loads(pickle.dumps(sim)), copy.deepcopy(sim), copy.copy(sim)]
    sim.step(50)
    for other in others:
        other.step(50)
        assert (other.dtype, other.time) == (dtype, sim.time)
        assert other.tracers.position.tobytes() == sim.tracers.position.tobytes()
        assert other.segments.circulation.tobytes() == sim.segments.circulation.tobytes()


def test_fields_and_snapshots_pickle(saved):
    sim = saved[0]
    sim.set_wind((1, 0, 0))
    field, snapshot = pickle.loads(pickle.dumps((sim.field(), sim.snapshot())))
    for each in (field, snapshot.field()):
        np.testing.assert_array_equal(each.velocity([0, 0, 1]), sim.velocity([0, 0, 1]))
    assert not snapshot.tracers.position.flags.writeable


def test_a_tilde_is_the_home_folder(saved, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    assert vortica.Simulation.load("~/fire.vortica").step_count == 25
    assert vortica.ParaViewSeries("~/frames").folder == tmp_path / "frames"


def test_the_format_is_the_documented_one(saved):
    sim, path = saved
    records = records_of(path.read_bytes())
    assert (records["solver"], records["precision"]) == (b"vortex", b"float")
    assert records["scene.tracers[1].kind"] == b"flame"
    assert records["step_count"] == struct.pack("<q", 25)
    assert records["tracers.position"] == sim.tracers.position.astype("<f4").tobytes()


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda data: data[: len(data) // 2], "cut short"),
        (lambda data: b"", "cut short"),
        (lambda data: data[:5000] + bytes(512) + data[5512:], "damaged"),
        (lambda data: data.replace(b"\n", b"\r\n"), "damaged"),
        (lambda data: b"dt = 0.1", "not a Vortica checkpoint"),
    ],
)
def test_a_spoiled_file_is_refused_by_name(saved, spoil, message):
    path = saved[1]
    path.write_bytes(spoil(path.read_bytes()))
    with pytest.raises(ValueError, match=rf"fire\.vortica: .*{message}"):
        vortica.Simulation.load(path)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (b"VORTICA\2", b"VORTICA\3", "of version 3"),
        (b"scene.panels", b"scene.shapes", "scene.panels is missing"),
        (b"scene.alpha", b"scene.omega", "scene.alpha is missing"),
        (b"\6\0\0\0\0\0\0\0solver", b"\xff" * 8 + b"solver", "runs past the end"),
    ],
)
def test_a_right_checksum_is_not_enough(saved, old, new, message):
    path = saved[1]
    data = path.read_bytes()[:-8].replace(old, new)
    path.write_bytes(data + struct.pack("<Q", xxhash.xxh3_64_intdigest(data)))
    with pytest.raises(ValueError, match=message):
        vortica.Simulation.load(path)


@pytest.mark.parametrize("on_full_disk", ["SIG_IGN", "SIG_DFL"])
def test_a_save_that_fails_or_is_killed_leaves_the_last_one(saved, on_full_disk):
    path = saved[1]
    before = path.read_bytes()
    script = (
        "import resource, signal, sys, vortica\n"
        "sim = vortica.Simulation('ring')\n"
        f"signal.signal(signal.SIGXFSZ, signal.{on_full_disk})\n"
        "resource.setrlimit(resource.RLIMIT_CORE, (0, 0))\n"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))\n"
        "sim.save(sys.argv[1])"
    )
    done = subprocess.run([sys.executable, "-c", script, path], capture_output=True, text=True)
    assert path.read_bytes() == before
    if on_full_disk == "SIG_DFL":
        assert done.returncode < 0
    else:
        assert "fire.vortica: cannot write it" in done.stderr
        assert list(path.parent.iterdir()) == [path]


def test_saving_keeps_a_link_and_permissions_and_refuses_a_folder(saved, tmp_path):
    sim, path = saved
    path.chmod(0o600)
    (tmp_path / "link").symlink_to(path)
    sim.step()
    sim.save(tmp_path / "link")
    assert vortica.Simulation.load(path).step_count == 26
    assert path.stat().st_mode & 0o777 == 0o600
    for bad in (tmp_path, tmp_path / "missing/run.vortica"):
        with pytest.raises(vortica.RunError, match="cannot write it"):
            sim.save(bad)


def stored_run():
    """What tests/data holds. Those files stand for users' own: never write them again."""
    scene = vortica.Scene(
        seed=5,
        viscosity=1e-3,
        integrator="adams-bashforth",
        rings=[{"segments": 4, "tilt": 0.1, "rate": 13, "lifetime": 0.4}],
        tracers=[{"shape": "box", "kind": "flame", "rate": 45}],
    )
    sim = vortica.Simulation(scene)
    sim.add_emitter(
        vortica.TracerEmitter(shape="mesh", vertices=np.eye(3), triangles=[(0, 1, 2)], rate=20)
    )
    sim.throttle_emitter(1, 0.7)
    sim.set_wind((0, 1, 0))
    sim.advance(0.11)
    return sim


def test_files_of_version_1_still_open(root):
    expected = stored_run()
    scene, pickled = pickle.loads((root / "tests/data/version-1.pickle").read_bytes())
    assert scene == expected.scene
    expected.advance(0.41)
    for sim in (vortica.Simulation.load(root / "tests/data/version-1.vortica"), pickled):
        sim.advance(0.41)
        assert (sim.scene, sim.step_count) == (expected.scene, 31)
        np.testing.assert_array_equal(sim.tracers.kind, expected.tracers.kind)
        np.testing.assert_allclose(sim.tracers.position, expected.tracers.position, atol=1e-4)
        np.testing.assert_allclose(sim.segments.left, expected.segments.left, atol=1e-4)


def stored_fire():
    """What tests/data/version-2.vortica holds."""
    scene = vortica.Scene(
        wind=(0.5, 0, 0),
        panels=50,
        segment_budget=30,
        fires=[{"power": 90, "growth": 400, "smoke_tracers": 60, "flame_tracers": 3}],
        solids=[{"shape": "plane"}, {"name": "lid", "on": False, "position": (0, 0, 3)}],
    )
    sim = vortica.Simulation(scene)
    sim.switch_solid("lid", True)
    sim.step(20)
    return sim


def test_files_of_version_2_still_open(root):
    expected, sim = stored_fire(), vortica.Simulation.load(root / "tests/data/version-2.vortica")
    for each in (sim, expected):
        each.step(10)
    assert (sim.scene, sim.power(0)) == (expected.scene, 90)
    np.testing.assert_allclose(sim.tracers.soot, expected.tracers.soot)
    np.testing.assert_allclose(sim.tracers.position, expected.tracers.position, atol=1e-3)
    np.testing.assert_allclose(sim.segments.left, expected.segments.left, atol=1e-3)
