"""Runs each script as a user would, and holds it to what docs/validation.md says."""

import csv
import re
import subprocess
import sys

import matplotlib.pyplot as plt
import pytest

from vtk_files import contents, frames


@pytest.fixture
def example(root, tmp_path):
    def run(name, *arguments):
        command = [sys.executable, root / f"examples/python/{name}.py", *map(str, arguments)]
        return subprocess.check_output(command, text=True, cwd=tmp_path, timeout=900)

    return run


@pytest.fixture
def validate(root, tmp_path, example):
    """Checks the figure, and returns a function that finds numbers in the script's output."""

    def run(name):
        output = example(name)
        (figure,) = tmp_path.iterdir()
        assert f"images/{figure.name}" in (root / "docs/validation.md").read_text()
        assert plt.imread(figure).std() > 0
        return lambda pattern: [float(number) for number in re.findall(pattern, output)]

    return run


def test_grid_flows(validate):
    find = validate("grid_flows")
    assert find(r"Re 100: off by (\S+)")[0] < 0.02
    assert find(r"Re 1000: off by (\S+)")[0] < 0.03
    assert find(r"maccormack: off by (\S+)%")[0] < 2
    assert find(r"Strouhal number (\S+)") == pytest.approx([0.168], abs=0.008)


def test_grid_choices(validate):
    residuals = validate("grid_choices")(r"residual (\S+),")
    assert max(residuals[:2]) <= 1e-3
    assert min(residuals[2:]) > 0.1


def test_fire_plumes(validate):
    find = validate("fire_plumes")
    held = r"Q\* = (?:0.3|1): "
    assert find(held + r"speed (\S+) to") == pytest.approx([1] * 4, abs=0.3)
    assert find(held + r"speed \S+ to (\S+),") == pytest.approx([1] * 4, abs=0.3)
    assert find(held + r".*flame (\S+),") == pytest.approx([1] * 4, abs=0.25)
    assert min(find(r"width \S+ to (\S+)")) > 1.3 * max(find(r"width (\S+)"))
    calm, breeze, wind = find(r"leans (\d+)")
    assert calm < 2 < 10 < breeze < wind
    assert max(find(r"(\d+)% stays low")) < 25


def test_walls_and_buoyancy(validate):
    find = validate("walls_and_buoyancy")
    assert find(r"sphere: off by (\S+)%")[0] < 3
    assert find(r"(?:plane|plate|ring): off by (\S+)%") == pytest.approx([0] * 3, abs=2)
    assert find(r"ceiling.*: \S+ \S+ \S+ (\S+)") == pytest.approx([1] * 3, abs=0.5)


def test_colliding_rings(validate):
    find = validate("colliding_rings")
    count, energy, slenderness, strength = find(r"most (\S+),")
    assert 1400 < count <= 1500
    assert energy < 1.5 * find(r"energy.* first (\S+),")[0]
    assert slenderness < 1.5
    assert strength < 1e-12


def test_ring_speed(validate):
    find = validate("ring_speed")
    assert find(r"1024 segments, core \S+ (\S+) of") == pytest.approx([1] * 6, abs=0.015)
    assert find(r"R = 0.001: from (\S+)")[0] < 0.01


def test_velocity_profile(validate):
    find = validate("velocity_profile")
    widths = [0.01, 0.01, 1e-3**0.5, 1e-3**0.5, 0.1, 0.1]
    assert find(r"at (\S+) m") == pytest.approx(widths, rel=0.04)
    assert find(r"peak (\S+)") == pytest.approx([0.07958 / width for width in widths], rel=0.04)


def test_leapfrog(validate):
    core, euler, paper = validate("leapfrog")(r"at most (\S+) m")
    assert core < 0.01 < 0.3 < euler < paper


def test_lamb_oseen(validate):
    find = validate("lamb_oseen")
    assert find(r"axis (\S+)") == pytest.approx([1] * 6, abs=0.035)
    start, early, late = find(r"PSE.* off by (\S+)%")
    assert late < early < start < 5


def test_the_paper_s_order_of_q_counts_holds_only_in_its_printed_sign(validate):
    find = validate("jets_by_r")
    for model in ("paper's", "core"):
        rotating = find(model + r" model.*: Q > 0 at (\d+)")
        straining = find(model + r" model.*printed Q > 0 at (\d+)")
        assert rotating[0] < 0.8 * min(rotating[1:])
        assert straining[0] > 1.1 * max(straining[1:])


def test_viscosity_slows_the_jet(validate):
    find = validate("jets_by_viscosity")
    for model in ("paper's", "core"):
        thin, middle, thick = find(model + r" model.* speed (\S+)")
        assert thin > middle > thick


def test_the_sweep_runs_on_a_local_cluster(example):
    import sweep

    import vortica

    output = example("sweep", "--cores", 0.1, 0.2, "--viscosities", 0, 0.1)
    rows = [{key: float(row[key]) for key in row} for row in csv.DictReader(output.splitlines())]
    pairs = [(row["core_radius"], row["viscosity"]) for row in rows]
    assert pairs == [(0.1, 0), (0.1, 0.1), (0.2, 0), (0.2, 0.1)]
    scene = vortica.load_scene("jet", duration=4, diffusion="spread", viscosity=0.1)
    assert rows[3] == sweep.measure(scene.replace_rings(core_radius=0.2))
    assert rows[3]["energy"] < rows[2]["energy"]


def test_the_export_goes_on_where_it_stopped(example, tmp_path):
    example("export", "parts", "--steps", 20)
    example("export", "parts", "--steps", 40)
    example("export", "whole", "--steps", 40)
    parts, whole = contents(tmp_path / "parts"), contents(tmp_path / "whole")
    assert parts.keys() == whole.keys() >= {"smoke_0004.vdb"}
    assert parts["flow_000040.vti"] == whole["flow_000040.vti"]
    assert len(frames(tmp_path / "parts/flow.pvd")) == 4


def test_the_readme_shows_the_first_example(root, example):
    assert (root / "examples/python/first.py").read_text() in (root / "README.md").read_text()
    assert " of 24000 tracers" in example("first")
