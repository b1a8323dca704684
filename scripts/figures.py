"""Draws docs/images. scripts/test sets up all it needs."""

import io
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageGrab

import vortica

ROOT = Path(__file__).parents[1]
PROGRAMS = ROOT / "build" / "bin"
DRILL = str(PROGRAMS / "vortica-drill")
IMAGES = ROOT / "docs" / "images"
VALIDATIONS = [
    "jets_by_r",
    "velocity_profile",
    "jets_by_viscosity",
    "ring_speed",
    "leapfrog",
    "lamb_oseen",
    "walls_and_buoyancy",
    "fire_plumes",
    "colliding_rings",
    "grid_flows",
    "grid_choices",
]


def draw_cover() -> None:
    """Runs the README's own command."""
    command = re.search(r"build/bin/vortica-view .*cover.png", (ROOT / "README.md").read_text())
    assert command
    subprocess.run(command[0].split(), cwd=ROOT, check=True)


def draw_scenes() -> None:
    def picture(name: str, steps: int, width: int, height: int) -> NDArray[np.uint8]:
        sim = vortica.Simulation(vortica.load_scene(name))
        sim.step(steps)
        return vortica.render(sim, width=width, height=height)

    thin = [("jet", 300), ("smoke-rings", 300), ("leapfrog", 200)]
    above = picture("oil-fire", 600, 1260, 600)
    below = np.hstack([picture(name, steps, 420, 560) for name, steps in thin])
    Image.fromarray(np.vstack([above, below])).save(IMAGES / "scenes.jpg", quality=90)


def draw_fires() -> None:
    views = {
        "room-fire": (540, vortica.Camera(azimuth=-50, elevation=4, zoom=0.97)),
        "stack-fire": (600, vortica.Camera(azimuth=-48, elevation=12, zoom=1.02)),
        "colliding-rings": (395, vortica.Camera(zoom=1.05)),
    }
    for name, (steps, camera) in views.items():
        sim = vortica.Simulation(name)
        sim.step(steps)
        exposure = 1 if sim.scene.fires else 2
        picture = vortica.Renderer(1100, 640, exposure=exposure).render(sim, camera)
        Image.fromarray(picture).save(IMAGES / f"{name}.jpg", quality=90, subsampling=0)


def draw_grids() -> None:
    """Each at the end of its run."""
    sizes = {"smoke": (600, 600), "fire": (556, 600), "explosion": (600, 600)}
    sizes |= {"solid": (960, 560), "interactive": (900, 580), "room": (1000, 760)}
    for name, (width, height) in sizes.items():
        grid = vortica.GridSimulation(f"grid-{name}")
        grid.run()
        picture = vortica.render(grid, width=width, height=height)
        Image.fromarray(picture).save(IMAGES / f"grid-{name}.jpg", quality=90, subsampling=0)


def grab_window(command: list[str], size: str, seconds: float, keys: str = "") -> Image.Image:
    """Runs a program on a screen of its own for that long, and then presses a key a second."""
    screen = ["Xvfb", "-displayfd", "1", "-screen", "0", f"{size}x24", "-nolisten", "tcp"]
    with subprocess.Popen(screen, stdout=subprocess.PIPE) as server:
        assert server.stdout
        variables = {"DISPLAY": f":{int(server.stdout.readline())}"}
        with subprocess.Popen([*command, "--size", size], env=variables) as program:
            time.sleep(seconds)
            for key in keys.split():
                subprocess.run(["xdotool", "key", key, "sleep", "1"], env=variables, check=True)
            picture = ImageGrab.grab(xdisplay=variables["DISPLAY"])
            program.terminate()
        server.terminate()
    return picture


def draw_window() -> None:
    words = "jet --quality high --colour q --skip 150 --steps 150"
    picture = grab_window([str(PROGRAMS / "vortica-view"), *words.split()], "1100x680", 15)
    picture.save(IMAGES / "window.png", optimize=True)


def drill_picture(view: str, size: str) -> NDArray[np.uint8]:
    """`view` has its options after it, joined by +."""
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([DRILL, "--size", size, "pictures", folder, *view.split("+")], check=True)
        return np.asarray(Image.open(next(Path(folder).iterdir())))


def draw_drill_sheet(name: str, views: list[str]) -> None:
    each = [drill_picture(view, "880x496") for view in views]
    sheet = np.vstack([np.hstack(each[i : i + 2]) for i in range(0, len(each), 2)])
    Image.fromarray(sheet).save(IMAGES / f"drill-{name}.jpg", quality=85)


def draw_drill() -> None:
    off_the_bow = "432,-78,52,146,-9"
    levels = "engine_room_upper engine_room_middle engine_room_floor"
    sheets = {
        "accommodation": "bridge bridge_wing stair_tower alleyway fire_control_station "
        "muster_station",
        "deck": "lifeboat_deck starboard_walkway lashing_bridge forecastle stern engine_casing "
        "hold co2_room",
        "engine-room": f"{levels} generators purifiers control_room escape_trunk "
        "engine_room_middle+--blackout",
        "night": f"{off_the_bow}+--night bridge+--night port_walkway+--night "
        "muster_station+--night",
    }

    for name, views in sheets.items():
        draw_drill_sheet(name, views.split())
    ship = drill_picture(off_the_bow, "1920x1080")[230:890, 250:1670]
    Image.fromarray(ship).save(IMAGES / "drill-ship.jpg", quality=85)

    with tempfile.TemporaryDirectory() as folder:
        command = [DRILL, "--settings", f"{folder}/settings.toml"]
        plan = grab_window(command, "1280x800", 8, "Return g m u s t Return m")
    plan.save(IMAGES / "drill-plan.png", optimize=True)


def draw_fire_drills() -> None:
    def moment(view: str, drill: str, seconds: float) -> str:
        return f"{view}+--drill+{drill}+--time+{seconds}"

    with tempfile.TemporaryDirectory() as folder:
        for kind in "co2", "powder", "foam":
            Path(folder, f"{kind}.toml").write_text(
                'include = "extinguisher.toml"\nfires = [{ fuel = "workshop_tray", power = 330 }]\n'
                '[[steps]]\nid = "take"\nrole = "sailor_1"\nwork = "extinguisher"\n'
                f'serves = "{kind}"\nsay = "Take it"'
            )
        agents = [
            moment("72.9,-7.9,19,-72,-14", f"{folder}/co2.toml", 7.5),
            moment("sailor_1", f"{folder}/powder.toml", 7),
            moment("sailor_1", f"{folder}/foam.toml", 7.5),
            moment("78.9,12.2,12,16,0", "foam", 105),
            moment("67,-25.5,33,26,14", "container", 115),
            moment("sailor_2", "container", 96),
        ]
        draw_drill_sheet("agents", agents)
        fires = [
            moment("laundry", "sprinkler", 44),
            moment("laundry", "sprinkler", 52),
            moment("61.2,11.3,12,-10,8", "engine-room", 32),
            moment("64.5,-19,33,-8,12", "container", 115),
        ]
        draw_drill_sheet("fires", fires)
        Path(folder, "settings.toml").write_text('quality = "medium"')
        command = [DRILL, "--settings", f"{folder}/settings.toml", "play", "extinguisher"]
        guided = grab_window(command, "1280x720", 8, "g g e g g e r r g g g")
    guided.save(IMAGES / "drill-guided.jpg", quality=88)


def draw_weighting() -> None:
    figure, grid = plt.subplots(2, 2, figsize=(10, 5.6), sharex="col", layout="constrained")
    for column, (life, steps) in enumerate([(150, 100_000), (3000, 10_000)]):
        grid[0, column].set_title(f"Rings that live {life:,} steps")
        grid[1, column].set_xlabel("step")
        for alpha, label, colour in [(1, "weighting off", "#d95f02"), (0.2, "default", "#1b6ca8")]:
            changes = [f"duration={steps / 60}", f"rings[0].lifetime={life / 60}", f"alpha={alpha}"]
            text = subprocess.check_output([PROGRAMS / "example-stability", *changes], text=True)
            run = np.genfromtxt(io.StringIO(text), delimiter=",", names=True)
            for axes, name in zip(grid[:, column], ["longest", "top_speed"], strict=True):
                peaks = run[name][: steps // 50].reshape(100, -1).max(axis=1)
                axes.plot(np.linspace(steps / 100, steps, 100), peaks, color=colour, label=label)
                print(f"life {life}, {label}: {name} {peaks.max():.3g}")
    for axes in grid.flat:
        axes.set_ylim(0, 1.08 * axes.get_ylim()[1])
        axes.xaxis.set_major_formatter("{x:,.0f}")
        axes.grid(alpha=0.25)
        axes.spines[["top", "right"]].set_visible(False)
    grid[0, 0].set_ylabel("longest segment (m)")
    grid[1, 0].set_ylabel("fastest end (m/s)")
    grid[0, 1].legend(frameon=False)
    figure.savefig(IMAGES / "weighting.png", dpi=110)


if __name__ == "__main__":
    IMAGES.mkdir(exist_ok=True)
    draw_cover()
    draw_scenes()
    draw_fires()
    draw_grids()
    draw_window()
    draw_drill()
    draw_fire_drills()
    draw_weighting()
    for script in VALIDATIONS:
        path = ROOT / "examples" / "python" / f"{script}.py"
        subprocess.run([sys.executable, path, "--out", IMAGES], check=True)
