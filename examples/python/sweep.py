"""Sweeps core radius and viscosity on Dask distributed, and writes a table of the jets.

With no --scheduler it starts a cluster on this machine. Every worker needs vortica installed.
"""

import argparse
import csv
import itertools
import sys

from distributed import Client

import vortica


def measure(scene: vortica.Scene) -> dict[str, float | None]:
    sim = vortica.Simulation(scene, threads=1)  # Dask gives each task one core.
    sim.run()
    smoke = sim.tracers.position
    return {
        "core_radius": scene.rings[0].core_radius,
        "viscosity": scene.viscosity,
        "mean_height": float(smoke[:, 2].mean()),
        "share_in_vortices": float((sim.q_criterion(smoke) > 0).mean()),
        "energy": vortica.energy(sim.segments, threads=1),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scheduler", help="such as tcp://10.0.0.5:8786")
    parser.add_argument("--cores", type=float, nargs="+", default=[0.06, 0.125, 0.25], help="m")
    parser.add_argument(
        "--viscosities", type=float, nargs="+", default=[0, 3e-3, 3e-2], help="m²/s"
    )
    options = parser.parse_args()

    jet = vortica.load_scene("jet", duration=4, diffusion="spread")
    scenes = [
        jet.replace(viscosity=viscosity).replace_rings(core_radius=core)
        for core, viscosity in itertools.product(options.cores, options.viscosities)
    ]
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with Client(options.scheduler) if options.scheduler else Client(**local) as client:
        rows = client.gather(client.map(measure, scenes))
    table = csv.DictWriter(sys.stdout, rows[0])
    table.writeheader()
    table.writerows(rows)


if __name__ == "__main__":
    main()
