import numpy as np
import pytest

import pictures
import vortica

PANEL = 300
# A square grid fills most of the 500 pixels beside the panel, around this one.
MIDDLE = np.array([550, 340])
SCENE = """
solver = "grid"
cells = [64, 64]
gravity = 0
boundary = "open"
sources = [{position = [0.25, 0.25], radius = 0.08, density = 5, duration = 0.01}]
solids = [{position = [0.75, 0.25], radius = 0.1}]
"""


def pixel(x, z):
    return (MIDDLE + 472 * np.array([x - 0.5, 0.5 - z])).round().astype(int)


def solid(picture):
    red, _, blue = np.moveaxis(picture, -1, 0)
    return (blue > 110) & (blue > red + 40)


def where(find, picture):
    return pictures.centre(find(picture[:, PANEL:])) + np.array([PANEL, 0])


def test_clicks_explode_and_drags_stir_or_move_the_solid(open_window, tmp_path):
    (tmp_path / "toy.toml").write_text(SCENE)
    window = open_window("toy.toml", "--quality", "high", "--steps", 1)
    window.shows("step 1, paused")

    def after_steps(count):
        step = window.step() + count
        window.key(*["period"] * count)
        window.shows(f"step {step}, paused")
        return window.settle()

    assert where(solid, window.settle()) == pytest.approx(pixel(0.75, 0.25), abs=3)
    window.drag(pixel(0.78, 0.25), pixel(0.78, 0.7))
    picture = after_steps(25)
    assert where(solid, picture) == pytest.approx(pixel(0.75, 0.7), abs=8)

    before = where(pictures.white_smoke, picture)
    window.drag(before.round().astype(int), pixel(0.25, 0.6))
    picture = after_steps(20)
    assert where(pictures.white_smoke, picture)[1] < before[1] - 10
    assert not pictures.flames(picture[:, PANEL:]).any()

    window.click(*pixel(0.3, 0.8))
    assert where(pictures.flames, after_steps(3)) == pytest.approx(pixel(0.3, 0.8), abs=15)


def test_a_window_goes_from_solver_to_solver_and_saves_a_tuned_grid(open_window, tmp_path):
    file = tmp_path / "toy.toml"
    file.write_text("[[rings]]\ninitial = 1")
    window = open_window(file, "--quality", "low", "--colour", "age", "--steps", 0)
    file.write_text(SCENE)
    window.says("Reloaded")
    window.key("c", "period")
    window.shows("step 1, paused")
    window.click(120, 180)  # Confinement
    window.key("ctrl+s")
    window.says("Saved")
    tuned = vortica.load_scene(tmp_path / "toy-tuned.toml")
    assert tuned.confinement > 1
    assert tuned.replace(confinement=0) == vortica.load_scene(file)
    file.write_text("[[rings]]\ninitial = 1")
    window.says("Reloaded", times=2)
    window.until_picture(lambda picture: pictures.segments(picture[:, PANEL:]).any())
    assert "vortica-view:" not in window.log.read_text()

    file.write_text(SCENE.replace("64, 64", "1000000, 1000000"))
    window.says("GB of memory")
    window.key("period")
    window.shows("step 1, paused")


def test_headless_pictures_of_grids(view, tmp_path):
    small = ["--size", "240x160", "--screenshot", "shot.png"]
    view("grid-fire", "--set", "cells=[88, 96]", "--steps", 300, *small)
    flames = pictures.flames(pictures.read(tmp_path / "shot.png"))
    assert pictures.centre(flames) == pytest.approx([120, 130], abs=25)

    room = ["grid-room", "--set", "cells=[24, 56, 36]", "--steps", 240, *small]
    view(*room, "--no-smoke")
    empty = pictures.read(tmp_path / "shot.png")
    view(*room, "--video", "room.mp4", "--fps", 1)
    assert pictures.differs(pictures.read(tmp_path / "shot.png"), empty).mean() > 0.03
    assert (tmp_path / "room.mp4").stat().st_size > 1000
    assert "for a grid" in view(*room, "--colour", "q", status=2).stderr
    assert "for tracers" in view("jet", *small, "--colour", "temperature", status=2).stderr
