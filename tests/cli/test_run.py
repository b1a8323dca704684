import contextlib
import os
import pty
import subprocess
import sys

import pytest

BUNDLED = {
    "jet",
    "engine-fire",
    "engine-fire-large",
    "container-fire",
    "container-fire-large",
    "ring",
    "leapfrog",
    "paper-jet",
    "paper-thick-smoke",
}


def line_of(output, word):
    return next(line for line in output.splitlines() if line.split()[0] == word)


def test_scenes_lists_the_catalogue(vortica):
    assert {line.split()[0] for line in vortica("scenes").stdout.splitlines()} >= BUNDLED


def test_a_printed_scene_runs_as_the_bundled_one_does(vortica, root, tmp_path):
    text = vortica("scenes", "jet").stdout
    assert text == (root / "examples/scenes/jet.toml").read_text()
    copy = tmp_path / "mein Rauch ä.toml"
    copy.write_text(text, encoding="utf-8-sig", newline="\r\n")
    flows = {
        line_of(vortica("run", scene, "--steps", 30).stdout, "flow") for scene in ("jet", copy)
    }
    assert len(flows) == 1


def test_the_summary_reports_the_run(vortica):
    done = vortica("run", "--set", "duration=0.5", "jet", "--threads", 1, "--double")
    assert "jet: 30 steps, 0.5 s simulated" in done.stdout
    assert "30 segments, 6000 tracers" in done.stdout
    assert "double" in line_of(done.stdout, "solver")
    assert line_of(done.stdout, "solver").endswith("1 thread")
    assert done.stderr == ""


def test_progress_shows_on_a_terminal(program):
    screen, terminal = pty.openpty()
    subprocess.run([program, "run", "jet", "--steps", "20"], stderr=terminal, check=True)
    os.close(terminal)
    shown = b""
    with contextlib.suppress(OSError):
        while chunk := os.read(screen, 4096):
            shown += chunk
    os.close(screen)
    assert b"step 1 of 20" in shown
    assert shown.endswith(b"\r\x1b[K")


def test_a_bad_scene_names_file_line_and_key(vortica, tmp_path):
    (tmp_path / "bad.toml").write_text("dt = 0.01\n\n[[rings]]\nraduis = 1\n")
    error = vortica("run", "bad.toml", status=2, cwd=tmp_path).stderr
    assert 'bad.toml:4: rings[0].raduis is an unknown key; did you mean "radius"?' in error


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "Usage"),
        (["run"], "scene is required"),
        (["run", "jte"], '"jet"'),
        (["scenes", "rnig"], '"ring"'),
        (["run", "/dev/null"], "the file is empty"),
        (["run", "/dev/zero"], "over the limit of 64 MiB"),
        (["run", "jet", "--steps", "-1"], "--steps is -1"),
        (["run", "jet", "--steps", "many"], "--steps"),
        (["run", "jet", "--threads", "-1"], "threads is -1"),
        (["run", "jet", "--every", "5"], "--out"),
        (["run", "jet", "--set", "tolerance=2"], "tolerance is 2"),
        (["run", "jet", "--set", "tracers[0].rate=1e9"], "max_tracers"),
    ],
)
def test_bad_input_exits_with_2(vortica, arguments, message):
    assert message in vortica(*arguments, status=2).stderr


def test_a_blow_up_exits_with_1(vortica):
    error = vortica("run", "ring", "--set", "rings[0].core_radius=1e-6", status=1).stderr
    assert "step 1: segment" in error


def peak_megabytes(*command):
    """Measured under a small parent, because a child starts with its parent's peak."""
    probe = (
        "import resource, subprocess, sys;"
        "subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    return int(subprocess.check_output([sys.executable, "-c", probe, *command])) * 1024 / 1e6


def test_the_largest_scene_stays_under_100_megabytes(program):
    assert peak_megabytes(program, "run", "container-fire-large", "--steps", "600") < 100


def test_memory_grows_no_faster_than_the_tracers(program):
    small, large = (
        peak_megabytes(program, "run", "jet", "--steps", "310", "--set", f"tracers[0].rate={rate}")
        for rate in (24_000, 240_000)
    )
    assert large < 11 * small


def test_crowded_segments_take_memory_in_proportion(program):
    changes = [
        "diffusion=pse",
        "viscosity=1e-4",
        "rings[0].initial=300",
        "rings[0].circulation=1e-4",
    ]
    options = [f"--set={change}" for change in [*changes, "rings[0].core_radius=1", "tracers=[]"]]
    assert peak_megabytes(program, "run", "ring", "--steps=1", *options) < 45


def test_leading_zeros_are_decimal(vortica):
    assert "jet: 10 steps" in vortica("run", "jet", "--steps", "010").stdout
