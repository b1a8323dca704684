import contextlib
import os
import re
import subprocess
import time

import numpy as np
import pytest
from PIL import ImageGrab

NO_DISPLAY = {key: value for key, value in os.environ.items() if "DISPLAY" not in key}


@pytest.fixture(scope="session")
def viewer(root):
    return root / "build" / "bin" / "vortica-view"


@pytest.fixture
def view(viewer, tmp_path):
    """Runs the viewer with no display, checks its exit status, and returns the finished process."""

    def run(*arguments, status=0, program=viewer, **variables):
        done = subprocess.run(
            [program, *map(str, arguments)],
            capture_output=True,
            text=True,
            timeout=600,
            cwd=tmp_path,
            env={**NO_DISPLAY, "VORTICA_BACKEND": "cpu", **variables},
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


class Window:
    """The real window, under real events."""

    def __init__(self, command, display, folder):
        self.display = display
        self.environment = {**NO_DISPLAY, "DISPLAY": display, "VORTICA_BACKEND": "cpu"}
        self.log = folder / "viewer.log"
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                command, cwd=folder, env=self.environment, stdout=log, stderr=log
            )

    def attach(self):
        self.id = self.until(lambda: self.xdotool("search", "--name", "step .* - Vortica"))
        self.xdotool("windowfocus", "--sync", self.id)

    def xdotool(self, *words):
        command = ["xdotool", *map(str, words)]
        done = subprocess.run(command, env=self.environment, capture_output=True, text=True)
        return done.stdout.strip()

    def until(self, condition):
        deadline = time.monotonic() + 60
        while not (result := condition()):
            assert self.process.poll() is None, self.log.read_text()
            assert time.monotonic() < deadline, self.log.read_text()
            time.sleep(0.03)
        return result

    def title(self):
        return self.xdotool("getwindowname", self.id)

    def step(self):
        return int(re.search(r"step (\d+)", self.title())[1])

    def shows(self, text):
        self.until(lambda: text in self.title())

    def says(self, text, times=1):
        self.until(lambda: self.log.read_text().count(text) >= times)

    def size(self):
        geometry = self.xdotool("getwindowgeometry", self.id)
        return tuple(map(int, re.search(r"Geometry: (\d+)x(\d+)", geometry).groups()))

    def picture(self):
        return np.asarray(ImageGrab.grab((0, 0, *self.size()), xdisplay=self.display)).astype(int)

    def until_picture(self, condition):
        self.until(lambda: condition(self.picture()))

    def settle(self):
        """Waits until the viewer has dealt with all that was sent, and has nothing left to draw."""

        def asleep():
            before = self.ticks()
            time.sleep(0.15)
            return self.ticks() - before < 2_000_000

        self.until(asleep)
        return self.picture()

    def ticks(self):
        """Nanoseconds that its threads have run, or waited to."""
        total = 0
        for thread in os.scandir(f"/proc/{self.process.pid}/task"):
            with contextlib.suppress(OSError), open(f"{thread.path}/schedstat") as file:  # noqa: PTH123
                total += sum(map(int, file.read().split()[:2]))
        return total

    def key(self, *keys):
        self.xdotool("key", *keys)

    def move(self, x, y):
        self.xdotool("mousemove", "--window", self.id, x, y)
        self.settle()

    def click(self, x, y, button=1):
        self.move(x, y)
        self.xdotool("click", button)
        return self.settle()

    def drag(self, start, end, button=1):
        self.move(*start)
        self.xdotool("mousedown", button)
        self.settle()
        self.move(*end)
        self.xdotool("mouseup", button)
        return self.settle()


@pytest.fixture
def open_window(viewer, start_display, tmp_path):
    windows = []

    def start(*arguments, display=None, size="800x680"):
        command = [viewer, "--size", size, *map(str, arguments)]
        windows.append(Window(command, display or start_display(), tmp_path))
        windows[-1].attach()
        return windows[-1]

    yield start
    for window in windows:
        window.process.kill()
        window.process.wait()
