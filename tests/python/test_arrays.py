"""What NumPy users have goes in, and what comes out is theirs to keep."""

import gc

import numpy as np
import pytest

import vortica

RING = vortica.ring(1, core_radius=0.1)
POINTS = np.random.default_rng(1).integers(-3, 4, (12, 3)).astype(np.float64)
QUANTITIES = [
    (vortica.velocity, (3,)),
    (vortica.velocity_gradient, (3, 3)),
    (vortica.vorticity, (3,)),
    (vortica.q_criterion, ()),
]


def unaligned(array):
    return np.frombuffer(b"." + array.tobytes(), array.dtype, offset=1).reshape(array.shape)


@pytest.mark.parametrize(
    "points",
    [
        POINTS.tolist(),
        [tuple(map(int, point)) for point in POINTS],
        POINTS.astype(np.int16),
        POINTS.astype(object),
        POINTS.astype(">f8"),
        POINTS.astype(np.longdouble),
        np.asfortranarray(POINTS),
        np.repeat(POINTS, 2, axis=1)[:, ::2],
        POINTS[::-1].copy()[::-1],
        np.ma.array(POINTS),
        unaligned(POINTS),
    ],
)
def test_any_form_of_the_points_gives_the_same_doubles(points):
    result = vortica.velocity(RING, points)
    assert result.dtype == np.float64
    np.testing.assert_array_equal(result, vortica.velocity(RING, POINTS))


@pytest.mark.parametrize(("quantity", "tail"), QUANTITIES)
@pytest.mark.parametrize("lead", [(), (1,), (0,), (2, 0), (2, 3, 2)])
@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_the_result_has_the_points_shape_and_dtype(quantity, tail, lead, dtype):
    flat = POINTS[: int(np.prod(lead))].astype(dtype)
    result = quantity(RING, flat.reshape(*lead, 3))
    assert (result.shape, result.dtype) == (lead + tail, dtype)
    np.testing.assert_array_equal(result.ravel(), quantity(RING, flat).ravel())


def test_nothing_is_empty_or_still():
    assert vortica.velocity(RING, []).shape == (0, 3)
    assert not vortica.velocity(vortica.Segments([], [], [], []), POINTS).any()


def test_float64_is_summed_in_double_even_by_a_float32_simulation():
    sim = vortica.Simulation(vortica.Scene(tolerance=0))
    sim.add_segments(vortica.polyline([(0, 0, -1), (0, 0, 1)], 1, 0))
    x = 0.3 + 1e-11 * np.arange(3)
    exact = 1 / (2 * np.pi * x * np.hypot(x, 1))
    np.testing.assert_allclose(sim.velocity(np.outer(x, [1, 0, 0]))[:, 1], exact, rtol=1e-14)


@pytest.mark.parametrize(
    ("points", "message"),
    [
        (np.zeros((4, 2)), r"points has shape \(4, 2\)"),
        (np.zeros((3, 5, 5)), "moveaxis"),
        (1.0, r"points has shape \(\)"),
        ([[0, 0, 0], [0, np.nan, 0]], r"points\[1\] is \[0, nan, 0\]"),
        (np.float32([np.inf, 0, 0]), r"points\[0\] is \[inf"),
        ([[0, 0, 0], [0, 0]], "points is not an array"),
        ([0, None, 0], "points"),
        ([1j, 0, 0], "points is not an array of real"),
        (["1", "2", "3"], "points is not an array of real"),
        (np.ma.masked_equal([0, 1, 2], 1), "points has masked"),
    ],
)
def test_bad_points_are_named(points, message):
    sim = vortica.Simulation()
    for call in (lambda at: vortica.velocity(RING, at), sim.q_criterion, sim.add_tracers):
        with pytest.raises(ValueError, match=message):
            call(points)
    assert len(sim.tracers) == 0


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"left": np.zeros((2, 2))}, "left has shape"),
        ({"right": np.zeros((3, 3))}, "right has shape"),
        ({"right": [[0, 0, 0], [np.nan, 0, 0]]}, r"right\[1\]"),
        ({"circulation": [1, 2, 3]}, "circulation has shape"),
        ({"circulation": np.nan}, r"circulation\[0\] is nan"),
        ({"core_radius": [0.1, -1]}, r"core_radius\[1\] is -1"),
    ],
)
def test_bad_segments_are_named(change, message):
    good = {"left": np.zeros((2, 3)), "right": np.ones((2, 3)), "circulation": 1, "core_radius": 0}
    with pytest.raises(ValueError, match=message):
        vortica.Segments(**good | change)


def test_segments_keep_their_own_copies():
    left = np.zeros((2, 3))
    segments = vortica.Segments(left, left + 1, [1, 2], 0.1)
    left[:] = 5
    assert not segments.left.any()


def test_arrays_outlive_later_steps_and_the_simulation():
    sim = vortica.Simulation("engine-fire")
    sim.step(30)
    tracers, segments = sim.tracers, sim.segments
    kept = [tracers.position, tracers.id, tracers.kind, segments.left, segments.circulation]
    copies = [array.copy() for array in kept]
    sim.step(60)
    assert len(sim.tracers) > len(tracers)
    del sim
    gc.collect()
    vortica.Simulation("jet").step(60)
    for array, copy in zip(kept, copies, strict=True):
        np.testing.assert_array_equal(array, copy)
    assert tracers.age.max() == pytest.approx(0.5)
    with pytest.raises(ValueError, match="read-only"):
        tracers.position[0] = 0
