import dataclasses
import pickle
from pathlib import Path

import numpy as np
import pytest

import vortica

MESH = vortica.TracerEmitter(shape="mesh", vertices=np.eye(3), triangles=np.array([[0, 1, 2]]))
ODD = vortica.Scene(
    description='a "quote", a \\, a\nnew line, ä and \0',
    dt=1e-7 / 3,
    integrator="rk3",
    kinds=[vortica.TracerKind("smoke"), vortica.TracerKind("'''\n[[rings]]", 0.25)],
    tracers=[MESH, vortica.TracerEmitter(shape="box", size=(1, 2, 0))],
)


@pytest.mark.parametrize(
    ("kind", "defaults"),
    [
        (vortica.Scene, vortica._core.scene_defaults),
        (vortica.RingEmitter, vortica._core.ring_defaults),
        (vortica.TracerEmitter, vortica._core.tracer_defaults),
        (vortica.TracerKind, vortica._core.kind_defaults),
    ],
)
def test_every_setting_of_the_library_is_a_documented_keyword(kind, defaults):
    assert {field.name for field in dataclasses.fields(kind)} == defaults.keys()
    assert [key for key in defaults if f" {key}: " not in kind.__doc__] == []


def test_keywords_give_the_scene_that_a_file_does():
    assert vortica.load_scene("ring", description="") == vortica.Scene(
        rings=[{"radius": 1, "segments": np.int64(64), "core_radius": 0.1, "initial": 1}],
        tracers=vortica.TracerEmitter(radius=1.2, initial=4e4),
        wind=np.zeros(3, np.float32),
    )


def test_changes_make_copies():
    jet = vortica.load_scene("jet")
    changed = jet.replace(viscosity=0).replace_rings(radius=0.4).replace_tracers(rate=6)
    assert changed == vortica.load_scene(
        "jet", "rings[0].radius=0.4", "tracers[0].rate=6", viscosity=0
    )
    assert (jet.viscosity, jet.rings[0].radius) == (1e-4, 0.5)
    assert MESH.replace(shape="sphere") == vortica.TracerEmitter(shape="sphere")
    with pytest.raises(AttributeError):
        jet.viscosity = 1


@pytest.mark.parametrize("scene", [*map(vortica.load_scene, vortica.bundled_scenes()), ODD])
def test_a_scene_survives_a_file_a_pickle_and_its_repr(scene, tmp_path):
    scene.save(tmp_path / "scene.toml")
    assert vortica.load_scene(tmp_path / "scene.toml") == scene
    assert vortica.parse_scene(scene.to_toml()) == scene
    assert pickle.loads(pickle.dumps(scene)) == scene
    assert eval(repr(scene), dict(vars(vortica))) == scene
    kind = vortica.Simulation if isinstance(scene, vortica.Scene) else vortica.GridSimulation
    assert kind(scene).scene == scene


def test_another_parser_reads_a_saved_scene():
    table = pytest.importorskip("tomllib").loads(ODD.to_toml())
    assert (table["version"], table["dt"], table["description"]) == (1, ODD.dt, ODD.description)
    assert table["kinds"][1]["name"] == ODD.kinds[1].name
    assert table["tracers"][0]["triangles"] == [[0, 1, 2]]


def test_a_path_is_a_file_even_with_a_bundled_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("jet").write_text("seed = 7")
    assert (vortica.load_scene(Path("jet")).seed, vortica.load_scene("jet").seed) == (7, 1)


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"dt": 0}, "dt is 0"),
        ({"dt": "0.1"}, "dt is '0.1'; it must be a number"),
        ({"viscosity": np.nan}, "viscosity is nan"),
        ({"viscosity": True}, "viscosity is True"),
        ({"seed": 1.5}, "seed is 1.5; it must be a whole number"),
        ({"seed": -1}, "seed is -1"),
        ({"seed": "1"}, "seed is '1'"),
        ({"wind": (1, 2)}, "wind is .*; it must be three numbers"),
        ({"wind": {1, 2, 3}}, "wind is .*; it must be three numbers"),
        ({"wind": 3}, "wind is 3"),
        ({"model": "papre"}, 'it must be one of "core", "paper"'),
        ({"rings": [{}, {"radius": -1}]}, r"rings\[1\]\.radius is -1"),
        ({"tracers": [{"kind": "soot"}]}, r"tracers\[0\]\.kind"),
        ({"tracers": [{"size": (2, 2, 2)}]}, 'size is not a setting of shape="disc"'),
        ({"tracers": [{"rate": 1e9}]}, "max_tracers"),
    ],
)
def test_a_bad_setting_is_named_at_once(keywords, message):
    with pytest.raises(ValueError, match=message):
        vortica.Scene(**keywords)


def test_wrong_keywords_and_types_are_named():
    with pytest.raises(TypeError, match="viscosty"):
        vortica.load_scene("jet", viscosty=1)
    with pytest.raises(TypeError, match=r"rings\[0\] must be a vortica\.RingEmitter"):
        vortica.Scene(rings=[MESH])


def test_a_bad_file_is_named_whatever_its_encoding(tmp_path):
    (tmp_path / "old.toml").write_bytes('description = "Rauch ä"'.encode("latin-1"))
    with pytest.raises(vortica.InputError, match=r"old\.toml:1: not valid TOML"):
        vortica.load_scene(tmp_path / "old.toml")
