import re

import pytest

from windows import run_without_display


@pytest.fixture(scope="session")
def drill_program(root):
    return root / "build" / "bin" / "vortica-drill"


@pytest.fixture
def drill(drill_program, tmp_path):
    def run(*arguments, status=0):
        folders = dict.fromkeys(["XDG_CONFIG_HOME", "XDG_DATA_HOME"], str(tmp_path))
        return run_without_display([drill_program, *arguments], tmp_path, status, folders)

    return run


@pytest.fixture
def small_ship(root, tmp_path):
    """Writes the manual's ship, with more lines at its end, and returns its path."""
    text = re.search(r"```toml\n(.*?)```", (root / "docs/ship-files.md").read_text(), re.DOTALL)[1]

    def write(more=""):
        (tmp_path / "ship.toml").write_text(text + more)
        return tmp_path / "ship.toml"

    return write
