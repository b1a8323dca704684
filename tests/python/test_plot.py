import matplotlib.pyplot as plt
import numpy as np
import pytest

import vortica


@pytest.fixture(autouse=True)
def _close_figures():
    yield
    plt.close("all")


@pytest.fixture
def sim():
    """A ball of smoke at the origin, and one of flame at y = 2, z = 1."""
    ball = vortica.TracerEmitter(shape="sphere", radius=0.3, initial=20_000)
    flame = ball.replace(kind="flame", position=(0, 2, 1))
    return vortica.Simulation(vortica.Scene(tracers=[ball, flame], rings=[{"initial": 1}]))


def pixel(axes, place):
    axes.figure.canvas.draw()
    x, y = axes.transData.transform(place).astype(int)
    return np.asarray(axes.figure.canvas.buffer_rgba())[-y, x, :3].astype(int)


def test_smoke_and_flame_are_where_the_axes_say(sim):
    axes = vortica.plot(sim, view="yz")
    assert (axes.get_xlabel(), axes.get_ylabel()) == ("y (m)", "z (m)")
    assert pixel(axes, (0, 0)).min() > 120
    assert pixel(axes, (2, 1))[0] > pixel(axes, (2, 1))[2] + 100
    assert pixel(axes, (0, 1)).max() < 40
    assert (
        pixel(
            vortica.plot(sim, view="yz", where=sim.tracers.kind == 0, limits=[[-1, 3], [-1, 2]]),
            (2, 1),
        ).max()
        < 40
    )


@pytest.mark.parametrize("color", ["age", "speed", "q"])
def test_a_quantity_gets_a_labelled_scale(sim, color):
    assert (
        vortica.plot(sim.snapshot(), color=color)
        .figure.axes[1]
        .get_ylabel()
        .lower()
        .startswith(color)
    )


def test_an_array_sets_the_colors(sim):
    axes = vortica.plot(sim, view="yz", color=sim.tracers.position[:, 1])
    assert pixel(axes, (2.1, 1))[0] > pixel(axes, (-0.1, 0))[0] + 100


def test_segments_are_drawn_if_asked_or_alone(sim):
    def count(subject, **options):
        return len(vortica.plot(subject, **options).collections[0].get_segments())

    assert [count(sim), count(sim, segments=True), count(vortica.ring())] == [0, 10, 64]
    assert count(vortica.Simulation()) == 0


@pytest.mark.parametrize(
    "option", [{"view": "xx"}, {"color": "red"}, {"color": [1]}, {"limits": [0, 1]}, {"where": [0]}]
)
def test_a_bad_option_is_named(sim, option):
    with pytest.raises(ValueError, match=next(iter(option))):
        vortica.plot(sim, **option)
