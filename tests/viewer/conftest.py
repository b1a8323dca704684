import contextlib
import os
import re
import time

import pytest

from windows import Window, run_without_display


@pytest.fixture(scope="session")
def viewer(root):
    return root / "build" / "bin" / "vortica-view"


@pytest.fixture
def view(viewer, tmp_path):
    def run(*arguments, status=0, program=viewer, **variables):
        return run_without_display([program, *arguments], tmp_path, status, variables)

    return run


class ViewerWindow(Window):
    def step(self):
        return int(re.search(r"step (\d+)", self.title())[1])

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
        windows.append(ViewerWindow(command, display or start_display(), tmp_path))
        windows[-1].attach()
        return windows[-1]

    yield start
    for window in windows:
        window.process.kill()
        window.process.wait()
