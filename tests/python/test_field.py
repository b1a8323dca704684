import magpylib
import numpy as np
import pytest

import vortica


def magnetic_field(vertices, current, points):
    """H obeys the law of Biot and Savart, with the current in place of the circulation."""
    return magpylib.current.Polyline(current=current, vertices=vertices).getH(points)


@pytest.mark.parametrize("scale", [1e-3, 1, 1e3])
@pytest.mark.parametrize("closed", [False, True])
def test_bare_polylines_match_magpylib_at_every_point(scale, closed):
    random = np.random.default_rng(3)
    path, points = scale * random.normal(size=(40, 3)), scale * random.normal(size=(500, 3))
    ours = vortica.velocity(vortica.polyline(path, -2.5, 0, closed=closed), points)
    theirs = magnetic_field([*path, path[0]] if closed else path, -2.5, points)
    assert (np.linalg.norm(ours - theirs, axis=1) < 1e-9 * np.linalg.norm(theirs, axis=1)).all()


def test_a_fine_ring_matches_magpylib_s_circle():
    points = np.random.default_rng(4).uniform(-0.5, 0.5, (50, 3)) + np.array([1, 2, 3])
    ring = vortica.ring(1.5, segments=4000, circulation=2, core_radius=0, position=(1, 2, 3))
    circle = magpylib.current.Circle(current=2, diameter=3, position=(1, 2, 3))
    np.testing.assert_allclose(vortica.velocity(ring, points), circle.getH(points), atol=1e-6)


@pytest.mark.parametrize("options", [{}, {"model": "paper", "R": 1e-4}])
def test_gradient_vorticity_and_q_agree_with_differences(options):
    ring = vortica.ring(segments=12, direction=(1, 2, 3))
    points, h = np.random.default_rng(5).normal(0, 0.5, (30, 3)), 1e-6
    ahead, behind = (
        vortica.velocity(ring, points[:, None] + step * np.eye(3), **options) for step in (h, -h)
    )
    slope = (ahead - behind).swapaxes(1, 2) / (2 * h)
    turn, strain = (slope - slope.swapaxes(1, 2)) / 2, (slope + slope.swapaxes(1, 2)) / 2
    expected = {
        vortica.velocity_gradient: slope,
        vortica.vorticity: 2 * turn[:, [2, 0, 1], [1, 2, 0]],
        vortica.q_criterion: (turn**2 - strain**2).sum(axis=(1, 2)) / 2,
    }
    for quantity, values in expected.items():
        np.testing.assert_allclose(quantity(ring, points, **options), values, atol=1e-6)


def test_the_curl_of_the_potential_is_the_velocity():
    field, point, h = vortica.Field(vortica.ring()), np.array([0.3, 0.1, 0.2]), 1e-6
    slope = (field.potential(point + h * np.eye(3)) - field.potential(point - h * np.eye(3))) / h
    curl = (slope - slope.T)[[1, 2, 0], [2, 0, 1]] / 2
    np.testing.assert_allclose(curl, field.velocity(point), atol=1e-8)


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_the_fast_sum_keeps_its_tolerance(dtype):
    rings = vortica.Segments.join(vortica.ring(position=(0, 0, z)) for z in np.arange(0, 2, 0.2))
    points = np.random.default_rng(6).normal((0, 0, 1), 0.6, (30_000, 3)).astype(dtype)
    field = vortica.Field(rings, tolerance=1e-3)
    fast, exact = field.velocity(points), vortica.velocity(rings, points)
    assert field.used_fast_sum
    assert 0 < np.linalg.norm(fast - exact) < 1e-3 * np.linalg.norm(exact)


def test_diagnostics_match_the_theory_of_rings():
    ring = vortica.ring(2, segments=500, circulation=3, core_radius=0.05, direction=(0, 1, 0))
    np.testing.assert_allclose(vortica.impulse(ring), [0, 3 * np.pi * 4, 0], atol=2e-3)
    np.testing.assert_allclose(vortica.total_strength(ring), 0, atol=1e-12)
    np.testing.assert_allclose(vortica.total_strength(ring[0]), 3 * (ring.right - ring.left)[0])
    assert vortica.energy(ring) == pytest.approx(9 * (np.log(8 * 2 / 0.05) - 2), rel=1e-3)


def test_segments_join_and_part():
    both = vortica.ring(segments=5) + vortica.polyline([(0, 0, 0), (1, 0, 0), (1, 1, 0)], [2, 3], 0)
    assert both[both.circulation > 1].right.tolist() == [[1, 0, 0], [1, 1, 0]]
    assert repr(both) == "<Segments: 7, circulation 1 to 3 m²/s, core radius 0 to 0.125 m>"


@pytest.mark.parametrize(
    "option", [{"model": "Paper"}, {"R": -1}, {"tolerance": np.nan}, {"threads": 1.5}]
)
def test_a_bad_option_is_named(option):
    with pytest.raises(vortica.SettingError) as caught:
        vortica.velocity(vortica.ring(), [0, 0, 0], **option)
    assert [caught.value.key] == list(option)


def test_swapped_arguments_are_named():
    with pytest.raises(TypeError, match=r"segments must be a vortica\.Segments, not list"):
        vortica.velocity([0, 0, 0], vortica.ring())
