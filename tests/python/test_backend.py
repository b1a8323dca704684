"""The choice of back end in the real build, and the GPU's paths in the build on the mock."""

import os
import subprocess
import sys
import textwrap

import numpy as np
import pytest

import vortica

PRELUDE = """
import copy, ctypes, gc, multiprocessing, pickle
import numpy as np, pytest, vortica

class AsHost:
    '''The mock's GPU memory is the host's, so NumPy can read a capsule that says so.'''
    def __init__(self, array, **options):
        self.capsule = array.__dlpack__(**options)
        pointer = ctypes.pythonapi.PyCapsule_GetPointer
        pointer.restype, pointer.argtypes = ctypes.c_void_p, [ctypes.py_object, ctypes.c_char_p]
        device = (ctypes.c_int32 * 2).from_address(pointer(self.capsule, b"dltensor") + 8)
        assert tuple(device) == (2, 0)
        device[0] = 1
    def __dlpack__(self, **_):
        return self.capsule
"""


@pytest.fixture
def on_mock(root, tmp_path, mock_cuda):
    def run(code, **variables):
        environment = os.environ | {
            "PYTHONPATH": str(root / "build/mock-python"),
            "VORTICA_BACKEND": "",
        }
        command = [sys.executable, "-c", PRELUDE + textwrap.dedent(code)]
        subprocess.run(command, cwd=tmp_path, env=environment | variables, check=True, timeout=300)

    return run


def test_without_a_gpu_auto_says_why_and_cuda_is_refused(monkeypatch):
    monkeypatch.delenv("VORTICA_BACKEND")
    sim = vortica.Simulation()
    if sim.backend == "cuda":
        pytest.skip("this machine has a GPU")
    reason = sim.backend_detail.split("; ", 1)[1]
    for refused in (
        lambda: vortica.Simulation(backend="cuda"),
        lambda: vortica.Field(vortica.ring(), backend="cuda"),
        lambda: vortica.velocity(vortica.ring(), [0, 0, 0], backend="cuda"),
    ):
        with pytest.raises(vortica.SettingError) as error:
            refused()
        assert str(error.value) == f'backend is "cuda", but {reason}'


def test_an_unknown_back_end_is_refused(monkeypatch):
    with pytest.raises(
        ValueError, match='backend is "gpu"; it must be one of "auto", "cpu", "cuda"'
    ):
        vortica.Simulation(backend="gpu")
    monkeypatch.setenv("VORTICA_BACKEND", "gpu")
    with pytest.raises(ValueError, match='VORTICA_BACKEND is "gpu"'):
        vortica.Simulation()
    assert vortica.Simulation(backend="cpu").backend == "cpu"


def test_on_the_cpu_a_device_array_is_a_copy_that_offers_dlpack():
    sim = vortica.Simulation("jet")
    sim.step(3)
    array = sim.device_tracers()
    assert (array.device, array.shape, array.dtype) == ("cpu", (600, 3), np.float32)
    assert np.array_equal(np.from_dlpack(array), sim.tracers.position)
    np.asarray(array)[:] = 7
    assert (np.from_dlpack(array) == 7).all()
    assert not (sim.tracers.position == 7).any()
    with pytest.raises(ValueError, match='name is "age"; it must be one of position, kind'):
        sim.device_tracers("age")


def test_every_channel_goes_through_dlpack_and_outlives_the_simulation(on_mock):
    on_mock("""
        for dtype in (np.float32, np.float64):
            sim = vortica.Simulation("engine-fire", dtype=dtype)
            assert (sim.backend, sim.backend_detail) == ("cuda", "Mock GPU")
            assert np.from_dlpack(AsHost(sim.device_tracers())).shape == (0, 3)
            sim.step(3)
            pairs = [(sim.device_tracers(name), getattr(sim.tracers, name))
                     for name in ("position", "kind", "id", "birth", "expiry")]
            pairs += [(sim.device_segments(name), getattr(sim.segments, name))
                      for name in "left right circulation core_radius id birth expiry".split()]
            for array, expected in pairs:
                assert (array.device, array.__dlpack_device__()) == ("cuda:0", (2, 0))
                assert (array.shape, array.dtype) == (expected.shape, expected.dtype)
                np.testing.assert_array_equal(np.asarray(array), expected, strict=True)
            pairs = [(np.from_dlpack(AsHost(array, stream=1, max_version=(1, 0))), expected)
                     for array, expected in pairs]
            sim.step(20)
            del sim, array
            gc.collect()
            for taken, expected in pairs:
                np.testing.assert_array_equal(taken, expected, strict=True)
    """)


def test_dlpack_shares_copies_and_frees_as_asked(on_mock):
    on_mock(
        """
        sim = vortica.Simulation(backend="cuda")
        sim.add_tracers(np.ones((20_000, 3)))
        array = sim.device_tracers()
        shared = np.from_dlpack(AsHost(array))
        assert np.shares_memory(shared, np.from_dlpack(AsHost(array, copy=False)))
        assert not np.shares_memory(shared, np.from_dlpack(AsHost(array, copy=True)))
        assert (np.from_dlpack(array, device="cpu") == 1).all()
        assert (np.asarray(pickle.loads(pickle.dumps(array))) == 1).all()
        assert copy.deepcopy(array).device == "cuda:0"
        with pytest.raises(BufferError, match="on cuda:0"):
            array.__dlpack__(dl_device=(2, 1))

        for _ in range(50):  # Any of these leaking would use up the memory.
            sim.device_tracers().__dlpack__()
            np.from_dlpack(AsHost(sim.device_tracers()))
        with pytest.raises(vortica.RunError, match="too little memory"):
            [sim.device_tracers() for _ in range(50)]
        """,
        MOCK_CUDA_MEMORY="4000000",
    )


def test_checkpoints_and_pickles_move_between_back_ends(on_mock, tmp_path):
    on_mock("""
        sim = vortica.Simulation("jet", backend="cuda")
        sim.step(5)
        sim.save("gpu.vortica")
        open("gpu.pickle", "wb").write(pickle.dumps((sim, sim.snapshot(), sim.field())))
        cpu = vortica.Simulation.load("gpu.vortica", backend="cpu")
        assert [pickle.loads(pickle.dumps(each)).backend for each in (sim, cpu)] == ["cuda", "cpu"]
        sim.step(5)
        np.save("expected.npy", sim.tracers.position)
        u = vortica.velocity(sim.segments, [0, 0, 1], backend="cuda")
        np.testing.assert_allclose(u, sim.velocity([0, 0, 1]), rtol=1e-12)
    """)
    pickled, snapshot, field = np.load(tmp_path / "gpu.pickle", allow_pickle=True)
    for flow in (snapshot.field(), field):
        assert np.array_equal(flow.velocity([0, 0, 1]), pickled.velocity([0, 0, 1]))
    for sim in (vortica.Simulation.load(tmp_path / "gpu.vortica"), pickled):
        sim.step(5)
        assert sim.backend == "cpu"
        np.testing.assert_allclose(
            sim.tracers.position, np.load(tmp_path / "expected.npy"), atol=1e-3
        )


def test_a_forked_child_computes_on_the_cpu(on_mock):
    on_mock("""
        inherited = vortica.Simulation("jet")
        assert inherited.backend == "cuda"

        def work(_):
            with pytest.raises(vortica.RunError, match="does not survive a fork"):
                inherited.step()
            sim = vortica.Simulation("jet")
            return sim.step(2).tracers, sim.backend, sim.backend_detail

        with multiprocessing.get_context("fork").Pool(1) as pool:
            [(tracers, backend, detail)] = pool.map(work, [0])
        assert (tracers, backend) == (400, "cpu") and "spawn" in detail
    """)
