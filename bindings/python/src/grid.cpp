#include "arrays.hpp"
#include "stepping.hpp"
#include "vortica/grid/memory_need.hpp"

namespace vortica::python {
namespace {

GridOptions grid_options(const py::object& threads) {
  return {from_python<std::optional<int>>(threads, "threads").value_or(0)};
}

py::tuple to_tuple(const GridReport& report) {
  return py::make_tuple(report.iterations, report.residual(), report.divergence_before,
                        report.divergence_after, report.trapped, report.cells_per_step,
                        report.advection_time, report.solid_time, report.source_time,
                        report.force_time, report.projection_time);
}

/// A flat array of what `get(simulation)` returns.
template <class Get>
py::array fetch(SharedGrid& shared, const Get& get) {
  using Either = std::variant<decltype(get(std::declval<GridSimulation<float>>())),
                              decltype(get(std::declval<GridSimulation<double>>()))>;
  Either values = read(shared, [&](const auto& grid) { return Either(get(grid)); });
  return std::visit([](auto& each) { return to_array(std::move(each)); }, values);
}

/// Calls `set(simulation, values)`. The Python half has given the array the simulation's dtype.
template <class Set>
void store(SharedGrid& shared, const py::array& array, const Set& set) {
  const void* data = array.data();
  const auto bytes = static_cast<std::size_t>(array.nbytes());
  change(shared, [&]<Real T>(GridSimulation<T>& grid) {
    set(grid, std::span(static_cast<const T*>(data), bytes / sizeof(T)));
  });
}

void bind_grid_fields(py::class_<SharedGrid>& type) {
  type.def("field", [](SharedGrid& shared, const py::object& name) {
    const auto which = from_python<GridField>(name, "name");
    return fetch(shared, [&](const auto& grid) { return grid.field(which); });
  });
  type.def("velocity", [](SharedGrid& shared) {
    return fetch(shared, [](const auto& grid) { return grid.velocity(); });
  });
  type.def("face_velocity", [](SharedGrid& shared, int axis) {
    return fetch(shared, [&](const auto& grid) { return grid.face_velocity(axis); });
  });
  type.def("set_field", [](SharedGrid& shared, const py::object& name, const py::array& array) {
    const auto which = from_python<GridField>(name, "name");
    store(shared, array, [&](auto& grid, auto values) { grid.set_field(which, values); });
  });
  type.def("set_face_velocity", [](SharedGrid& shared, int axis, const py::array& array) {
    store(shared, array, [&](auto& grid, auto values) { grid.set_face_velocity(axis, values); });
  });
}

void bind_grid_changes(py::class_<SharedGrid>& type) {
  type.def("step_awhile", [](SharedGrid& shared, std::int64_t count, std::int64_t last_step) {
    const auto [done, last] = step_awhile<GridReport>(shared, count, last_step);
    return py::make_tuple(done, to_tuple(last));
  });
  type.def("project", [](SharedGrid& shared) {
    return to_tuple({change(shared, [](auto& grid) { return grid.project(); })});
  });
  type.def("add_source", [](SharedGrid& shared, const py::object& keywords) {
    const auto source = from_python<GridSource>(keywords);
    change(shared, [&](auto& grid) { grid.add_source(source); });
  });
  type.def("explode", [](SharedGrid& shared, const py::object& keywords) {
    const auto explosion = from_python<Explosion>(keywords);
    change(shared, [&](auto& grid) { grid.explode(explosion); });
  });
  type.def("move_solid", [](SharedGrid& shared, const py::object& number, const py::object& to) {
    const auto solid = from_python<std::size_t>(number, "solid");
    const auto position = from_python<Coordinates>(to, "position");
    change(shared, [&](auto& grid) { grid.move_solid(solid, position); });
  });
  type.def("solid_position", [](SharedGrid& shared, const py::object& number) {
    const auto solid = from_python<std::size_t>(number, "solid");
    return to_python(read(shared, [&](const auto& grid) { return grid.solid_position(solid); }));
  });
}

}  // namespace

void bind_grid(py::module_& module) {
  py::class_<SharedGrid> type(module, "GridSimulation");
  type.def(py::init([](const py::object& keywords, const py::object& threads, bool use_double) {
    const auto scene = from_python<GridScene>(keywords);
    const GridOptions options = grid_options(threads);
    return without_gil([&] {
      if (use_double) return std::make_unique<SharedGrid>(GridSimulation<double>(scene, options));
      return std::make_unique<SharedGrid>(GridSimulation<float>(scene, options));
    });
  }));
  static constexpr const char* not_ours = ": it is not of a grid; use Simulation.load";
  type.def_static("load", [](const std::filesystem::path& path, const py::object& threads) {
    const GridOptions options = grid_options(threads);
    return without_gil([&] {
      return resume<GridSimulation>(read_checkpoint(path), options, path.string() + not_ours);
    });
  });
  type.def_static("from_bytes", [](std::string_view bytes, const py::object& threads) {
    const GridOptions options = grid_options(threads);
    return without_gil([&] {
      return resume<GridSimulation>(parse_checkpoint(bytes, "pickle"), options, not_ours);
    });
  });
  bind_stepping(type);
  bind_grid_fields(type);
  bind_grid_changes(type);
  module.def("memory_needed", [](const py::object& keywords, bool use_double) {
    const auto scene = from_python<GridScene>(keywords);
    return use_double ? memory_needed<double>(scene) : memory_needed<float>(scene);
  });
}

}  // namespace vortica::python
