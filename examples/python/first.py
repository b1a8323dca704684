import vortica

sim = vortica.Simulation(vortica.load_scene("jet", wind=(0.5, 0, 0)))
sim.step(120)
in_vortices = sim.q_criterion(sim.tracers.position) > 0
print(f"{in_vortices.sum()} of {len(sim.tracers)} tracers are in vortices")
