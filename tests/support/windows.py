import os
import re
import subprocess
import time

import numpy as np
from PIL import ImageGrab

NO_DISPLAY = {key: value for key, value in os.environ.items() if "DISPLAY" not in key}


class Window:
    """The real window, under real events."""

    def __init__(self, command, display, folder):
        self.display = display
        self.environment = {**NO_DISPLAY, "DISPLAY": display, "VORTICA_BACKEND": "cpu"}
        self.log = folder / "window.log"
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                command, cwd=folder, env=self.environment, stdout=log, stderr=log
            )

    def attach(self):
        self.id = self.until(lambda: self.xdotool("search", "--name", " - Vortica"))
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

    def key(self, *keys):
        self.xdotool("key", *keys)


def run_without_display(command, folder, status, variables):
    """Checks the exit status, and returns the finished process."""
    environment = {**NO_DISPLAY, "VORTICA_BACKEND": "cpu", **variables}
    done = subprocess.run(
        list(map(str, command)),
        capture_output=True,
        text=True,
        timeout=600,
        cwd=folder,
        env=environment,
    )
    assert done.returncode == status, done.stdout + done.stderr
    return done
