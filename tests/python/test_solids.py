import base64
import json
import pickle
import struct

import numpy as np
import pytest

import pictures
import vortica
from vortica import Fire, Scene, Simulation, Solid

CORNERS = np.array([(0, 0, 0), (2, 0, 0), (0, 3, 0), (0, 0, 4)], dtype="<f4")
FACES = np.array([(0, 2, 1), (0, 1, 3), (0, 3, 2), (1, 2, 3)], dtype="<u2")
OBJ = "".join([f"v {x} {y} {z}\n" for x, y, z in CORNERS]) + "".join(
    f"f {a} {b} {c}\n" for a, b, c in FACES + 1
)
STL = "solid part\n{}endsolid part\n".format(
    "".join(
        "facet normal 0 0 0\nouter loop\n{}endloop\nendfacet\n".format(
            "".join(f"vertex {x} {y} {z}\n" for x, y, z in face)
        )
        for face in CORNERS[FACES]
    )
)


def binary_stl():
    facets = b"".join(bytes(12) + face.tobytes() + bytes(2) for face in CORNERS[FACES])
    return b"solid, as some programs begin it".ljust(80) + struct.pack("<I", 4) + facets


def gltf(binary, uri=None):
    """With y up, and half the size under a node that doubles it."""
    points = (CORNERS[:, [0, 2, 1]] * (0.5, 0.5, -0.5)).astype("<f4")
    data = points.tobytes() + FACES.tobytes()
    limits = {"min": points.min(axis=0).tolist(), "max": points.max(axis=0).tolist()}
    uri = uri or "data:application/octet-stream;base64," + base64.b64encode(data).decode()
    text = json.dumps(
        {
            "asset": {"version": "2.0"},
            "scene": 0,
            "scenes": [{"nodes": [0]}],
            "nodes": [{"mesh": 0, "scale": [2, 2, 2]}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
            "buffers": [{"byteLength": 72} | ({} if binary else {"uri": uri})],
            "bufferViews": [
                {"buffer": 0, "byteLength": 48},
                {"buffer": 0, "byteOffset": 48, "byteLength": 24},
            ],
            "accessors": [
                {"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"} | limits,
                {"bufferView": 1, "componentType": 5123, "count": 12, "type": "SCALAR"},
            ],
        }
    ).encode()
    if not binary:
        return text
    text += b" " * (-len(text) % 4)
    body = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", 72, b"BIN") + data
    return struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body


FILES = {
    "part.obj": OBJ.encode(),
    "windows.obj": b"\xef\xbb\xbf" + OBJ.replace("\n", "\r\n").encode(),
    "lost material.obj": b"mtllib gone.mtl\nusemtl steel\n" + OBJ.encode(),
    "pièce.STL": STL.encode(),
    "windows.stl": b"\xef\xbb\xbf" + STL.replace("\n", "\r\n").encode(),
    "binary.stl": binary_stl(),
    "part.gltf": gltf(binary=False),
    "part.glb": gltf(binary=True),
    "typed.obj": OBJ.replace("0.0", ".0").replace("2.0", "2.").replace("\n", " # a\n\t ").encode(),
    "capitals.stl": STL.upper().encode(),
    "padded.stl": binary_stl() + bytes(2),
    "windows.gltf": b"\xef\xbb\xbf" + gltf(binary=False),
    "apart.gltf": gltf(binary=False, uri="la%20pi%C3%A8ce.bin"),
}


@pytest.mark.parametrize("name", FILES)
def test_each_format_gives_the_same_triangles(tmp_path, name):
    (tmp_path / name).write_bytes(FILES[name])
    (tmp_path / "la pièce.bin").write_bytes(gltf(binary=True)[-72:])
    vertices, triangles = vortica.load_mesh(tmp_path / name, scale=0.5)
    np.testing.assert_array_equal(vertices[triangles], CORNERS[FACES] / 2)


def test_a_scene_finds_its_mesh_beside_it_and_is_saved_with_the_triangles(tmp_path):
    (tmp_path / "part.obj").write_text(OBJ)
    table = 'shape = "mesh"\nfile = "part.obj"\nscale = 2\n'
    (tmp_path / "a.toml").write_text(f"[[solids]]\n{table}[[tracers]]\n{table}")
    scene = vortica.load_scene(tmp_path / "a.toml")
    assert np.max(scene.solids[0].vertices) == np.max(scene.tracers[0].vertices) == 8
    (tmp_path / "part.obj").unlink()
    assert vortica.parse_scene(scene.to_toml()) == scene
    with pytest.raises(ValueError, match=r"a\.toml:\d+: .*\.file names .*part\.obj: No such"):
        vortica.load_scene(tmp_path / "a.toml")


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.ply", b"ply", "must be a .obj, .stl"),
        ("a.obj", b"", "is empty"),
        ("a.obj", OBJ.encode("utf-16"), "UTF-8"),
        ("a.obj", OBJ.replace("v ", "v 600000").encode(), "from the origin"),
        ("a.obj", OBJ.encode() + b"f 1 2 9\n", "cannot be read"),
        ("a.obj", OBJ.split("f")[0].encode() + b"l 1 2\n", "no triangles"),
        ("a.obj", OBJ.replace("4.0", "nan").encode(), "vertices"),
        ("a.stl", binary_stl()[:-20], "cut short"),
        ("a.stl", STL[: STL.rindex("facet n")].encode(), "cut short"),
        ("a.gltf", gltf(binary=False, uri="gone.bin"), "gone.bin"),
        ("a.glb", gltf(binary=True)[:-20], "cannot be read"),
    ],
    ids=range(11),
)
def test_a_bad_mesh_is_refused_by_name(tmp_path, name, data, message):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(ValueError, match=f"{name}: .*{message}"):
        vortica.load_mesh(tmp_path / name)


@pytest.mark.parametrize("closed", [False, True])
def test_the_room_s_smoke_gathers_under_the_ceiling_and_leaves_only_by_an_open_door(closed):
    scene = vortica.load_scene("room-fire", "fires[0].smoke_tracers=3000")
    sim = Simulation(scene.replace(fires=[scene.fires[0].replace(flame_tracers=0)]))
    sim.switch_solid("door", closed)
    sim.advance(8)
    x, y, z = sim.tracers.position.T
    inside = (abs(x) <= 2.5) & (abs(y) <= 1.8) & (z >= 0) & (z <= 2.4)
    assert np.mean(z[inside] > 1.2) > 0.7
    assert np.ptp(x[inside]) > 3.5
    assert inside.all() if closed else np.mean(~inside) > 0.02


def test_no_smoke_enters_the_stacks_and_the_wind_carries_it_off():
    few = ["fires[0].smoke_tracers=3000", "fires[0].flame_tracers=300"]
    sim = Simulation(vortica.load_scene("stack-fire", *few))
    sim.advance(10)
    position = sim.tracers.position
    for box in sim.scene.solids[1:]:
        assert not (abs(position - box.position) < np.divide(box.size, 2)).all(axis=1).any()
    assert position[:, 1].mean() > 3
    assert position[:, 2].min() >= 0


def test_a_fire_in_a_closed_room_does_not_feel_the_wind_outside():
    def puffs(solids):
        fire = Fire(diameter=0.5, power=50, smoke_tracers=0, flame_tracers=0)
        sim = Simulation(Scene(wind=(0, 3, 0), fires=[fire], solids=solids))
        sim.advance(0.9)
        return len(sim.segments) / 12

    room = [solid.replace(on=True) for solid in vortica.load_scene("room-fire").solids]
    assert puffs(room) == 2
    assert puffs([]) == 9


def test_samples_and_their_pickles_go_around_the_solids():
    sim = Simulation(Scene(wind=(1, 0, 0), solids=[Solid(shape="sphere", radius=1)]))
    field, snapshot = pickle.loads(pickle.dumps((sim.field(), sim.snapshot())))
    for each in (sim, field, snapshot.field()):
        assert each.velocity([0, 2, 0]) == pytest.approx([1 + 1 / 16, 0, 0], abs=0.005)


def test_a_host_sets_a_fire_s_power_and_reads_its_soot():
    sim = Simulation()
    fire = sim.add_emitter(Fire(growth=10, smoke_tracers=1000, flame_tracers=0))
    sim.advance(2)
    assert sim.power(fire) == pytest.approx(40)
    before = sim.tracers.soot.sum()
    sim.set_power(fire, 444)
    sim.advance(2)
    assert sim.tracers.soot.sum() - before == pytest.approx(0.06 * 0.01 * 2, rel=0.01)
    assert sim.segments.buoyancy.min() > 0


def test_a_picture_shows_a_solid_and_hides_the_smoke_behind_it_unless_it_is_cut_away():
    def picture(**settings):
        screen = Solid(name="a", position=(1, 0, 0), size=(0.1, 3, 3), colour=(0, 0.8, 0))
        behind = Solid(position=(-2, 0, -3), size=(0.1, 0.1, 0.1), cutaway=True)
        sim = Simulation(Scene(solids=[screen.replace(**settings), behind]))
        sim.add_tracers(np.random.default_rng(1).normal(0, 0.1, (5000, 3)))
        camera = vortica.Camera(target=(0, 0, 0), distance=4, azimuth=0, elevation=0)
        return vortica.render(sim, camera, width=80, height=60, ground=False)

    red, green, _ = picture()[30, 40].astype(int)
    assert green > red + 50
    assert not pictures.white_smoke(picture()).any()
    assert pictures.white_smoke(picture(on=False))[30, 40]
    assert pictures.white_smoke(picture(cutaway=True))[30, 40]
