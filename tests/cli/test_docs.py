import re


def blocks(path, language):
    return re.findall(rf"```{language}\n(.*?)```", path.read_text(), flags=re.DOTALL)


def test_the_readme_shows_the_first_example(root):
    example = (root / "examples/cpp/first.cpp").read_text()
    assert example in blocks(root / "README.md", "cpp")
    assert len(example.splitlines()) < 20


def test_the_scenes_in_the_manual_run(vortica, root, tmp_path):
    scenes = blocks(root / "docs/scenes.md", "toml")
    assert scenes
    for text in scenes:
        (tmp_path / "scene.toml").write_text(text)
        assert " 0 tracers" not in vortica("run", tmp_path / "scene.toml", "--steps", 5).stdout


def test_the_manual_covers_every_key(vortica, root, tmp_path):
    manual = (root / "docs/scenes.md").read_text()
    tables = ["", "[[kinds]]", "[[rings]]", "[[tracers]]", "[[fires]]", "[[solids]]"]
    for table in [*tables, "[[tracers]]\nshape = 'mesh'", "[[solids]]\nshape = 'mesh'"]:
        (tmp_path / "scene.toml").write_text(f"{table}\nunheard_of = 1")
        error = vortica("run", tmp_path / "scene.toml", status=2).stderr
        keys = error.split("The keys here are ")[1].strip().split(", ")
        assert [key for key in keys if f"`{key}`" not in manual] == []
