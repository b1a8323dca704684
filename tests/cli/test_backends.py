import json
import os
import subprocess

import pytest


@pytest.fixture
def on_mock(root, mock_cuda):
    def run(*arguments, status=0, **variables):
        done = subprocess.run(
            [root / "build/bin/vortica-mock-cli", *map(str, arguments)],
            capture_output=True,
            text=True,
            timeout=300,
            env=os.environ | {"VORTICA_BACKEND": ""} | variables,
        )
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout + done.stderr

    return run


def test_the_real_program_starts_with_no_gpu_and_says_so(vortica, monkeypatch, tmp_path):
    monkeypatch.delenv("VORTICA_BACKEND")
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")
    summary = vortica("run", "jet", "--steps", 2).stdout
    error = vortica("run", "jet", "--backend", "cuda", "--out", tmp_path / "out", status=2).stderr
    reason = error.removeprefix('vortica: backend is "cuda", but ').strip()
    assert reason in (
        "no NVIDIA driver was found",
        "no NVIDIA GPU was found",
        "this build has no CUDA back end",
    )
    assert "cpu back end" in summary
    assert reason in summary
    assert not (tmp_path / "out").exists()
    assert reason in vortica("bench", "--backend", "cuda", status=2).stderr


def test_an_unknown_back_end_is_refused(vortica):
    error = vortica("run", "jet", "--backend", "gpu", status=2).stderr
    assert '--backend is "gpu"; it must be one of "auto", "cpu", "cuda"' in error


def test_the_summary_names_the_choice(on_mock):
    assert "cuda back end (Mock GPU)" in on_mock("run", "jet", "--steps", 2)
    assert "cpu back end" in on_mock("run", "jet", "--steps", 2, "--backend", "cpu")
    assert "cpu back end" in on_mock("run", "jet", "--steps", 2, VORTICA_BACKEND="cpu")
    error = on_mock("run", "jet", status=2, VORTICA_CUDA_MULTIPROCESSORS="many")
    assert 'VORTICA_CUDA_MULTIPROCESSORS is "many"' in error


def test_too_little_memory_stops_cuda_and_moves_auto_to_the_cpu(on_mock):
    run = ("run", "jet", "--steps", 200)
    error = on_mock(*run, "--backend", "cuda", status=1, MOCK_CUDA_MEMORY="4000000")
    assert "Mock GPU has too little memory" in error
    summary = on_mock(*run, MOCK_CUDA_MEMORY="4000000")
    assert "40000 tracers" in summary
    assert "cpu back end" in summary
    assert "too little memory" in summary


def test_a_run_resumes_on_the_other_back_end(on_mock, vortica, tmp_path):
    on_mock("run", "jet", "--steps", 10, "--backend", "cuda", "--out", tmp_path)
    assert "4000 tracers" in vortica("run", "--resume", tmp_path, "--steps", 20).stdout
    summary = on_mock("run", "--resume", tmp_path, "--steps", 30)
    assert "6000 tracers" in summary
    assert "cuda back end" in summary


def test_bench_records_the_gpu_and_keeps_a_cpu_baseline_on_the_cpu(on_mock, tmp_path):
    bench = ("bench", "jet", "--steps", 10)
    path = tmp_path / "record.json"
    assert "back end cuda" in on_mock(*bench, "--backend", "cuda", "--json", path)
    record = json.loads(path.read_text())
    assert (record["backend"], record["hardware"]["gpu"]) == ("cuda", "Mock GPU")
    assert 0 < record["scenes"][0]["error"] < 0.01

    record["backend"] = "cpu"
    del record["hardware"]["gpu"]
    path.write_text(json.dumps(record))
    assert "back end cpu" in on_mock(*bench, "--against", path, "--factor", 100)
