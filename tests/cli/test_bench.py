"""Passes and misses are staged a thousandfold either way, so no test depends on the machine."""

import json

import pytest

QUICK = ["bench", "jet", "--steps", "10"]


@pytest.fixture(scope="module")
def first_run(vortica, tmp_path_factory):
    path = tmp_path_factory.mktemp("bench") / "jet.json"
    return vortica(*QUICK, "--json", path).stdout, path.read_text()


@pytest.fixture
def record(first_run):
    return json.loads(first_run[1])


@pytest.fixture
def against(vortica, tmp_path):
    def compare(record, *options, status):
        path = tmp_path / "earlier.json"
        path.write_text(record if isinstance(record, str) else json.dumps(record), newline="\r\n")
        return vortica(*QUICK, "--against", path, *options, status=status)

    return compare


def test_the_table_sets_ours_beside_the_papers(first_run, record):
    row = next(line for line in first_run[0].splitlines() if line.startswith("jet")).split()
    scene = record["scenes"][0]
    assert row[1:4] == ["150", "0", "60000"]
    assert row[5:10:2] == ["2.5", "0.5", "3.0"]
    assert row[4:9:2] == [
        f"{scene[t]['median']:.2f}" for t in ("tracer_ms", "segment_ms", "step_ms")
    ]
    assert record["hardware"]["processor"] in first_run[0]


def test_the_record_is_versioned_and_complete(record):
    assert (record["format"], record["version"], record["backend"]) == ("vortica-bench", 1, "cpu")
    assert record["threads"] >= 1
    (scene,) = record["scenes"]
    assert scene["tolerance"] == 0.01
    assert 1e-4 < scene["error"] <= 0.01
    assert scene["step_ms"]["spread"] >= 0
    assert scene["ratio_to_exact"] == pytest.approx(
        scene["exact_tracer_ms"]["median"] / scene["tracer_ms"]["median"]
    )


def test_the_exact_sum_shows_only_rounding(vortica, tmp_path):
    vortica(*QUICK, "--tolerance", 0, "--json", tmp_path / "exact.json")
    assert 0 < json.loads((tmp_path / "exact.json").read_text())["scenes"][0]["error"] < 2e-5


def test_against_the_paper(vortica):
    assert "pass  jet" in vortica(*QUICK, "--against", "paper", "--factor", 1000).stdout
    assert "MISS  jet" in vortica(*QUICK, "--against", "paper", "--factor", 1e-4, status=1).stdout


@pytest.mark.parametrize(
    ("median", "spread", "status"), [(1000, 0, 0), (1e-4, 0, 1), (1e-4, 2000, 0)]
)
def test_against_an_earlier_run_allows_for_its_noise(against, record, median, spread, status):
    record["scenes"][0]["step_ms"] = {"median": median, "spread": spread}
    assert ("MISS" in against(record, status=status).stdout) == bool(status)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"threads": 999}, "threads was 999"),
        ({"backend": "cuda"}, "backend was cuda"),
        ({"steps": 300}, "steps was 300"),
        ({"scenes": []}, "lacks jet"),
        ({"version": 2}, "its version is 2"),
        ({"format": "other"}, "not written by vortica bench"),
        ({"threads": "two"}, "must be number"),
    ],
)
def test_a_mismatched_record_is_refused_before_any_timing(against, record, change, message):
    done = against(record | change, status=2)
    assert message in done.stderr
    assert done.stdout == ""


def test_other_refusals(vortica, against, record, tmp_path):
    assert "tolerance was 0.01" in against(record, "--tolerance", 0.001, status=2).stderr
    assert "earlier.json: cannot compare" in against("{", status=2).stderr
    assert "cannot read" in vortica(*QUICK, "--against", tmp_path / "none", status=2).stderr
    assert (
        "at most 0.01" in vortica(*QUICK, "--against", "paper", "--tolerance", 0.1, status=2).stderr
    )
    assert "not a benchmark scene" in vortica("bench", "ring", status=2).stderr
    assert (
        "folder that exists" in vortica(*QUICK, "--json", tmp_path / "no/a.json", status=2).stderr
    )


def test_a_miss_does_not_replace_its_baseline(against, record, tmp_path):
    record["scenes"][0]["step_ms"] = {"median": 1e-4, "spread": 0}
    against(record, "--json", tmp_path / "earlier.json", status=1)
    assert json.loads((tmp_path / "earlier.json").read_text()) == record
