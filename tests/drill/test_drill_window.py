"""The real window, under real key and mouse events. Its title says where the trainee is."""

import json
import time
import tomllib

import numpy as np
import pytest

from windows import Window

# Where the buttons are, at 1280x720.
DRILLS, EXERCISE, SETTINGS, QUIT = (218, 290), (218, 329), (218, 407), (218, 485)
END_DRILL, FIRE_IS_OUT = (218, 341), (640, 337)
SENSITIVITY, FIELD_OF_VIEW, LOW, FLY_KEY = (456, 149), (536, 178), (240, 236), (528, 494)
SHOW_ROUTE, WALK_THERE = (875, 163), (990, 163)

HYDRANT = """
hydrant = [
  { equipment = "hydrant", bounds = [0, -0.3, 1, 0.2, 0.3, 2], at = [18, 0, 8] },
  { place = "forecastle", at = [33, 0, 8], turn = 180 },
]
[symbols]
dot = { discs = [[50, 50, 20]] }
[equipment]
hydrant = { icon = "dot", paint = "white" }
"""


class DrillWindow(Window):
    def press(self, key, title):
        self.key(key)
        self.shows(title)

    def click(self, spot, title=""):
        self.xdotool("mousemove", "--window", self.id, *spot)
        time.sleep(0.25)
        self.xdotool("click", 1)
        time.sleep(0.25)
        self.shows(title)

    def search(self, words):
        self.press("g", "Go to")
        time.sleep(0.25)
        self.xdotool("type", words)

    def be_walked(self):
        self.key("g")
        deadline = time.monotonic() + 4  # A short walk may be over between two looks.
        self.until(lambda: "On the way" in self.title() or time.monotonic() > deadline)
        self.shows("Walking")

    def hold_until(self, keys, condition):
        self.xdotool("keydown", *keys)
        self.until(condition)
        self.xdotool("keyup", *keys)


@pytest.fixture
def open_drill(drill_program, start_display, tmp_path):
    windows = []
    display = start_display()

    def start(*arguments, title="Menu"):
        command = [drill_program, "--settings", tmp_path / "settings.toml", *arguments]
        windows.append(DrillWindow(command, display, tmp_path))
        windows[-1].attach()
        windows[-1].shows(title)
        return windows[-1]

    yield start
    for window in windows:
        window.process.kill()
        window.process.wait()


def count(picture, colour, tolerance=3):
    return (np.abs(picture - colour).max(axis=-1) <= tolerance).sum()


def markers(picture):
    return ((picture[..., 0] < 80) & (picture[..., 1] > 205) & (picture[..., 2] > 225)).sum()


def test_a_tour_of_the_ship(open_drill):
    window = open_drill()
    window.press("Return", "Bridge - Walking")
    window.press("h", "Help")
    window.press("Escape", "Walking")

    window.search("ROOM co2")
    window.press("Return", "CO2 room - Walking")
    window.press("m", "Deck plan")
    # The trainee, and the signs of fire equipment.
    window.until_picture(lambda plan: count(plan, [10, 110, 230]) > 100)
    assert count(window.picture()[240:, :990], [200, 22, 29]) > 1000
    window.press("m", "Walking")

    window.search("forecastle")
    window.press("Return", "Forecastle")
    window.until_picture(lambda day: day[:80, 200:400].mean() > 110)
    window.key("n")
    window.until_picture(lambda night: night[:80, 200:400].mean() < 60)

    window.press("f", "Flying")
    window.hold_until(["space"], lambda: "Forecastle" not in window.title())
    window.press("f", "Forecastle - Walking")
    window.press("Escape", "Menu")
    window.xdotool("mousemove", "--window", window.id, *QUIT, "sleep", 0.3, "click", 1)
    assert window.process.wait(60) == 0


def test_a_door_opens_to_a_double_click_and_the_mouse_turns_the_head(open_drill, small_ship):
    window = open_drill("--ship", small_ship())
    window.press("Return", "Muster station - Walking")
    window.search("bridge")
    window.press("Return", "Bridge - Walking")
    window.xdotool("keydown", "w", "sleep", 3)
    assert "Bridge" in window.title()
    window.xdotool("click", "--repeat", 2, "--delay", 20, 1)
    window.shows("Muster station")
    window.xdotool("keyup", "w")

    for _ in range(15):  # Half a turn.
        window.xdotool("mousemove_relative", 100, 0, "sleep", 0.05)
    window.hold_until(["w", "Shift_L"], lambda: "Bridge" in window.title())


def test_routes_and_teleporting(open_drill, small_ship):
    window = open_drill("--ship", small_ship(HYDRANT))
    window.press("Return", "Walking")
    assert markers(window.picture()) == 0
    window.search("bridge")
    window.click(SHOW_ROUTE, "Muster station - Walking")
    window.until_picture(lambda view: markers(view) > 300)
    window.key("x")
    window.until_picture(lambda view: markers(view) == 0)

    window.search("forecastle")
    window.click(WALK_THERE, "On the way")
    window.shows("Forecastle - Walking")
    window.xdotool("mousemove_relative", "--", 0, -100, "mousedown", 3)
    window.until_picture(lambda view: markers(view) > 300)
    window.xdotool("mouseup", 3)
    window.shows("Muster station - Walking")


def test_the_exercise_ends_when_its_equipment_is_clicked(open_drill, small_ship):
    window = open_drill("--ship", small_ship(HYDRANT))
    window.click(EXERCISE, "Walking")
    window.key("f", "g")
    time.sleep(0.5)
    assert "Walking" in window.title()
    window.xdotool("click", 1)
    window.shows("Results")
    window.press("Escape", "Walking")
    window.press("f", "Flying")


def test_settings_are_kept(open_drill, small_ship, tmp_path):
    window = open_drill("--ship", small_ship())
    window.click(SETTINGS, "Settings")
    for spot in SENSITIVITY, FIELD_OF_VIEW, LOW, FLY_KEY:
        window.click(spot)
    window.key("j")
    file = tmp_path / "settings.toml"
    window.until(lambda: 'fly = "j"' in file.read_text())
    settings = tomllib.loads(file.read_text())
    assert settings["version"] == 1
    assert 2 < settings["sensitivity"] < 3
    assert settings["field_of_view"] >= 98
    assert settings["quality"] == "low"
    window.process.kill()
    window.process.wait()

    window = open_drill("--ship", small_ship())
    window.press("Return", "Walking")
    window.press("j", "Flying")


def test_a_translation_is_chosen_in_the_menu_and_shown_as_it_is(open_drill, small_ship, tmp_path):
    (tmp_path / "text").mkdir()
    (tmp_path / "text/ru.toml").write_text(
        'language = "Русский"\nscreens.menu = "Меню"\nplaces.muster_station = "%s%n {doing} ##"'
    )
    window = open_drill("--ship", small_ship())
    window.click((218, 572))
    window.click((218, 624))
    window.until(lambda: window.xdotool("search", "--name", "%s%n"))
    window.attach()
    window.shows("%s%n {doing} ## - Меню")
    assert 'language = "ru"' in (tmp_path / "settings.toml").read_text()
    window.press("Return", "Walking")


def flames(picture):
    middle = picture[150:500, 440:840]
    return ((middle[..., 0] > 240) & (middle[..., 1] < 170) & (middle[..., 2] < 40)).sum()


def test_the_extinguisher_drill_is_played_by_keys_and_mouse(open_drill, tmp_path):
    window = open_drill("play", "extinguisher", "--report", "first.json", title="Raise the alarm")
    window.press("Escape", "Menu")
    window.click(END_DRILL, "Debrief")
    assert json.loads((tmp_path / "first.json").read_text())["outcome"] == "failed"
    window.press("Escape", "Menu")

    window.click(DRILLS, "Fire drills")
    window.press("Return", "Raise the alarm")
    window.be_walked()
    window.xdotool("click", "--repeat", 2, "--delay", 20, 1)
    window.shows("Take a foam, powder or CO2")
    window.be_walked()
    window.press("e", "Pull the pin")
    window.press("r", "Lift the nozzle")
    window.press("r", "Aim at the base")
    window.be_walked()
    window.until_picture(lambda view: flames(view) > 100)
    window.xdotool("mousedown", 1, "sleep", 6, "mouseup", 1)
    window.until_picture(lambda view: flames(view) == 0)
    window.hold_until(["v"], lambda: "Report by radio" in window.title())
    window.press("Tab", "Radio")
    window.click(FIRE_IS_OUT, "Debrief")

    report = json.loads(next(tmp_path.glob("*-extinguisher.json")).read_text())
    assert (report["outcome"], report["score"], report["trainees"]) == ("passed", 100, ["sailor_1"])
