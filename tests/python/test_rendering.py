import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import pictures
import vortica


@pytest.fixture(scope="module")
def jet():
    sim = vortica.Simulation(vortica.load_scene("jet"))
    sim.step(100)
    return sim


@pytest.fixture(scope="module")
def renderer():
    return vortica.Renderer(160, 120, ground=False)


def cloud(centre=(0, 0, 0), dtype="float32", kind="smoke", **scene):
    sim = vortica.Simulation(vortica.Scene(**scene), dtype=dtype)
    sim.add_tracers(np.random.default_rng(1).normal(centre, 0.1, (5000, 3)), kind=kind)
    return sim


def test_a_picture_is_an_array_with_the_smoke_in_it(jet):
    picture = vortica.render(jet, width=200, height=100)
    assert (picture.shape, picture.dtype) == ((100, 200, 3), np.uint8)
    empty = vortica.render(jet, width=200, height=100, tracers=False)
    assert 0.03 < pictures.white_smoke(picture).mean() < 0.3
    assert not pictures.white_smoke(empty).any()
    assert pictures.segments(vortica.render(jet, width=200, height=100, segments=True)).sum() > 50


@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_smoke_appears_where_a_pinhole_camera_puts_it(renderer, dtype):
    camera = vortica.Camera(
        target=(0, 0, 0), distance=5, azimuth=-90, elevation=0, field_of_view=90
    )
    picture = renderer.render(cloud((2, 0, 1), dtype), camera)
    smoke = pictures.differs(picture, renderer.render(vortica.Simulation(vortica.Scene()), camera))
    assert pictures.centre(smoke) + 0.5 == pytest.approx([80 + 60 * 2 / 5, 60 - 60 / 5], abs=1)


def test_the_last_camera_holds_the_view(renderer, jet):
    first = renderer.render(jet, vortica.Camera(azimuth=10, zoom=1.5))
    held = renderer.camera
    assert held.target is not None
    assert (renderer.render(jet, held) == first).all()


def test_kinds_set_the_look(renderer):
    assert pictures.flames(renderer.render(cloud(kind="flame"))).mean() > 0.02
    green = vortica.TracerKind("smoke", colour=(0, 0.8, 0), cross_section=1e-4)
    sim = cloud(kinds=[green])
    middle = renderer.render(sim)[55:65, 75:85].mean(axis=(0, 1))
    assert middle[1] > 2 * middle[0]
    assert vortica.parse_scene(sim.scene.to_toml()).kinds == (green,)


def test_values_of_your_own_take_the_legends_colours(renderer):
    sim = cloud()
    for value, stop in [(-5, 0), (12.5, 1), (15, 2), (20, 4)]:
        picture = renderer.render(sim, colour=np.full(5000, value), limits=(10, 20))
        assert renderer.legend.limits == (10, 20)
        seen = picture[55:65, 75:85].mean(axis=(0, 1))
        colours = np.array(renderer.legend.colours)
        assert np.argmax(colours @ seen / np.linalg.norm(colours, axis=1)) == stop
    renderer.render(sim, colour=np.linspace(-4, 4, 5000))
    assert renderer.legend.limits == (-5, 5)
    renderer.render(sim, colour=np.linspace(290, 310, 5000))
    assert renderer.legend.limits == pytest.approx((291, 309), abs=0.1)
    renderer.render(sim)
    assert renderer.legend is None


def test_smoke_added_beside_a_fire_shows_at_once(renderer):
    sim = vortica.Simulation(vortica.load_scene("engine-fire"))
    camera = vortica.Camera(target=(0, 0, 5), distance=3)
    before = renderer.render(sim, camera)
    sim.add_tracers(cloud((0, 0, 5)).tracers.position)
    assert pictures.differs(renderer.render(sim, camera), before).mean() > 0.02


def test_a_gust_does_not_change_smoke_that_it_has_not_moved(renderer):
    sim = vortica.Simulation(vortica.load_scene("jet"))
    sim.step(60)
    before = renderer.render(sim)
    sim.set_wind((10, 0, 0))
    assert (renderer.render(sim) == before).all()


def test_segments_show_where_there_is_nothing_else(renderer):
    sim = vortica.Simulation(vortica.Scene())
    sim.add_segments(vortica.ring(radius=1))
    assert pictures.segments(renderer.render(sim)).sum() > 50


def test_threads_share_a_renderer_or_have_their_own(renderer, jet):
    with ThreadPoolExecutor(3) as pool:
        shared = list(pool.map(lambda _: renderer.render(jet), range(3)))
        own = list(pool.map(lambda _: vortica.render(jet, width=64, height=48), range(3)))
    for first, *others in (shared, own):
        assert pictures.white_smoke(first).any()
        assert all((other == first).all() for other in others)


def test_a_forked_child_is_told_and_does_not_hang():
    script = (
        "import os, vortica\n"
        "sim = vortica.Simulation(vortica.Scene())\n"
        "renderer = vortica.Renderer(16, 16)\n"
        "if os.fork() == 0:\n"
        "    for call in (renderer.render, vortica.render):\n"
        "        try: call(sim)\n"
        "        except vortica.RunError as error: print(error, flush=True)\n"
        "    del renderer, call\n"
        "    os._exit(0)\n"
        "assert os.wait()[1] == 0\n"
        "renderer.render(sim)\n"
    )
    said = subprocess.check_output([sys.executable, "-c", script], text=True, timeout=120)
    assert said.count("spawn") == 2


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda sim: vortica.render(sim, width=0), "width is 0"),
        (lambda sim: vortica.render(sim, height=10**6), "8192"),
        (lambda sim: vortica.render(sim, quality="best"), '"high"'),
        (lambda sim: vortica.render(sim, colour="heat"), '"speed"'),
        (lambda sim: vortica.render(sim, colour=[1, 2]), "2 values, for 20000"),
        (lambda sim: vortica.render(sim, colour=sim.tracers.position), "shape"),
        (lambda sim: vortica.render(sim, colour="age", limits=(1, 1)), "limits"),
        (lambda sim: vortica.Camera(distance=-1), "distance is -1"),
        (lambda sim: vortica.TracerKind("steam", colour=(255, 255, 255)), "colour"),
    ],
)
def test_bad_input_is_named(jet, call, message):
    with pytest.raises(vortica.SettingError, match=message):
        call(jet)
