import json
import re
import shutil
from html.parser import HTMLParser

import pytest


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags = []
        self.words = ""
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.words += data


@pytest.fixture
def manual(root):
    return (root / "docs/drill-files.md").read_text()


@pytest.fixture
def example(manual):
    return re.search(r"```toml\n(.*?)```", manual, re.DOTALL)[1]


@pytest.fixture
def play(drill, tmp_path):
    def run(*arguments, status=0):
        drill("play", *arguments, "--bots", "--headless", "--report", "r.json", status=status)
        return json.loads((tmp_path / "r.json").read_text())

    return run


def test_the_drills_are_listed_with_their_roles(drill, root):
    listing = drill("drills").stdout
    names = re.findall(r"^([\w-]+): ", listing, re.MULTILINE)
    guide = (root / "docs/fire-drills.md").read_text()
    assert sorted(names) == sorted(re.findall(r"^\| `(\w[\w-]*)` \|", guide, re.MULTILINE))
    assert "Required roles: duty_officer, sailor_1\n" in listing


def test_a_run_is_reported_as_json_and_as_a_page(play, manual, tmp_path):
    report = play("container")
    assert (report["version"], report["outcome"], report["errors"]) == (1, "passed", [])
    assert [key for key in report if f"`{key}`" not in manual] == []
    # A medium fire of 900 kW is 277 s along its curve.
    heat = report["heat_release"]
    assert heat["kilowatts"][int(60 / heat["interval"])] == pytest.approx(0.01172 * 337**2, 0.01)
    assert sum(score["possible"] for score in report["scores"]) == sum(
        step["scored"] for step in report["steps"]
    )
    assert {step["confirmed"] for step in report["steps"]} == {True, False}

    page = Page((tmp_path / "r.html").read_text())
    assert all(entry["text"] in page.words for entry in report["timeline"])
    assert all(word in page.words for word in ["Passed: 100%", "A-VI/3", "certifies nothing"])
    assert "svg" in dict(page.tags)
    assert not any({"src", "href"} & attributes.keys() for _, attributes in page.tags)


def test_an_idle_role_fails_with_its_cause(play):
    report = play("extinguisher", "--role", "sailor_1", status=1)
    assert report["outcome"] == "failed"
    assert report["causes"][0].startswith("Sailor 1 never took this step: Raise the alarm")


def test_the_manuals_drill_is_passed_and_its_words_stay_text(play, example, tmp_path):
    words = "<script>alert('&amp; {role} %s')</script>"
    text = example.replace("Switchboard fire", words).replace("Put it out", words)
    (tmp_path / "ours.toml").write_text(text.replace("\n", "\r\n"), encoding="utf-8-sig")
    report = play("ours.toml")
    assert (report["outcome"], report["title"]) == ("passed", words)
    page = Page((tmp_path / "r.html").read_text())
    assert "script" not in dict(page.tags)
    assert page.words.count(words) == 4


def test_reports_never_replace_each_other(drill, small_ship, tmp_path):
    (tmp_path / "a.toml").write_text(
        'title = "A"\ncrew.master = "bridge"\n'
        'steps = [{ id = "a", role = "master", call = "alarm", say = "Call" }]'
    )
    for _ in range(3):
        drill("--ship", small_ship(), "play", "a.toml", "--headless")
    assert len(list((tmp_path / "vortica/reports").glob("*-a*.html"))) == 3
    command = ["--ship", small_ship(), "play", "a.toml", "--headless", "--report", "a.toml/out"]
    assert "a.toml/out" in drill(*command, status=1).stderr


def test_a_schools_figures_and_drills_are_taken_from_beside_its_ship(drill, play, root, tmp_path):
    shutil.copytree(root / "drill/data", tmp_path / "ours")
    (tmp_path / "ours/figures.toml").write_text("classes.B = { powder = 1, foam = 1, co2 = 1 }")
    (tmp_path / "ours/drills/bad.toml").write_text('include = "foam.toml"\nspace = "purifier"')
    assert (
        "The fire is not out."
        in (play("extinguisher", "--ship", "ours/ship.toml", status=1)["causes"])
    )
    listing = drill("--ship", "ours/ship.toml", "drills", status=2)
    assert 'bad.toml:2: no room is called "purifier"' in listing.stderr
    assert "sprinkler: " in listing.stdout


def test_bad_drills_and_roles_are_named(drill):
    assert "the drills are container, " in drill("play", "engine", "--headless", status=2).stderr
    assert "duty_officer" in drill("play", "foam", "--role", "cook", status=2).stderr
    error = drill("play", "extinguisher", "--role", "master", "--headless", status=2).stderr
    assert "no part for master; its roles are duty_officer, sailor_1" in error


def test_the_manual_covers_every_key_and_fact(drill, small_ship, manual, root, tmp_path):
    names = []
    for lines in "x = 1", "steps = [{ x = 1 }]", "fires = [{ x = 1 }]":
        (tmp_path / "a.toml").write_text(lines)
        error = drill("--ship", small_ship(), "play", "a.toml", "--headless", status=2).stderr
        names += error.split("The keys here are ")[1].strip().split(", ")
    text = (root / "drill/data/text/en.toml").read_text()
    for section in "facts", "calls", "handling", "headings":
        names += re.findall(
            r"^(\w+) =", text.split(f"[{section}]")[1].split("\n[")[0], re.MULTILINE
        )
    assert [name for name in names if f"`{name}`" not in manual] == []
