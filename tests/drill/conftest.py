import re
import subprocess

import pytest

from windows import NO_DISPLAY


@pytest.fixture(scope="session")
def drill_program(root):
    return root / "build" / "bin" / "vortica-drill"


@pytest.fixture
def drill(drill_program, tmp_path):
    """Runs the drill with no display, checks its exit status, and returns the finished process."""

    def run(*arguments, status=0, **variables):
        done = subprocess.run(
            [drill_program, *map(str, arguments)],
            capture_output=True,
            text=True,
            timeout=300,
            cwd=tmp_path,
            env={**NO_DISPLAY, "XDG_CONFIG_HOME": str(tmp_path), **variables},
        )
        assert done.returncode == status, done.stdout + done.stderr
        return done

    return run


@pytest.fixture
def small_ship(root, tmp_path):
    """Writes the manual's ship, with more lines at its end, and returns its path."""
    text = re.search(r"```toml\n(.*?)```", (root / "docs/ship-files.md").read_text(), re.DOTALL)[1]

    def write(more=""):
        (tmp_path / "ship.toml").write_text(text + more)
        return tmp_path / "ship.toml"

    return write
