"""The plume's step in PhiFlow, compiled by JAX."""

import warnings

from phi.jax import flow
from plume import Fields, Plume

LAPLACIAN = flow.fluid.masked_laplace

# At these sizes, the 32-bit indices with which it builds its matrix overflow.
_ravel = flow.math.NUMPY.ravel_multi_index
flow.math.NUMPY.ravel_multi_index = lambda at, *rest, **more: _ravel(at.astype(int), *rest, **more)


class PhiFlowPlume:
    def __init__(self, plume: Plume, matrix: bool) -> None:
        warnings.simplefilter("ignore")
        flow.fluid.masked_laplace = LAPLACIAN if matrix else LAPLACIAN.f
        self.names = names = "xz" if plume.axes == 2 else "xyz"
        axes = flow.spatial(*names)
        box = flow.Box(**dict.fromkeys(names, 1))
        outside = flow.ZERO_GRADIENT  # For the velocity, this makes the sides open.

        def centred(array: object) -> flow.Field:
            return flow.CenteredGrid(flow.tensor(array, axes), 0, box)

        parts = [flow.tensor(part, axes) for part in plume.start.velocity]
        stacked = flow.stack(dict(zip(names, parts, strict=True)), flow.dual("vector"))
        source = centred(plume.source)
        up = flow.vec(**{name: float(name == "z") for name in names})
        # Its relative tolerance starts from the first guess, so it is given an absolute one.
        allowed = plume.tolerance * plume.divergence_before

        @flow.jit_compile
        def step(
            velocity: flow.Field, density: flow.Field, heat: flow.Field, pressure: flow.Field
        ) -> tuple[flow.Field, ...]:
            density, heat, velocity = (
                flow.advect.mac_cormack(each, velocity, plume.dt)
                for each in (density, heat, velocity)
            )
            density = density * (1 - source) + plume.density * source
            heat = heat * (1 - source) + plume.temperature * source
            velocity += flow.resample(heat * up * (plume.lift * plume.dt), to=velocity)
            solve = flow.Solve("CG", 0, allowed, pressure, max_iterations=5000)
            velocity, pressure = flow.fluid.make_incompressible(velocity, solve=solve)
            return velocity, density, heat, pressure

        self.advance = step
        self.state = (
            flow.StaggeredGrid(stacked, outside, box),
            centred(plume.start.density),
            centred(plume.start.temperature),
            centred(0 * plume.source),
        )

    def step(self) -> None:
        self.state = self.advance(*self.state)
        self.state[0].vector["z"].values.native(tuple(self.names)).block_until_ready()

    def fields(self) -> Fields:
        velocity, density, heat, _ = self.state
        order = tuple(self.names)
        parts = [velocity.vector[name].values.numpy(order) for name in order]
        return Fields(parts, density.values.numpy(order), heat.values.numpy(order))
