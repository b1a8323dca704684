"""Draws docs/images. scripts/test sets up all it needs."""

import io
import re
import subprocess
import sys
import time
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageGrab

import vortica

ROOT = Path(__file__).parents[1]
PROGRAMS = ROOT / "build" / "bin"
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


def draw_window() -> None:
    screen = ["Xvfb", "-displayfd", "1", "-screen", "0", "1100x680x24", "-nolisten", "tcp"]
    words = "jet --size 1100x680 --quality high --colour q --skip 150 --steps 150"
    with subprocess.Popen(screen, stdout=subprocess.PIPE) as server:
        assert server.stdout
        display = f":{int(server.stdout.readline())}"
        command = [str(PROGRAMS / "vortica-view"), *words.split()]
        with subprocess.Popen(command, env={"DISPLAY": display}) as viewer:
            time.sleep(15)
            ImageGrab.grab(xdisplay=display).save(IMAGES / "window.png", optimize=True)
            viewer.terminate()
        server.terminate()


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
    draw_weighting()
    for script in VALIDATIONS:
        path = ROOT / "examples" / "python" / f"{script}.py"
        subprocess.run([sys.executable, path, "--out", IMAGES], check=True)
