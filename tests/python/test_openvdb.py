import subprocess

import numpy as np
import pytest

import vortica
from vdb_files import read


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_density_keeps_the_smoke_and_velocity_is_the_flow(tmp_path, dtype):
    scene = vortica.load_scene("engine-fire", tolerance=0, wind=(-1, 0, 0))
    sim = vortica.Simulation(scene, dtype=dtype)
    sim.step(30)
    vortica.write_vdb(tmp_path / "fire.vdb", sim, voxel_size=0.1, cross_section=0.002)
    notes, grids = read(tmp_path / "fire.vdb")
    assert (notes["time"], notes["step"]) == (0.5, 30)
    assert list(grids) == ["density", "temperature", "velocity"]

    smoke = sim.tracers.position[sim.tracers.of_kind("smoke")].astype(float)
    places, density = grids["density"]
    assert density.sum() * 0.1**3 == pytest.approx(0.002 * len(smoke), rel=1e-5)
    np.testing.assert_allclose(density @ places / density.sum(), smoke.mean(axis=0), atol=1e-5)
    places, velocity = grids["velocity"]
    np.testing.assert_allclose(velocity, sim.velocity(places), atol=1e-5)


def test_a_fire_s_smoke_is_as_dense_as_its_soot(tmp_path):
    fire = vortica.Fire(power=444, smoke_tracers=500, flame_tracers=10)
    sim = vortica.Simulation(vortica.Scene(fires=[fire]))
    sim.advance(1)
    vortica.write_vdb(tmp_path / "a.vdb", sim, voxel_size=0.5)
    density = read(tmp_path / "a.vdb")[1]["density"][1]
    assert density.sum() * 0.5**3 == pytest.approx(8700 * 0.06 * 444 / 44_400, rel=0.02)


def test_flame_cools_with_age_and_smoke_is_cold(tmp_path):
    sim = vortica.Simulation(vortica.Scene(dt=0.25))
    sim.add_tracers([(1, 0, 0)] * 100, "flame", lifetime=1)
    sim.add_tracers([(2, 0, 0)] * 100, "flame")
    sim.add_tracers([(-3, 0, 0)] * 100)
    sim.step()
    vortica.write_vdb(tmp_path / "a.vdb", sim, flame_temperature=1000)
    places, temperature = read(tmp_path / "a.vdb")[1]["temperature"]
    peaks = [temperature[np.abs(places[:, 0] - x) < 0.2].max() for x in (1, 2, -3)]
    assert peaks == pytest.approx([750, 1000, 0], rel=1e-5)


def test_a_sequence_is_numbered_resumed_and_kept(tmp_path):
    sim, sequence = vortica.Simulation("jet"), vortica.VdbSequence(tmp_path, voxel_size=0.2)
    for _ in range(4):
        sequence.write(sim)
        sim.step(2)
    assert read(tmp_path / "smoke_0001.vdb")[1] == {
        "density": (),
        "temperature": (),
        "velocity": (),
    }
    with pytest.raises(ValueError, match="earlier run"):
        vortica.VdbSequence(tmp_path)

    sim = vortica.Simulation("jet")
    sim.step(3)
    vortica.VdbSequence.resume(tmp_path, sim).write(sim)
    steps = {path.name: read(path)[0]["step"] for path in tmp_path.iterdir()}
    assert steps == {
        "smoke_0001.vdb": 0,
        "smoke_0002.vdb": 2,
        "smoke_0003.vdb": 3,
        "smoke_0004.vdb": 6,
    }
    assert read(tmp_path / "smoke_0003.vdb")[0]["voxel_size"] == 0.2
    with pytest.raises(ValueError, match=r"voxel_size is 0\.1, but"):
        vortica.VdbSequence.resume(tmp_path, sim, voxel_size=0.1)
    with pytest.raises(ValueError, match="another run"):
        vortica.VdbSequence.resume(tmp_path, vortica.Simulation("ring"))


@pytest.mark.parametrize(("size", "spread"), [(0, 1), (1e-3, 1e8), (1e-3, 100)])
def test_voxels_that_are_too_small_are_refused(tmp_path, size, spread):
    sim = vortica.Simulation()
    sim.add_tracers(np.random.default_rng(1).uniform(0, spread, (100_000, 3)))
    with pytest.raises(ValueError, match="voxel_size is"):
        vortica.write_vdb(tmp_path / "a.vdb", sim, voxel_size=size)
    assert list(tmp_path.iterdir()) == []


def test_the_cpp_example_writes_a_sequence(root, tmp_path):
    subprocess.run([root / "build/bin/example-volumes"], cwd=tmp_path, check=True)
    assert read(tmp_path / "volumes/smoke_0060.vdb")[0]["time"] == pytest.approx(2)
