"""What can be checked of the build for real GPUs, and of scripts/gpu-check, with no GPU."""

import re
import shutil
import subprocess

import pytest

pytestmark = pytest.mark.usefixtures("mock_cuda")

KERNEL = re.compile(
    r"entry function '(\S+)' for '(\w+)'.*?(\d+) bytes stack frame, (\d+) bytes spill stores", re.S
)


def test_the_hot_kernels_keep_to_their_registers_on_every_gpu(root):
    kernels = KERNEL.findall((root / "build/cuda/ptxas.txt").read_text())
    assert {gpu for _, gpu, _, _ in kernels} == {"sm_75", "sm_80", "sm_86", "sm_89", "sm_90"}
    # The sums of pairs, the series, the grading of sources, the sorting keys, and PSE's sums.
    for hot, count in {
        "8PairLoop": 8,
        "8evaluate": 2,
        "4Both.*8LevelFit": 4,
        "static_kernel.*16sort_along_curve": 2,
        "14sum_neighbours": 1,
    }.items():
        found = [(stack, spill) for name, _, stack, spill in kernels if re.search(hot, name)]
        assert found == [("0", "0")] * 5 * count, hot


def test_the_program_does_not_need_the_driver_to_start(program):
    assert "cuda" not in subprocess.check_output(["ldd", program], text=True)


@pytest.fixture
def kit(root, tmp_path):
    subprocess.run([root / "scripts/gpu-kit", root / "build", tmp_path / "the kit"], check=True)
    return tmp_path / "the kit"


def run_bare(kit):
    variables = {"PATH": f"{kit}:/usr/bin:/bin", "CUDA_VISIBLE_DEVICES": ""}
    return subprocess.run([kit / "gpu-check"], env=variables, capture_output=True, text=True)


def test_the_kit_carries_its_libraries_and_stops_at_once_with_no_gpu(kit):
    for program in ("vortica", "vortica-tests", "vortica-gpu-targets"):
        listing = subprocess.check_output(
            [shutil.which("ldd"), kit / program], env={"LD_LIBRARY_PATH": kit / "lib"}, text=True
        )
        foreign = re.findall(rf"(\S+) => (?!{re.escape(str(kit))})", listing)
        assert set(foreign) <= {"libc.so.6", "libm.so.6"}
    done = run_bare(kit)
    assert done.returncode == 2
    assert re.search("no NVIDIA (driver|GPU) was found", done.stderr)


@pytest.mark.parametrize("failing", [None, "compute-sanitizer"])
def test_gpu_check_runs_every_check_and_fails_if_one_does(kit, failing):
    for program in ("vortica", "vortica-tests", "vortica-gpu-targets", "compute-sanitizer"):
        status = int(program == failing)
        (kit / program).write_text(f'#!/bin/sh\necho "cuda back end: {program} $*"\nexit {status}')
        (kit / program).chmod(0o755)
    done = run_bare(kit)
    assert done.returncode == (1 if failing else 0)
    assert re.findall("^FAILED  (.*)", done.stdout, re.M) == ([failing] if failing else [])
    order = "vortica-tests ~.*compute-sanitizer --.*vortica bench --backend cuda.*gpu-targets"
    assert re.search(order, done.stdout, re.S)
