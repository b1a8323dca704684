import signal
import subprocess
import time

import pytest

import vortica as package
from vtk_files import contents, frames, read

SMALL = ["jet", "--set", "tracers[0].rate=600"]


def hear_hangups():
    signal.signal(signal.SIGHUP, signal.SIG_DFL)  # The tests may be running under nohup.


def interrupt(program, *arguments, once, by):
    with subprocess.Popen(
        [program, "run", *arguments], stdout=subprocess.PIPE, text=True, preexec_fn=hear_hangups
    ) as run:
        while run.poll() is None and not once.exists():
            time.sleep(0.002)
        run.send_signal(by)
        time.sleep(0.0002)
        run.send_signal(by)  # The `timeout` command sends two.
        return run.communicate(timeout=60)[0], run.returncode


@pytest.mark.parametrize("precision", [[], ["--double"]])
def test_a_resumed_run_writes_the_files_of_an_unbroken_one(vortica, tmp_path, precision):
    vortica("run", "jet", "--steps", 40, "--out", tmp_path / "whole", *precision)
    vortica("run", "jet", "--steps", 20, "--out", tmp_path / "parts", *precision)
    summary = vortica("run", "--resume", tmp_path / "parts", "--steps", 40, "--threads", 1).stdout
    assert "after step 20" in summary
    assert contents(tmp_path / "parts") == contents(tmp_path / "whole")


@pytest.mark.parametrize(
    ("by", "status"),
    [(signal.SIGINT, 130), (signal.SIGTERM, 143), (signal.SIGHUP, 129), (signal.SIGKILL, -9)],
)
def test_a_stopped_run_goes_on_to_its_own_last_step(program, vortica, tmp_path, by, status):
    whole, parts = tmp_path / "whole", tmp_path / "parts"
    command = [*SMALL, "--steps", "12000", "--every", "500", "--out"]
    vortica("run", *command, whole)
    output, code = interrupt(program, *command, parts, once=parts / "tracers_000500.vtp", by=by)
    assert code == status
    assert by == signal.SIGKILL or "--resume" in output
    assert all(read(path) for path in frames(parts / "tracers.pvd").values())

    assert "12000 steps" in vortica("run", "--resume", parts / "checkpoint.vortica").stdout
    expected = {name: data for name, data in contents(whole).items() if ".pvd" not in name}
    assert contents(parts).items() >= expected.items()
    times = list(frames(parts / "segments.pvd"))
    assert times == sorted(times)
    assert len(set(times) - set(frames(whole / "segments.pvd"))) <= 1  # Where it was stopped.


def test_the_first_command_can_be_repeated_but_not_changed(vortica, tmp_path):
    vortica("run", *SMALL, "--steps", 10, "--out", tmp_path)
    vortica("run", *SMALL, "--steps", 20, "--out", tmp_path, "--resume")
    before = contents(tmp_path)
    for options, message in [
        (["jet"], "other settings than jet"),
        (["--double"], "in float"),
        (["--steps", 5], "at step 20"),
    ]:
        assert message in vortica("run", *options, "--out", tmp_path, "--resume", status=2).stderr
    assert "earlier run" in vortica("run", "jet", "--out", tmp_path, status=2).stderr
    assert "needs a path" in vortica("run", "--resume", status=2).stderr
    assert contents(tmp_path) == before


def test_resuming_leaves_another_run_s_folder_alone(vortica, tmp_path):
    first, second, third = (tmp_path / name for name in "abc")
    vortica("run", *SMALL, "--steps", 10, "--out", first)
    vortica("run", *SMALL, "--steps", 30, "--out", second, "--set", "seed=2")
    before = contents(first), contents(second)
    assert "another run" in vortica("run", "--resume", first, "--out", second, status=2).stderr
    vortica("run", "--resume", first, "--out", third, "--steps", 30)
    assert (contents(first), contents(second)) == before
    assert list(frames(third / "tracers.pvd")) == pytest.approx([10 / 60, 20 / 60, 30 / 60])
    (second / "checkpoint.vortica").write_bytes(before[0]["checkpoint.vortica"])
    assert "another run" in vortica("run", "--resume", second, status=2).stderr


def test_a_run_goes_back_to_a_copy_of_its_checkpoint(vortica, tmp_path):
    out, copy = tmp_path / "out", tmp_path / "copy.vortica"
    vortica("run", *SMALL, "--steps", 20, "--out", out)
    copy.write_bytes((out / "checkpoint.vortica").read_bytes())
    vortica("run", "--resume", out, "--steps", 40)
    (out / "flow_20240101.vti").write_text("mine")
    before = contents(out)
    vortica("run", "--resume", copy, "--out", out, "--steps", 40)
    assert contents(out) == before
    assert "no new checkpoint" in vortica("run", "--resume", copy).stdout
    assert "use --resume" in vortica("run", copy, status=2).stderr


def test_a_damaged_list_is_refused_by_name(vortica, tmp_path):
    vortica("run", *SMALL, "--steps", 20, "--out", tmp_path)
    (tmp_path / "segments.pvd").write_text("")
    assert "segments.pvd" in vortica("run", "--resume", tmp_path, status=2).stderr


def test_a_folder_takes_one_run_at_a_time(program, vortica, tmp_path):
    command = [program, "run", *SMALL, "--steps=100000000", "--every=100000000", "--out", tmp_path]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as first:
        try:
            while first.poll() is None and not (tmp_path / "checkpoint.vortica").exists():
                time.sleep(0.002)
            assert "another run is writing" in vortica("run", "--resume", tmp_path, status=2).stderr
        finally:
            first.kill()


def test_a_cut_checkpoint_is_refused_by_name(vortica, tmp_path):
    vortica("run", *SMALL, "--steps", 10, "--out", tmp_path)
    file = tmp_path / "checkpoint.vortica"
    file.write_bytes(file.read_bytes()[:-100])
    before = contents(tmp_path)
    error = vortica("run", "--resume", tmp_path, status=2).stderr
    assert f"{file}: the checkpoint is cut short" in error
    assert contents(tmp_path) == before
    assert "not a Vortica checkpoint" in vortica("run", "--resume", "/dev/zero", status=2).stderr


def test_python_and_the_command_share_checkpoints(vortica, tmp_path):
    sim = package.Simulation("jet")
    sim.step(15)
    sim.save(tmp_path / "mine.vortica")
    vortica("run", "--resume", tmp_path / "mine.vortica", "--steps", 30, "--out", tmp_path / "out")
    sim.step(15)
    loaded = package.Simulation.load(tmp_path / "out/checkpoint.vortica")
    assert loaded.tracers.position.tobytes() == sim.tracers.position.tobytes()
