"""Ctrl-C, threads and processes."""

import contextlib
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import vortica

ENDLESS = 10**12
SMALL_JET = vortica.load_scene("jet").replace_tracers(rate=3000)


def bits(sim):
    return sim.tracers.position.tobytes() + sim.segments.left.tobytes()


def bits_after(sim, steps):
    sim.step(steps)
    return bits(sim)


@contextlib.contextmanager
def signal_soon(number=signal.SIGINT):
    """The signal comes from a Python thread, which runs only if the GIL is free."""
    signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job ignores it.
    timer = threading.Timer(0.3, os.kill, (os.getpid(), number))
    timer.start()
    yield
    timer.join()


def test_ctrl_c_stops_between_steps_and_the_run_goes_on():
    sim = vortica.Simulation(SMALL_JET)
    with signal_soon(), pytest.raises(KeyboardInterrupt):
        sim.step(ENDLESS)
    assert sim.step_count > 0
    assert bits_after(sim, 5) == bits_after(vortica.Simulation(SMALL_JET), sim.step_count)


@pytest.mark.parametrize("call", ["velocity", "energy", "frame"])
def test_ctrl_c_stops_one_sum_that_would_take_minutes(call, tmp_path):
    ring = vortica.ring(segments=1_000_000)
    sim = vortica.Simulation(vortica.Scene(tolerance=0))
    sim.add_segments(ring)
    grid = vortica.SampleGrid((0, 0, 0), (1, 1, 1), 0.01)
    field, points = sim.field(), grid.points
    calls = {
        "velocity": lambda: field.velocity(points),
        "energy": lambda: vortica.energy(ring),
        "frame": lambda: vortica.write_vti(tmp_path / "flow.vti", sim, grid),
    }
    with signal_soon(), pytest.raises(KeyboardInterrupt):
        calls[call]()
    assert list(tmp_path.iterdir()) == []
    assert field.velocity([0, 0, 0])[2] == pytest.approx((1 + 1 / 16) ** -1.5)


def test_a_signal_handler_can_save_the_run(tmp_path):
    sim = vortica.Simulation(SMALL_JET)

    def save_and_leave(*_):
        sim.save(tmp_path / "last.vortica")
        sys.exit()

    earlier = signal.signal(signal.SIGUSR1, save_and_leave)
    with signal_soon(signal.SIGUSR1), pytest.raises(SystemExit):
        sim.step(ENDLESS)
    signal.signal(signal.SIGUSR1, earlier)
    assert bits(vortica.Simulation.load(tmp_path / "last.vortica")) == bits(sim)


def test_threads_that_step_read_and_save_leave_the_bits_of_one(tmp_path):
    sim = vortica.Simulation(SMALL_JET)

    def work(_):
        for _ in range(20):
            sim.step(3)
            view = sim.snapshot()
            assert len(view.tracers) == round(50 * view.time * 60)
            assert np.isfinite(sim.velocity(view.tracers.position[:100])).all()
            sim.save(tmp_path / "shared.vortica")

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(4)))
    assert bits(sim) == bits_after(vortica.Simulation(SMALL_JET), 240)
    assert vortica.Simulation.load(tmp_path / "shared.vortica").step_count > 0


def test_threads_that_run_one_scene_stop_at_its_duration():
    sim = vortica.Simulation(SMALL_JET)
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda _: sim.run(), range(2)))
    assert sim.step_count == 600


def test_threads_share_a_field():
    field = vortica.Field(vortica.ring(segments=300), tolerance=1e-3)
    clouds = np.random.default_rng(1).normal(size=(8, 20_000, 3))
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(field.velocity, clouds))
    np.testing.assert_array_equal(together, [field.velocity(cloud) for cloud in clouds])


@pytest.mark.parametrize("call", ["sim.step()", "vortica.energy(vortica.ring(segments=10**5))"])
def test_python_exits_cleanly_under_a_busy_daemon(call):
    script = (
        "import threading, time, vortica\n"
        "sim = vortica.Simulation()\n"
        "def work():\n"
        f"    while True: {call}\n"
        "threading.Thread(target=work, daemon=True).start()\n"
        "time.sleep(0.2)"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=60)
    assert (done.returncode, done.stderr) == (0, b"")


def go_on(subject, steps):
    sim = vortica.Simulation(subject) if isinstance(subject, vortica.Scene) else subject
    sim.step(steps)
    return sim


@pytest.mark.filterwarnings("ignore:.*multi-threaded.*fork")
@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_scenes_simulations_and_errors_cross_processes(method):
    scene = vortica.load_scene("jet")
    sim = go_on(scene, 60)  # So that the parent has started its threads.
    with multiprocessing.get_context(method).Pool(2) as pool:
        results = pool.starmap_async(go_on, [(scene, 90), (sim, 30)]).get(120)
        with pytest.raises(vortica.SettingError, match="count") as caught:
            pool.apply_async(go_on, (sim, -1)).get(120)
    assert caught.value.key == "count"
    assert set(map(bits, results)) == {bits_after(sim, 30)}


@pytest.mark.filterwarnings("ignore:.*multi-threaded.*fork")
def test_a_forked_child_steps_the_simulation_that_it_inherits():
    sim = go_on(vortica.load_scene("jet"), 60)
    context = multiprocessing.get_context("fork")
    results = context.Queue()
    child = context.Process(target=lambda: results.put(bits_after(sim, 30)), daemon=True)
    child.start()
    assert results.get(timeout=120) == bits_after(sim, 30)
    child.join()


@pytest.mark.filterwarnings("ignore:.*multi-threaded.*fork")
def test_a_fork_in_the_middle_of_a_step_is_an_error_not_a_hang():
    sim, context = vortica.Simulation("jet"), multiprocessing.get_context("fork")
    results = context.Queue()

    def look():
        try:
            results.put(sim.step_count >= 0)  # The fork fell between two steps.
        except vortica.RunError as error:
            results.put("forked" in str(error))

    stepper = threading.Thread(target=sim.step, args=(1000,))
    stepper.start()
    while sim.step_count < 100:
        pass
    context.Process(target=look, daemon=True).start()
    assert results.get(timeout=120)
    stepper.join()
