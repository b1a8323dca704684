import base64
import io
import json
import re
import shutil
from pathlib import Path

import matplotlib
import numpy as np
import pytest
from PIL import Image


@pytest.fixture
def picture(drill, tmp_path):
    def take(ship, view, *options):
        drill("--ship", ship, "--size", "320x180", "pictures", "out", view, *options)
        return np.asarray(Image.open(tmp_path / "out" / f"{view}.png")).astype(int)

    return take


def test_the_ship_in_the_manual_is_sound(drill, small_ship):
    assert drill("--ship", small_ship(), "check").stdout.startswith("2 places, 1 doors")


def test_a_fault_in_a_copy_of_the_ship_gets_its_file_and_line(drill, root, tmp_path):
    shutil.copytree(root / "drill/data", tmp_path / "ours")
    file = tmp_path / "ours/ship/fire-equipment.toml"
    lines = file.read_text().splitlines()
    number = next(i for i, line in enumerate(lines, 1) if '"brass"' in line)
    lines[number - 1] = lines[number - 1].replace('"brass"', '"bras"')
    file.write_text("\r\n".join(lines), encoding="utf-8-sig")
    for command in ["check"], []:
        error = drill("--ship", "ours/ship.toml", *command, status=2).stderr
        assert f'ours/ship/fire-equipment.toml:{number}: no paint is called "bras"' in error


def test_check_lists_what_nobody_can_get_to(drill, small_ship):
    ship = small_ship("shut_in = [{ wall = [12, -6, 8, 12.1, 6, 11] }]")
    assert re.search(
        r"ship.toml:\d+: nobody can get to this place, at \[7.00",
        drill("--ship", ship, "check", status=2).stderr,
    )


def test_bad_arguments_are_named(drill, small_ship):
    assert "none.toml: cannot read it" in drill("--ship", "none.toml", status=2).stderr
    assert "the languages are en" in drill("--language", "xx", status=2).stderr
    assert (
        'did you mean "bridge"'
        in drill("--ship", small_ship(), "pictures", "out", "brige", status=2).stderr
    )
    assert "no display" in drill("--ship", small_ship(), status=1).stderr


def test_the_manual_covers_every_shape_and_key(drill, small_ship, root):
    manual = (root / "docs/ship-files.md").read_text()

    def listed(more, after):
        error = drill("--ship", small_ship(more), "check", status=2).stderr
        return error.split(after)[1].strip().replace('"', "").split(", ")

    names = listed("a = [{}]", "one of the keys ")
    names += listed("a = [{ lamp = 3, pattern = 1 }]", "it must be one of ")
    for more in (
        "a = [{ lamp = 3, x = 1 }]",
        "[cargo]\nx = 1",
        "[[cargo.bays]]\nz = 1",
        "[symbols.a]\nx = 1",
    ):
        names += listed(more, "The keys here are ")
    assert [name for name in names if not re.search(rf"`{name}\b", manual)] == []


def test_every_word_on_the_screen_is_in_the_text_file(root):
    sections = (root / "drill/data/text/en.toml").read_text().split("\n[")[1:]
    known = {
        f"{s.split(']')[0]}.{key}"
        for s in sections
        for key in re.findall(r"^(\w+) =", s, re.MULTILINE)
    }
    source = "".join(file.read_text() for file in (root / "drill").rglob("*pp"))
    prefixes = "|".join({key.split(".")[0] for key in known})
    used = set(re.findall(rf'"((?:{prefixes})\.(?!hpp)\w+)"', source))
    assert len(used) > 60
    assert used - known == set()
    assert re.findall(r'(?:write\w*|press|caption|say|Button|Checkbox)\("', source) == []


def test_a_gltf_prop_stands_upright_in_its_own_colours(picture, small_ship, tmp_path):
    # A square that faces glTF's +x. Its image is magenta above and cyan below, and its
    # base colour yellow.
    corners = np.array([[0, 0, 1], [0, 0, -1], [0, 2, -1], [0, 2, 1]], "<f4")
    data = corners.tobytes() + np.array([[0, 1], [1, 1], [1, 0], [0, 0]], "<f4").tobytes()
    data += np.array([0, 1, 2, 0, 2, 3], "<u2").tobytes()
    image = io.BytesIO()
    Image.fromarray(np.repeat([[[255, 0, 255]] * 8, [[0, 255, 255]] * 8], 4, 0).astype("u1")).save(
        image, "PNG"
    )
    (tmp_path / "two colours.png").write_bytes(image.getvalue())
    model = {
        "asset": {"version": "2.0"},
        "scene": 0,
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [
            {
                "primitives": [
                    {"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "indices": 2, "material": 0}
                ]
            }
        ],
        "materials": [
            {
                "pbrMetallicRoughness": {
                    "baseColorFactor": [1, 1, 0, 1],
                    "baseColorTexture": {"index": 0},
                }
            }
        ],
        "textures": [{"source": 0}],
        "images": [{"uri": "two%20colours.png"}],
        "buffers": [
            {
                "byteLength": 92,
                "uri": "data:application/octet-stream;base64," + base64.b64encode(data).decode(),
            }
        ],
        "bufferViews": [
            {"buffer": 0, "byteOffset": at, "byteLength": n}
            for at, n in [(0, 48), (48, 32), (80, 12)]
        ],
        "accessors": [
            {
                "bufferView": 0,
                "componentType": 5126,
                "count": 4,
                "type": "VEC3",
                "min": [0, 0, -1],
                "max": [0, 2, 1],
            },
            {"bufferView": 1, "componentType": 5126, "count": 4, "type": "VEC2"},
            {"bufferView": 2, "componentType": 5123, "count": 6, "type": "SCALAR"},
        ],
    }
    (tmp_path / "prop.gltf").write_text(json.dumps(model))
    ship = small_ship("prop = [{ model = 'prop.gltf', at = [18, 0, 8.68] }]")
    shown = picture(ship, "muster_station", "--quality", "low")
    for row, channel in (60, 0), (120, 1):
        assert shown[row, 160, channel] > 120
        assert np.delete(shown[row, 160], channel).max() < 25

    (tmp_path / "two colours.png").write_text("no picture")
    with pytest.raises(
        AssertionError, match=r"ship.toml:\d+: an image of this model cannot be read"
    ):
        picture(ship, "muster_station")


@pytest.mark.parametrize("quality", ["low", "high"])
def test_the_sun_casts_a_shadow_where_geometry_puts_it(picture, small_ship, quality):
    # The sun is 38 degrees up, and 118 degrees to starboard of the bow.
    away = (
        4 / np.tan(np.radians(38)) * np.array([-np.cos(np.radians(118)), np.sin(np.radians(118))])
    )
    x, y = np.array([22, 0]) - away
    ship = small_ship(
        f"awning = [{{ box = [-1, -1, 0, 1, 1, 0.02], at = [{x}, {y}, 12], within = 500 }}]"
    )
    from_above = picture(ship, "22,0,9.32,90,-89", "--quality", quality).mean(axis=-1)
    shaded = from_above[90] < (from_above[90, 160] + from_above[90, 10]) / 2
    metres_to_a_pixel = 3 * np.tan(np.radians(32.5)) / 90
    assert shaded.sum() * metres_to_a_pixel == pytest.approx(2, abs=0.1)
    assert np.flatnonzero(shaded).mean() == pytest.approx(160, abs=4)


def test_night_darkens_the_deck_and_a_blackout_the_rooms(picture, small_ship):
    ship = small_ship()

    def brightness(place, *options):
        return picture(ship, place, "--quality", "low", *options).mean()

    assert brightness("muster_station", "--night") < 0.3 * brightness("muster_station")
    assert brightness("bridge", "--blackout") < 0.2 * brightness("bridge", "--night")


def test_a_text_needs_a_whole_font_with_its_letters(drill, small_ship, tmp_path):
    (tmp_path / "text").mkdir()
    file = tmp_path / "text/zh.toml"
    file.write_text('language = "中文"')
    assert (
        "font lacks a letter of language" in drill("--ship", small_ship(), "check", status=2).stderr
    )
    file.write_text('language = "中文"\nfont = "ours.ttf"')
    assert "zh.toml:2: font names" in drill("--ship", small_ship(), "check", status=2).stderr
    font = (Path(matplotlib.get_data_path()) / "fonts/ttf/DejaVuSerif.ttf").read_bytes()
    (tmp_path / "text/ours.ttf").write_bytes(font[:20_000])
    assert "not a whole TrueType" in drill("--ship", small_ship(), "check", status=2).stderr
    (tmp_path / "text/ours.ttf").write_bytes(font)
    drill("--ship", small_ship(), "check")


def test_the_manuals_additions_to_the_bundled_ship_are_sound(drill, root, tmp_path):
    shutil.copytree(root / "drill/data", tmp_path / "ours")
    manual = (root / "docs/ship-files.md").read_text()
    with (tmp_path / "ours/ship.toml").open("a") as file:
        file.write(re.findall(r"```toml\n(.*?)```", manual, re.DOTALL)[1])
    (tmp_path / "ours/text/en.toml").write_text('places.store = "Store"\nsigns.store = "STORE"')
    drill("--ship", "ours/ship.toml", "check")
