import os
import subprocess
from pathlib import Path

import pytest

os.environ["MPLBACKEND"] = "Agg"
os.environ["VORTICA_BACKEND"] = "cpu"  # Tests of the others say so.


@pytest.fixture(scope="session")
def root():
    return Path(__file__).parents[1]


@pytest.fixture(scope="session")
def program(root):
    return root / "build" / "bin" / "vortica"


@pytest.fixture(scope="session")
def mock_cuda(root):
    """For tests of the builds in tests/mock_cuda."""
    if os.environ.get("VORTICA_CUDA") != "ON" and not (root / "build/tests/mock_cuda").exists():
        pytest.skip("built without the CUDA toolkit")


@pytest.fixture(scope="session")
def vortica(program):
    """Runs the command, checks its exit status, and returns the finished process."""

    def run(*arguments, status=0, **options):
        done = subprocess.run(
            [program, *map(str, arguments)], capture_output=True, text=True, timeout=300, **options
        )
        assert done.returncode == status, done.stdout + done.stderr
        return done

    return run


@pytest.fixture
def start_display():
    """Starts a virtual screen, and returns its name."""
    servers = []

    def start(*options):
        screen = ["-screen", "0", "1700x1400x24", "-nolisten", "tcp", "-noreset", *options]
        servers.append(
            subprocess.Popen(["Xvfb", "-displayfd", "1", *screen], stdout=subprocess.PIPE)
        )
        return f":{int(servers[-1].stdout.readline())}"

    yield start
    for server in servers:
        server.terminate()
        server.communicate()
