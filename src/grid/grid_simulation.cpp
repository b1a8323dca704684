#include "vortica/grid/simulation.hpp"

#include "vortica/core/fingerprint.hpp"
#include "vortica/grid/memory_need.hpp"
#include "vortica/grid/solver.hpp"

namespace vortica {
namespace {

using grid::Cell;
using grid::Index;

template <Real T>
GridState<T> first_state(const GridScene& scene) {
  validate(scene);
  GridState<T> state{scene, fingerprint(scene) + sizeof(T)};
  state.sources = scene.sources;
  for (const Explosion& explosion : scene.explosions)
    state.sources.push_back(explosion.as_source(scene.dimensions(), scene.width));
  return state;
}

/// Does work after whose failure there is no going on.
template <Real T, class Work>
auto risk(grid::Solver<T>& solver, const Work& work) {
  if (solver.failure) throw RunError(*solver.failure);
  try {
    return work();
  } catch (const std::exception& error) {
    solver.failure = "step " + std::to_string(solver.moment.step + 1) + ": " + error.what();
    throw RunError(*solver.failure);
  }
}

/// `value(index)` at each centre.
template <Real T, class Value>
auto at_centres(const grid::Solver<T>& solver, const Value& value) {
  const grid::Lattice& lattice = solver.fields.lattice;
  std::vector<decltype(value(Index()))> values(lattice.count());
  grid::for_rows(solver.threads, lattice, lattice.cells, [&](const Cell& first, Index row) {
    const Index length = lattice.cells[0];
    auto* to = &values[(Index{first[2]} * lattice.cells[1] + first[1]) * length];
    for (Index x = 0; x < length; ++x) to[x] = value(row + x);
  });
  return values;
}

void require_solid(const GridScene& scene, std::size_t solid) {
  if (solid < scene.solids.size()) return;
  throw SettingError("solid", "is " + std::to_string(solid) + ", but the scene has " +
                                  std::to_string(scene.solids.size()) + ", numbered from 0");
}

void require_axis(const GridScene& scene, int axis) {
  require("axis", axis, {0, scene.dimensions() - 1.0});
}

}  // namespace

template <Real T>
GridSimulation<T>::GridSimulation(const GridScene& scene, const GridOptions& options)
    : GridSimulation(options, first_state<T>(scene)) {}

template <Real T>
GridSimulation<T>::GridSimulation(const GridOptions& options, const GridState<T>& state) {
  grid::require_memory<T>(state.scene);
  try {
    solver_ = std::make_unique<grid::Solver<T>>(state, options.threads);
  } catch (const std::bad_alloc&) {
    grid::refuse_size<T>(state.scene, "the system would not give that much");
  }
}

template <Real T>
GridSimulation<T>::GridSimulation(GridSimulation&& other) noexcept = default;
template <Real T>
GridSimulation<T>& GridSimulation<T>::operator=(GridSimulation&& other) noexcept = default;
template <Real T>
GridSimulation<T>::~GridSimulation() = default;

template <Real T>
GridSimulation<T> GridSimulation<T>::resume(const GridState<T>& state, const GridOptions& options) {
  validate(state);
  return {options, state};
}

template <Real T>
GridReport GridSimulation<T>::step(std::int64_t count) {
  if (count < 0) refuse("count", static_cast<double>(count), not_negative);
  GridReport report;
  for (std::int64_t i = 0; i < count; ++i) report = risk(*solver_, [&] { return solver_->step(); });
  return report;
}

template <Real T>
std::int64_t GridSimulation<T>::advance(double seconds) {
  const std::int64_t count = claim_steps(seconds);
  step(count);
  return count;
}

template <Real T>
std::int64_t GridSimulation<T>::claim_steps(double seconds) {
  return whole_steps(seconds, scene().dt, solver_->carried_steps);
}

template <Real T>
ProjectionReport GridSimulation<T>::project() {
  return risk(*solver_, [&] { return solver_->project(); });
}

template <Real T>
void GridSimulation<T>::add_source(GridSource source) {
  require("start", source.start, not_negative);
  source.start += time();
  validate(source, scene());
  solver_->springs.emplace_back(std::move(source), scene());
}

template <Real T>
void GridSimulation<T>::explode(const Explosion& explosion) {
  validate(explosion, scene());
  add_source(explosion.as_source(scene().dimensions(), scene().width));
}

template <Real T>
void GridSimulation<T>::move_solid(std::size_t solid, const Coordinates& position) {
  require_solid(scene(), solid);
  grid::require_values<double>("position", position, scene().dimensions(), any_value);
  solver_->solids.send(solid, position);
}

template <Real T>
Coordinates GridSimulation<T>::solid_position(std::size_t solid) const {
  require_solid(scene(), solid);
  return solver_->solids.position(solid);
}

template <Real T>
std::optional<std::size_t> GridSimulation<T>::solid_at(const Coordinates& position) const {
  grid::require_values<double>("position", position, scene().dimensions(), any_value);
  return solver_->solids.at(position);
}

template <Real T>
std::vector<T> GridSimulation<T>::field(GridField which) const {
  const grid::Air<T>& fields = solver_->fields;
  const std::uint8_t* matter = solver_->obstacles.matter.data();
  const auto in_air = [&](double unit, const auto& value) {
    const auto factor = static_cast<T>(unit);
    return at_centres(*solver_,
                      [&](Index at) { return matter[at] == grid::air ? factor * value(at) : 0; });
  };
  switch (which) {
    case GridField::pressure:
      return in_air(scene().cell_size() / scene().dt, [&](Index at) { return fields.impulse[at]; });
    case GridField::divergence:
      return in_air(1 / scene().cell_size(), [&](Index at) {
        T total = 0;
        for (int axis = 0; axis < fields.lattice.dimensions; ++axis)
          total +=
              fields.velocity[axis][at + fields.lattice.stride[axis]] - fields.velocity[axis][at];
        return total;
      });
    case GridField::solid:
      return at_centres(*solver_,
                        [&](Index at) { return static_cast<T>(matter[at] != grid::air); });
    default: return fields.lattice.pack(fields.scalars.at(static_cast<std::size_t>(which)));
  }
}

template <Real T>
void GridSimulation<T>::set_field(GridField which, std::span<const T> values) {
  const std::string key(name_of(which));
  if (which > GridField::fuel) throw SettingError(key, "follows from the rest, and cannot be set");
  const auto i = static_cast<int>(which);
  grid::require_values(key, values, static_cast<double>(solver_->fields.lattice.count()),
                       std::array{not_negative, temperature_range, fuel_range}[i]);
  solver_->set_scalar(i, values);
}

template <Real T>
std::vector<T> GridSimulation<T>::face_velocity(int axis) const {
  require_axis(scene(), axis);
  return solver_->fields.lattice.pack(solver_->fields.velocity[axis], axis);
}

template <Real T>
void GridSimulation<T>::set_face_velocity(int axis, std::span<const T> values) {
  require_axis(scene(), axis);
  const grid::Lattice& lattice = solver_->fields.lattice;
  grid::require_values("velocity", values, static_cast<double>(lattice.count(axis)), any_value);
  lattice.unpack(values, solver_->fields.velocity[axis], axis);
}

template <Real T>
std::vector<Vector3<T>> GridSimulation<T>::velocity() const {
  const grid::Lattice& lattice = solver_->fields.lattice;
  const std::array<const T*, 3> faces = solver_->fields.velocities();
  const int up = lattice.dimensions - 1;
  return at_centres(*solver_, [&](Index at) {
    const auto mean = [&](int axis) {
      return (faces[axis][at] + faces[axis][at + lattice.stride[axis]]) / 2;
    };
    return Vector3<T>(mean(0), up == 2 ? mean(1) : 0, mean(up));
  });
}

template <Real T>
GridSnapshot<T> GridSimulation<T>::snapshot() const {
  const std::vector<int>& cells = scene().cells;
  const std::uint8_t* matter = solver_->obstacles.matter.data();
  return {time(),
          moment(),
          {cells[0], cells.size() == 3 ? cells[1] : 1, cells.back()},
          scene().cell_size(),
          field(GridField::density),
          field(GridField::temperature),
          field(GridField::fuel),
          field(GridField::pressure),
          velocity(),
          at_centres(*solver_,
                     [&](Index at) { return static_cast<std::uint8_t>(matter[at] != grid::air); })};
}

template <Real T>
GridState<T> GridSimulation<T>::state() const {
  const grid::Solver<T>& solver = *solver_;
  if (solver.failure) throw RunError("there is no state to go on from after " + *solver.failure);
  GridState<T> state{scene(), moment().run, step_count(), solver.carried_steps};
  for (const grid::Spring& spring : solver.springs) state.sources.push_back(spring.source());
  state.solids = solver.solids.places();
  for (int i = 0; i < 3; ++i) state.scalars[i] = field(static_cast<GridField>(i));
  for (int axis = 0; axis < scene().dimensions(); ++axis)
    state.velocity[axis] = face_velocity(axis);
  state.impulse = solver.fields.lattice.pack(solver.fields.impulse);
  return state;
}

template <Real T>
bool GridSimulation<T>::can_step() const {
  return !solver_->failure;
}

template <Real T>
const GridScene& GridSimulation<T>::scene() const {
  return solver_->scene;
}

template <Real T>
Moment GridSimulation<T>::moment() const {
  return solver_->moment;
}

template <Real T>
int GridSimulation<T>::threads() const {
  return solver_->threads.count();
}

template class GridSimulation<float>;
template class GridSimulation<double>;

}  // namespace vortica
