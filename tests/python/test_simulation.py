import pickle

import numpy as np
import pytest

import vortica


@pytest.mark.parametrize("dtype", [np.float32, "float64"])
def test_a_ring_rides_the_wind_at_its_own_speed(dtype):
    sim = vortica.Simulation(vortica.Scene(wind=(0, 2, 0)), threads=2, dtype=dtype)
    sim.add_segments(vortica.ring(1, segments=64, core_radius=0.1))
    sim.add_tracers([[100, 0, 0]])
    report = sim.step(120)
    assert (report.segments, report.tracers, sim.step_count) == (64, 1, 120)
    assert report.total_time >= report.tracer_time > 0
    assert sim.time == pytest.approx(2)
    speed = 0.25623028  # Of this polygon's corners, by 30-digit quadrature.
    np.testing.assert_allclose(sim.segments.left.mean(axis=0), [0, 4, 2 * speed], atol=1e-5)
    np.testing.assert_allclose(sim.tracers.position, [[100, 4, 0]], atol=1e-5)
    np.testing.assert_allclose(sim.velocity([1e4, 0, 0]), [0, 2, 0], atol=1e-9)
    assert sim.tracers.position.dtype == sim.dtype == np.dtype(dtype)


def test_the_flow_is_sampled_in_the_scene_s_model():
    sim = vortica.Simulation(vortica.Scene(model="paper", R=0.01))
    sim.add_segments(vortica.ring(segments=10))
    for name in ("velocity", "velocity_gradient", "vorticity", "q_criterion"):
        expected = getattr(vortica, name)(sim.segments, [0.4, 0, 0.1], model="paper", R=0.01)
        np.testing.assert_array_equal(getattr(sim, name)([0.4, 0, 0.1]), expected)


def test_elements_have_ids_kinds_and_lives():
    sim = vortica.Simulation(vortica.Scene(dt=0.1))
    sim.add_tracers(np.zeros((2, 2, 3)), "flame", lifetime=0.3)
    sim.add_segments(vortica.ring(segments=3), lifetime=0.2)
    sim.step()
    assert len(sim.tracers) == 4
    sim.add_tracers([1, 2, 3])
    assert sim.tracers.of_kind("flame").tolist() == [True] * 4 + [False]
    np.testing.assert_allclose(sim.tracers.age, [0.1] * 4 + [0])
    np.testing.assert_allclose(sim.segments.age, [0.1] * 3)
    assert repr(sim.tracers) == "<Tracers at 0.1 s: 1 smoke, 4 flame>"
    sim.step(2)
    assert (sim.tracers.id.tolist(), sim.tracers.expiry.tolist()) == ([4], [np.inf])
    assert repr(sim) == "<Simulation at 0.3 s (step 3): 0 segments, 1 tracers, float32>"


def test_emitters_and_wind_change_while_it_runs():
    sim = vortica.Simulation(vortica.Scene(dt=0.1))
    source = sim.add_emitter(vortica.TracerEmitter(radius=0, rate=20))
    rings = sim.add_emitter(vortica.RingEmitter(circulation=0, initial=1))
    assert (sim.emitters, len(sim.segments)) == ([source, rings], 10)
    sim.step()
    sim.move_emitter(source, (5, 0, 0))
    sim.throttle_emitter(source, 0.5)
    sim.step()
    sim.remove_emitter(source)
    sim.set_wind([0, 10, 0])
    sim.step()
    np.testing.assert_allclose(sim.tracers.position, [[0, 1, 0], [0, 1, 0], [5, 1, 0]], atol=1e-6)
    assert sim.scene.wind == (0, 10, 0)
    with pytest.raises(ValueError, match="emitter 0 was removed"):
        sim.throttle_emitter(source, 1)


def test_advance_carries_the_remainder_and_run_stops_at_the_duration():
    sim = vortica.Simulation(vortica.Scene(dt=0.1, duration=1))
    assert [sim.advance(0.07) for _ in range(3)] == [0, 1, 1]
    sim.run()
    sim.run()
    assert sim.step_count == 10


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda sim: sim.step(-1), "count is -1"),
        (lambda sim: sim.step(0.5), "count is 0.5"),
        (lambda sim: sim.advance(np.nan), "seconds is nan"),
        (lambda sim: sim.set_wind([1, 2]), "wind is"),
        (lambda sim: sim.add_tracers([0, 0, 0], "soot"), 'kind is "soot"'),
        (lambda sim: sim.add_tracers([1e300, 0, 0]), r"points\[0\] is \[1e\+300"),
        (lambda sim: sim.add_segments(vortica.ring(), lifetime=0), "lifetime is 0"),
        (lambda sim: sim.move_emitter(0, (0, 0, np.nan)), "position is"),
        (lambda _: vortica.Simulation(dtype=int), "dtype is int64"),
        (lambda _: vortica.Simulation(threads=-1), "threads is -1"),
    ],
)
def test_a_bad_argument_is_named_and_changes_nothing(call, message):
    sim = vortica.Simulation("ring")
    before = pickle.dumps(sim)
    with pytest.raises(ValueError, match=message):
        call(sim)
    assert pickle.dumps(sim) == before


def test_a_blown_up_run_can_be_read_but_not_stepped():
    sim = vortica.Simulation()
    sim.add_segments(vortica.ring(core_radius=1e-6))
    for _ in range(2):
        with pytest.raises(vortica.RunError, match="step 1: segment"):
            sim.step()
    assert len(sim.segments) == 64


def test_long_calls_show_a_bar_only_if_asked(capsys):
    sim = vortica.Simulation("jet")
    sim.step(5)
    assert capsys.readouterr().err == ""
    sim.step(300, progress=True)
    assert "300/300" in capsys.readouterr().err
    sim.velocity(sim.tracers.position, progress=True)
    assert "100%" in capsys.readouterr().err
