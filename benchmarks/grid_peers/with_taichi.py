"""The plume's step in Taichi, around the multigrid solver that ships in its examples."""

import math

import numpy as np
import taichi as ti
from plume import Fields, Plume
from taichi.examples.algorithm.mgpcg_advanced import MGPCG

# Taichi compiles annotations as its own types, so its functions carry only those.
Static = ti.template()


@ti.data_oriented
class TunedMultigrid(MGPCG):
    """The shipped solver with two changes in its favour: its fields are dense, not sparse, and a
    coarse solution is added to the finer one, where the original overwrites it."""

    def __init__(self, axes: int, cells: int, levels: int) -> None:
        self.dim, self.N, self.n_mg_levels = axes, cells, levels
        self.N_ext, self.real, self.use_multigrid = 0, ti.f32, True
        shapes = [(cells >> level,) * axes for level in range(levels)]
        self.r, self.z = ([ti.field(ti.f32, shape) for shape in shapes] for _ in range(2))
        self.x, self.p, self.Ap = (ti.field(ti.f32, shapes[0]) for _ in range(3))
        self.alpha, self.beta, self.sum = (ti.field(ti.f32, ()) for _ in range(3))

    @ti.func
    def neighbor_sum(self, values: Static, at):
        total = 0.0
        for axis in ti.static(range(self.dim)):
            step = ti.Vector.unit(self.dim, axis, ti.i32)
            if at[axis] > 0:
                total += values[at - step]
            if at[axis] + 1 < values.shape[axis]:
                total += values[at + step]
        return total

    @ti.kernel
    def prolongate(self, level: Static):
        for at in ti.grouped(self.z[level]):
            self.z[level][at] += self.z[level + 1][at // 2]


@ti.data_oriented
class TaichiPlume:
    def __init__(self, plume: Plume, levels: int, sweeps: int, tuned: bool) -> None:
        ti.init(arch=ti.cpu, cpu_max_num_threads=plume.threads, log_level=ti.ERROR)
        self.axes, self.tolerance = plume.axes, plume.tolerance
        self.travel, self.lift = plume.dt * plume.cells, plume.dt * plume.lift
        self.held = (plume.density, plume.temperature)
        self.solver = (TunedMultigrid if tuned else MGPCG)(plume.axes, plume.cells, levels)
        self.solver.pre_and_post_smoothing, self.solver.bottom_smoothing = sweeps, 10

        def field(array: np.ndarray) -> ti.Field:
            made = ti.field(ti.f32, array.shape)
            made.from_numpy(np.ascontiguousarray(array, np.float32))
            return made

        start = [*plume.start.velocity, plume.start.density, plume.start.temperature]
        self.now, self.guess, self.next = ([field(each) for each in start] for _ in range(3))
        self.source = field(plume.source)
        self.pressure, self.change, self.divergence = (field(0 * plume.source) for _ in range(3))

    @ti.func
    def sample(self, values: Static, place):
        """The interpolated value, and the least and the greatest of those around."""
        last = ti.Vector(values.shape) - 1
        inside = ti.max(ti.min(place, last), 0)
        low = ti.min(ti.cast(inside, ti.i32), last - 1)
        share = inside - low
        total, least, most = 0.0, math.inf, -math.inf
        for corner in ti.static(ti.grouped(ti.ndrange(*[2] * self.axes))):
            value, weight = values[low + corner], 1.0
            for axis in ti.static(range(self.axes)):
                weight *= share[axis] if ti.static(corner[axis]) else 1 - share[axis]
            total, least, most = total + weight * value, ti.min(least, value), ti.max(most, value)
        return total, least, most

    @ti.func
    def path(self, at, which: Static):
        cells = ti.Vector.zero(ti.f32, self.axes)
        for axis in ti.static(range(self.axes)):
            u = ti.static(self.now[axis])
            ahead = ti.Vector.unit(self.axes, axis, ti.i32)
            if ti.static(which == axis):
                cells[axis] = u[at]
            elif ti.static(which >= self.axes):
                cells[axis] = (u[at] + u[at + ahead]) / 2
            else:
                low, high = at, at
                low[which] = ti.max(at[which] - 1, 0)
                high[which] = ti.min(at[which], self.source.shape[which] - 1)
                cells[axis] = (u[low] + u[low + ahead] + u[high] + u[high + ahead]) / 4
        return self.travel * cells

    @ti.kernel
    def advect(self):
        for i in ti.static(range(self.axes + 2)):
            for at in ti.grouped(self.now[i]):
                self.guess[i][at] = self.sample(self.now[i], at - self.path(at, i))[0]
            for at in ti.grouped(self.now[i]):
                path = self.path(at, i)
                _, least, most = self.sample(self.now[i], at - path)
                lost = self.now[i][at] - self.sample(self.guess[i], at + path)[0]
                self.next[i][at] = ti.max(ti.min(self.guess[i][at] + lost / 2, most), least)
        for at in ti.grouped(self.source):
            for i in ti.static(range(2)):
                value = self.next[self.axes + i][at]
                self.now[self.axes + i][at] = self.held[i] if self.source[at] > 0 else value
        for axis in ti.static(range(self.axes)):
            for at in ti.grouped(self.now[axis]):
                u = self.next[axis][at]
                if ti.static(axis == self.axes - 1):
                    low, high = self.beside(self.now[self.axes + 1], at, axis)
                    u += self.lift * (low + high) / 2
                self.now[axis][at] = u

    @ti.func
    def beside(self, values: Static, face, axis: Static):
        low, high = 0.0, 0.0
        if face[axis] > 0:
            low = values[face - ti.Vector.unit(self.axes, axis, ti.i32)]
        if face[axis] < values.shape[axis]:
            high = values[face]
        return low, high

    @ti.kernel
    def diverge(self) -> ti.f32:
        squares = 0.0
        for at in ti.grouped(self.divergence):
            total = 0.0
            for axis in ti.static(range(self.axes)):
                total += (
                    self.now[axis][at + ti.Vector.unit(self.axes, axis, ti.i32)]
                    - self.now[axis][at]
                )
            self.divergence[at] = total
            squares += total * total
        return squares

    @ti.kernel
    def deflect(self, pressure: Static, fresh: Static):
        for axis in ti.static(range(self.axes)):
            for at in ti.grouped(self.now[axis]):
                low, high = self.beside(pressure, at, axis)
                self.now[axis][at] -= high - low
        if ti.static(fresh):
            for at in ti.grouped(pressure):
                self.pressure[at] += pressure[at]

    def step(self) -> None:
        self.advect()
        before = self.diverge()
        self.deflect(self.pressure, False)  # The solver has no warm start of its own.
        self.diverge()
        self.solver.init(self.divergence, -1)
        self.solver.solve(max_iters=200, eps=1e-30, abs_tol=self.tolerance**2 * before)
        self.solver.get_result(self.change)
        self.deflect(self.change, True)
        ti.sync()

    def fields(self) -> Fields:
        *velocity, density, temperature = (each.to_numpy() for each in self.now)
        return Fields(velocity, density, temperature)
