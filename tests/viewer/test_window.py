import re
import signal
import subprocess

import numpy as np
import pytest

import pictures
import vortica

PANEL = 300  # Its width, and where its widgets are.
SCENES, PLAY, STEP, RESET, FRAME = (150, 20), (43, 46), (113, 46), (185, 46), (255, 46)
CORE, WEIGHTING, VISCOSITY, WIND_X, WIND_Y, RINGS, TRACERS = 128, 154, 180, 206, 232, 284, 310
PATH, SAVE, UNDO = (100, 336), (206, 336), (261, 336)


@pytest.fixture
def paused(open_window):
    """Opens a scene, paused at a step."""

    def start(scene="jet", step=120, **options):
        window = open_window(scene, "--quality", "low", "--skip", step, "--steps", step, **options)
        window.shows(f"step {step}, paused")
        window.settle()
        return window

    return start


def smoke(picture, left=PANEL):
    return pictures.white_smoke(picture[:, left:])


def error_bar(picture):
    return (np.abs(picture[:80, PANEL:] - [128, 20, 20]).max(axis=-1) < 6).sum() > 2000


def test_play_pause_step_and_reset_by_key_and_by_button(paused):
    window = paused(step=30)
    window.key("period", "period")
    window.shows("step 32, paused")
    window.click(*STEP)
    window.shows("step 33, paused")

    window.key("space")
    window.until(lambda: window.step() > 50)
    assert "paused" not in window.title()
    window.key("space")
    window.shows("paused")
    window.settle()
    step = window.step()
    assert smoke(window.settle()).any()
    assert window.step() == step

    window.key("r")
    window.shows("step 0, paused")
    assert not smoke(window.settle()).any()
    window.move(*PLAY)
    window.xdotool("click", 1)
    window.until(lambda: window.step() > 10)
    window.xdotool("click", 1)
    window.shows("paused")
    window.click(*RESET)
    window.shows("step 0, paused")

    window.key("ctrl+q")
    assert window.process.wait(60) == 0


def test_the_mouse_pans_and_zooms_and_f_frames(paused):
    window = paused()
    framed = smoke(window.picture())
    rows = np.flatnonzero(framed.any(axis=1))
    assert 0 < rows[0] < 170
    assert 510 < rows[-1] < 679
    assert abs(pictures.centre(framed)[0] - 250) < 40

    panned = smoke(window.drag((500, 300), (580, 270), button=3))
    assert pictures.centre(panned) - pictures.centre(framed) == pytest.approx([80, -30], abs=10)
    for _ in range(3):
        far = smoke(window.click(580, 270, button=5))
    assert far.sum() / panned.sum() == pytest.approx(1.15**-6, rel=0.25)

    window.key("f")
    assert (smoke(window.settle()) != framed).mean() < 0.002

    # A drag that starts on the panel is not the camera's.
    assert (smoke(window.drag((150, 670), (500, 400))) != framed).mean() < 0.002


def test_the_mouse_and_the_arrows_orbit(paused):
    window = paused("ring", step=0)
    window.key("t", "v")

    def roundness(picture):
        ring = pictures.segments(picture)
        return ring.any(axis=1).sum() / ring.any(axis=0).sum()

    assert roundness(window.settle()) < 0.2
    assert roundness(window.drag((500, 100), (500, 500))) == pytest.approx(1, abs=0.02)
    window.key(*["Down"] * 6)
    assert roundness(window.settle()) == pytest.approx(0.5, abs=0.04)  # The sine of 30 degrees.


def test_sliders_act_on_the_run_and_are_saved(paused, tmp_path):
    window = paused(step=1)
    for row, x in [(CORE, 130), (WEIGHTING, 130), (VISCOSITY, 120), (RINGS, 100), (TRACERS, 130)]:
        window.click(x, row)
    window.drag((94, WIND_Y), (115, WIND_Y))
    window.key("ctrl+s")
    window.says("Saved")
    scene = vortica.load_scene(tmp_path / "jet-tuned.toml")
    jet = vortica.load_scene("jet")
    assert scene.rings[0].core_radius > 0.2
    assert 0.7 < scene.alpha < 0.8
    assert scene.viscosity > 1e-3
    assert scene.rings[0].rate > 1.4 * jet.rings[0].rate
    assert scene.tracers[0].rate > 2.5 * jet.tracers[0].rate
    assert scene.wind[0] == 0
    assert scene.wind[1] > 2

    window.key("space")
    window.until(lambda: window.step() > 100)
    window.key("space")
    blown = smoke(window.settle())
    assert blown.any(axis=0).sum() > blown.any(axis=1).sum()  # It lies over in the wind.

    window.click(*UNDO)
    window.click(*SAVE)
    window.says("Saved", times=2)
    assert vortica.load_scene(tmp_path / "jet-tuned.toml") == jet


def test_a_fire_is_turned_up_and_a_door_closed_as_it_runs(paused, tmp_path):
    window = paused("room-fire", step=1)
    power, door = RINGS, TRACERS  # It has neither of those.
    window.click(130, power)
    window.click(20, door)
    window.key("period", "ctrl+s")
    window.says("Saved")
    window.shows("step 2")
    scene = vortica.load_scene(tmp_path / "room-fire-tuned.toml")
    assert scene.fires[0].power > 250
    assert scene.solids[-1].on


def test_saving_asks_before_it_replaces_a_file(paused, tmp_path):
    mine = tmp_path / "quiet.toml"
    mine.write_text("# my notes\n")
    window = paused(step=1)
    window.click(*PATH)
    window.key("ctrl+a")
    window.settle()
    window.xdotool("type", mine.name)  # Its letters are not shortcuts.
    window.settle()
    window.key("Return")
    window.says("exists already")
    window.settle()
    assert mine.read_text() == "# my notes\n"
    window.click(PANEL + 60, 55)
    window.says("Saved")
    assert vortica.load_scene(mine) == vortica.load_scene("jet")

    mine.write_text("# more notes\n")
    window.key("ctrl+s")
    window.says("exists already", times=2)
    assert mine.read_text() == "# more notes\n"


def test_input_that_falls_between_two_frames_is_not_lost_or_misread(paused):
    window = paused()
    before = smoke(window.picture())

    def between_frames(*events):
        window.process.send_signal(signal.SIGSTOP)
        window.xdotool(*events)
        window.process.send_signal(signal.SIGCONT)
        return smoke(window.settle())

    after = between_frames(
        "mousemove", 500, 300, "mousedown", 3, "mousemove", 560, 300, "mouseup", 3
    )
    assert pictures.centre(after) - pictures.centre(before) == pytest.approx([60, 0], abs=8)
    window.move(*PATH)
    between_frames("click", 1, "type", "r.t")
    assert "step 120, paused" in window.title()


def test_a_typed_value_may_pass_the_sliders_end(paused, tmp_path):
    window = paused(step=1)
    window.xdotool("keydown", "ctrl")
    window.click(60, WIND_X)
    window.xdotool("keyup", "ctrl")
    window.settle()
    window.xdotool("type", "25\n")
    window.settle()
    window.click(*SAVE)
    window.says("Saved")
    assert vortica.load_scene(tmp_path / "jet-tuned.toml").wind == (25, 0, 0)


def test_an_edited_file_is_reloaded_and_a_mistake_is_shown(paused, tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text(vortica.load_scene("jet").to_toml())
    window = paused(path)
    before = smoke(window.picture())[200:]

    path.write_text("[[rings]]\nraduis = 1\n")
    window.says("mine.toml:2: rings[0].raduis")
    window.until_picture(error_bar)
    assert window.step() == 120
    assert (smoke(window.settle())[200:] == before).all()

    path.unlink()  # As some editors do on the way.
    window.says("no such file")
    path.write_text(vortica.load_scene("engine-fire").to_toml())
    window.says("Reloaded")
    window.key("space")
    window.until_picture(lambda now: pictures.flames(now[:, PANEL:]).sum() > 300)
    assert not error_bar(window.picture())


def test_a_run_that_fails_says_so_and_the_window_stays(open_window):
    limits = ["--set", "max_tracers=2000", "--set", "duration=0.1", "--set", "tracers[0].rate=3000"]
    window = open_window("ring", "--set", "tracers[0].initial=0", *limits, "--quality", "low")
    window.says("max_tracers is 2000")
    window.shows("step 40, paused")
    window.until_picture(error_bar)
    window.key("Escape")
    window.until_picture(lambda now: not error_bar(now))


def test_a_scene_is_picked_from_the_list(paused):
    window = paused()
    window.click(*SCENES)
    window.click(100, 48 + 20 * list(vortica.bundled_scenes()).index("leapfrog"))
    window.shows("leapfrog - step 0")
    window.key(*["period"] * 5)
    window.shows("leapfrog - step 5")
    assert smoke(window.settle()).sum() > 3000


def test_segments_colours_and_timings_are_shown(paused, tmp_path):
    window = paused()
    assert not pictures.segments(window.picture()).any()
    window.key("v", "t")
    bare = window.settle()
    assert pictures.segments(bare).sum() > 2000
    window.key("v", "t")
    plain = window.settle()  # Its light's grid no longer depends on frames shown while skipping.
    assert not pictures.segments(plain).any()

    def legend(picture):
        bar = picture[-43, -238:-32]
        return bar[0], bar[-1]

    window.key("c")
    low, high = legend(by_q := window.settle())
    assert low[2] > 2 * low[0]
    assert high[0] > 2 * high[2]
    assert (by_q[:600, PANEL:, 0] > 1.5 * by_q[:600, PANEL:, 2]).sum() > 500  # Red cores.
    window.key("c")
    by_speed = window.settle()
    window.key("c")
    by_age = window.settle()
    assert legend(by_age)[1][1] > 200
    assert pictures.differs(by_speed, by_age)[:600, PANEL:].sum() > 5000
    window.key("c")
    assert not pictures.differs(window.settle(), plain)[:, PANEL:].any()

    window.key("period")
    assert pictures.differs(window.settle(), plain)[490:590, :150].any()  # The step's stages.
    window.key("c")
    shown = window.settle()
    window.key("p")
    window.says("jet-121.png")
    assert (pictures.read(tmp_path / "jet-121.png") == shown[:, PANEL:]).all()


def test_the_picture_follows_the_size_of_the_window(paused):
    window = paused()
    small = smoke(window.picture())
    window.xdotool("windowsize", window.id, 1500, 1020)
    large = smoke(window.settle())
    assert large.shape == (1020, 1200)
    assert large.sum() / small.sum() == pytest.approx(1.5**2, rel=0.15)
    assert abs(pictures.centre(large)[0] - 600) < 60
    window.key("h")
    assert abs(pictures.centre(smoke(window.settle(), left=0))[0] - 750) < 60

    window.key("h")
    window.xdotool("windowsize", window.id, 40, 3)  # Narrower than the panel.
    window.settle()
    window.xdotool("windowsize", window.id, 800, 680)
    assert (smoke(window.settle()) != small).mean() < 0.002


def test_a_dense_screen_doubles_the_window_and_its_widgets(paused, start_display):
    display = start_display()
    dense = ["-root", "-f", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER", "Xft.dpi: 192"]
    subprocess.run(["xprop", "-display", display, *dense], check=True)
    window = paused(display=display)
    assert window.size() == (1600, 1360)
    assert abs(pictures.centre(smoke(window.picture(), left=2 * PANEL))[0] - 500) < 80
    window.click(2 * STEP[0], 2 * STEP[1])
    window.shows("step 121")


def test_a_slow_machine_lowers_the_quality(open_window):
    # A software renderer takes many times the 40 ms allowed over these 280,000 discs.
    window = open_window("container-fire-large", "--skip", 200, size="1600x1300")
    window.says("Lowered the quality to medium")
    window.process.terminate()
    assert window.process.wait(60) == 0
    assert re.search(r"ended at the (medium|low) preset", window.log.read_text())
