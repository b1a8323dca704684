import json
import re
import signal
import subprocess
import time

import numpy as np
import pytest

import pictures
import vortica

SMALL = ["--size", "160x120", "--quality", "low"]


@pytest.fixture
def shot(view, tmp_path):
    def take(*arguments):
        done = view(*arguments, "--headless", "--screenshot", "shot.png")
        assert done.stdout == f"Wrote {tmp_path / 'shot.png'}\n"
        return pictures.read(tmp_path / "shot.png")

    return take


def test_the_largest_fire_has_flames_under_thick_smoke_with_a_lit_top_and_a_shadow(shot):
    where = ["container-fire-large", "--size", "640x360", "--steps", 500]
    picture = shot(*where)
    smoke = pictures.differs(shot(*where, "--no-ground"), shot(*where, "--no-ground", "--no-smoke"))
    flames = pictures.flames(picture)
    assert picture.shape == (360, 640, 3)
    assert 0.12 < smoke.mean() < 0.5
    assert 0.01 < flames.mean() < 0.08
    assert pictures.centre(flames)[1] > pictures.centre(smoke)[1]
    assert pictures.centre(flames)[0] < pictures.centre(smoke)[0] - 100  # Upwind.

    grey = picture[:, 340:, 1]
    downwind = smoke[:, 340:]
    lower = np.arange(360)[:, None] > pictures.centre(downwind)[1]
    assert grey[downwind & ~lower].mean() > 1.5 * grey[downwind & lower].mean()
    shadow = ~smoke & (picture[..., 1] < 0.6 * shot(*where, "--no-smoke")[..., 1])
    assert shadow.mean() > 0.015
    assert pictures.centre(shadow)[1] > pictures.centre(smoke)[1] + 30


def test_the_same_command_gives_the_same_picture_as_python_does(shot):
    arguments = ["jet", "--steps", 90, "--azimuth", 40, "--zoom", 1.2, "--set", "wind=[1,0,0]"]
    picture = shot(*arguments, *SMALL)
    assert (shot(*arguments, *SMALL, "--threads", 1) == picture).all()
    sim = vortica.Simulation(vortica.load_scene("jet", wind=(1, 0, 0)))
    sim.step(90)
    camera = vortica.Camera(azimuth=40, zoom=1.2)
    assert (vortica.render(sim, camera, width=160, height=120, quality="low") == picture).all()


def test_a_picture_by_age_has_a_legend_that_it_agrees_with(shot):
    picture = shot("jet", "--steps", 120, "--colour", "age", "--size", "640x640")
    bar = picture[-43, -238:-32].astype(float)

    def read_off(rows):
        """The place on the legend whose hue is nearest to that of the jet's middle."""
        seen = picture[rows, 310:330].mean(axis=(0, 1))
        return np.argmax(bar @ seen / np.linalg.norm(bar, axis=1)) / len(bar)

    assert read_off(slice(540, 560)) < 0.25
    assert read_off(slice(80, 100)) > 0.55


@pytest.mark.parametrize(
    ("name", "codec", "frames"), [("-a b;$(c).mp4", "h264", 30), ("%d.GIF", "gif", 25)]
)
def test_a_video_plays_at_the_true_speed(view, tmp_path, name, codec, frames):
    fixed = ["--target", "0,0,1.5", "--distance", 6, "--size", "161x121", "--quality", "low"]
    view("jet", f"--video={name}", "--screenshot", "last.png", "--skip", 10, "--steps", 70, *fixed)
    assert {path.name for path in tmp_path.iterdir()} == {name, "last.png"}
    video = (tmp_path / name).rename(tmp_path / "video")
    probe = ["ffprobe", "-v", "error", "-count_frames", "-show_streams", "-of", "json", video]
    (stream,) = json.loads(subprocess.check_output(probe))["streams"]
    assert (stream["codec_name"], int(stream["nb_read_frames"])) == (codec, frames)
    assert float(stream["duration"]) == pytest.approx(1)

    decode = ["ffmpeg", "-v", "error", "-i", video, "-f", "rawvideo", "-pix_fmt", "rgb24", "-"]
    movie = np.frombuffer(subprocess.check_output(decode), np.uint8)
    movie = movie.reshape(frames, stream["height"], stream["width"], 3)[:, :121, :161]
    assert pictures.white_smoke(movie[-1]).sum() > 3 * pictures.white_smoke(movie[0]).sum()
    assert np.abs(movie[-1] - pictures.read(tmp_path / "last.png")).mean() < 4


def test_an_interrupted_video_leaves_the_old_one(viewer, tmp_path):
    old = tmp_path / "jet.mp4"
    old.write_text("the old one")
    command = [viewer, "--video", old, "--steps", "100000", *SMALL]
    process = subprocess.Popen(command, env={"PATH": "/usr/bin", "TMPDIR": tmp_path})
    while not list(tmp_path.glob("vortica-video*")):
        assert process.poll() is None
        time.sleep(0.05)
    process.send_signal(signal.SIGINT)
    assert process.wait(60) == 130
    assert list(tmp_path.iterdir()) == [old]
    assert old.read_text() == "the old one"


def test_a_missing_or_failing_ffmpeg_is_named(view, tmp_path):
    video = ["--video", "jet.mp4", "--steps", 20, *SMALL]
    assert "needs ffmpeg" in view(*video, status=1, PATH=str(tmp_path)).stderr
    broken = tmp_path / "ffmpeg"
    broken.write_text("#!/bin/sh\necho no such encoder >&2\nexit 1\n")
    broken.chmod(0o755)
    assert re.search(
        "no such encoder\n.*ffmpeg failed", view(*video, status=1, PATH=str(tmp_path)).stderr
    )
    assert list(tmp_path.iterdir()) == [broken]


def test_no_display_and_no_opengl_get_clear_messages(view, start_display, tmp_path):
    assert re.search("no display.*--screenshot", view(status=1).stderr)
    without_glx = start_display("-extension", "GLX")
    assert "no usable OpenGL" in view(status=1, DISPLAY=without_glx).stderr

    still = ["--screenshot", "jet.png", "--steps", 1]
    for fault in [{"__EGL_VENDOR_LIBRARY_DIRS": "/nowhere"}, {"MESA_GL_VERSION_OVERRIDE": "2.1"}]:
        assert re.search("no usable OpenGL.*libegl-mesa0", view(*still, status=1, **fault).stderr)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["jte"], '"jet"'),
        (["--headless"], "--screenshot"),
        (["--screenshot", "a.jpg"], "must end in .png"),
        (["--video", "a.avi"], ".mp4 or .gif"),
        (["--video", "a.gif", "--fps", "60"], "--fps is 60"),
        (["--size", "1280"], "1280x720"),
        (["--size", "100000x10"], "8192"),
        (["--quality", "ultra"], '"medium"'),
        (["--colour", "heat"], '"speed"'),
        (["--elevation", "120"], "--elevation is 120"),
        (["--zoom", "nan"], "--zoom"),
        (["--steps", "-1"], "--steps"),
        (["--skip", "9000", "--video", "a.mp4"], "ends at step 600"),
        (["--set", "kinds=[{name='smoke', colour=[255,0,0]}]"], "kinds[0].colour"),
    ],
)
def test_bad_input_is_named(view, tmp_path, arguments, message):
    assert message in view(*arguments, status=2).stderr
    assert not list(tmp_path.iterdir())


def test_scripts_run_writes_a_picture_where_there_is_no_display(view, root):
    done = view("--steps", 100, *SMALL, program=root / "scripts/run")
    (path,) = re.findall("^Wrote (.*)", done.stdout, re.MULTILINE)
    assert pictures.white_smoke(pictures.read(path)).mean() > 0.02


def test_the_readme_opens_with_what_its_command_draws(shot, root):
    readme = (root / "README.md").read_text()
    first = re.search(r"!\[.*?\]\((.*?)\)", readme)[1]
    words = re.search(rf"vortica-view (.*) --screenshot {first}", readme)[1].split()
    drawn, kept = shot(*words), pictures.read(root / first)
    # The flow is chaotic, so another processor draws other billows.
    assert drawn.shape == kept.shape
    assert drawn.mean(axis=(0, 1)) == pytest.approx(kept.mean(axis=(0, 1)), rel=0.15)
    assert pictures.flames(drawn).mean() == pytest.approx(pictures.flames(kept).mean(), rel=0.6)
