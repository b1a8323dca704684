import doctest
import inspect
import re
import subprocess
import sys

import pytest

import vortica


@pytest.mark.parametrize(
    "page", ["python", "checkpoints", "exports", "gpu", "rendering", "grid", "solids", "fire"]
)
def test_the_code_in_the_manual_runs(root, tmp_path, page):
    blocks = re.findall(r"```python\n(.*?)```", (root / f"docs/{page}.md").read_text(), re.DOTALL)
    assert blocks
    subprocess.run([sys.executable, "-c", "\n".join(blocks)], cwd=tmp_path, check=True)


def test_every_name_is_in_the_manual_and_has_a_docstring(root):
    manual = "".join(path.read_text() for path in (root / "docs").glob("*.md"))
    assert [name for name in vortica.__all__ if name not in manual] == []
    things = [getattr(vortica, name) for name in vortica.__all__ if not name.startswith("has_")]
    for kind in filter(inspect.isclass, things.copy()):
        members = [member for name, member in vars(kind).items() if name[0] != "_"]
        things += [each for each in members if callable(each) or isinstance(each, property)]
    assert [thing for thing in things if not thing.__doc__] == []
    assert doctest.testmod(vortica) == (0, 4)


def test_the_stub_lists_what_the_extension_has(root):
    stub = {}
    text = (root / "bindings/python/vortica/_core.pyi").read_text()
    exec("from __future__ import annotations\n" + text, stub)

    def public(names):
        return {name for name in names if name[0] != "_"}

    assert public(vars(vortica._core)) <= {*stub, *stub["__annotations__"]}
    for name, kind in inspect.getmembers(vortica._core, inspect.isclass):
        assert public(vars(kind)) == public(vars(stub[name]))


def test_a_type_checker_sees_the_package(root, tmp_path):
    (tmp_path / "use.py").write_text(
        "import vortica\n"
        "sim = vortica.Simulation(vortica.Scene(wind=(0, 1, 0)), dtype='float64')\n"
        "count: int = sim.step(3).tracers + len(sim.tracers.position)\n"
        "vortica.Scene(model='papre')\n"
    )
    checked = subprocess.run(
        [sys.executable, "-m", "mypy", "--strict", "use.py"],
        capture_output=True,
        text=True,
        cwd=tmp_path,
    )
    assert re.findall(r"^(\S+): error", checked.stdout, re.MULTILINE) == ["use.py:4"]
