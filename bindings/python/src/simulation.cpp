#include <algorithm>
#include <functional>

#include "arrays.hpp"
#include "shared_field.hpp"
#include "stepping.hpp"

namespace vortica::python {
namespace {

using Shared = SharedSimulation;
using Lifetime = std::optional<double>;

SimulationOptions options_with(const py::object& threads, const py::object& backend) {
  return {from_python<std::optional<int>>(threads, "threads").value_or(0),
          from_python<BackendChoice>(backend, "backend")};
}

std::unique_ptr<Shared> create(const py::object& keywords, const py::object& threads,
                               const py::object& backend, bool use_double) {
  const auto scene = from_python<Scene>(keywords);
  const SimulationOptions options = options_with(threads, backend);
  return without_gil([&] {
    return use_double ? std::make_unique<Shared>(Simulation<double>(scene, options))
                      : std::make_unique<Shared>(Simulation<float>(scene, options));
  });
}

py::tuple take_steps(Shared& shared, std::int64_t count, std::int64_t last_step) {
  const auto [done, last] = step_awhile<StepReport>(shared, count, last_step);
  return py::make_tuple(
      done, py::make_tuple(last.segments, last.tracers, last.substeps, last.emission_time,
                           last.tracer_time, last.segment_time, last.diffusion_time,
                           last.deletion_time, last.solid_time, last.remeshing.split,
                           last.remeshing.merged, last.remeshing.deleted));
}

/// Copies of channels, taken without the GIL and turned into arrays with it.
class Copies {
 public:
  template <class Table>
  void take(const Table& table, const std::vector<std::string>& names) {
    Table::for_each_channel(table, [&]<class Value>(const char* name,
                                                    const std::vector<Value>& values) {
      if constexpr (!std::same_as<Value, EndVelocities>) {
        if (std::ranges::find(names, name) == names.end()) return;
        arrays_.emplace_back(name, [copy = values]() mutable { return to_array(std::move(copy)); });
      }
    });
  }

  py::dict release() {
    py::dict arrays;
    for (auto& [name, make] : arrays_) arrays[name] = make();
    return arrays;
  }

 private:
  std::vector<std::pair<const char*, std::function<py::array()>>> arrays_;
};

/// The segments with those that stand for the solids, and the options to sum them by.
template <Real T>
std::pair<Segments, FieldOptions> flow_of(const Simulation<T>& simulation) {
  FieldOptions options = simulation.flow();
  const Walls walls = std::exchange(options.walls, {});
  return {walls.sources(simulation.segments(), options.wind, Threads(options.threads)), options};
}

/// The named channels of both tables, with the revision, time and flow that they share. If both are
/// named and there are solids, it adds the segments of `flow_of`.
py::tuple copy_elements(Shared& shared, const std::vector<std::string>& of_segments,
                        const std::vector<std::string>& of_tracers) {
  Copies segments;
  Copies tracers;
  std::optional<Segments> sources;
  const auto [revision, time, flow] = read(shared, [&](const auto& simulation) {
    if (!of_segments.empty()) segments.take(simulation.segments(), of_segments);
    if (!of_tracers.empty()) tracers.take(simulation.tracers(), of_tracers);
    if (!of_segments.empty() && !of_tracers.empty() && !simulation.scene().solids.empty())
      sources = flow_of(simulation).first;
    return std::tuple(shared.revision(), simulation.time(), simulation.flow());
  });
  return py::make_tuple(revision, time, segments.release(), tracers.release(), to_python(flow),
                        sources ? py::object(to_arrays(std::move(*sources))) : py::none());
}

template <Real T>
void add_tracers(Shared& shared, const Array<T>& array, const py::object& kind,
                 const py::object& lifetime) {
  const auto points = as_points(array);
  const auto name = from_python<std::string>(kind, "kind");
  const auto seconds = from_python<Lifetime>(lifetime, "lifetime");
  change(shared, [&]<Real Own>(Simulation<Own>& simulation) {
    require_each("points", points, any_value);  // Before narrowing could make them infinite.
    std::vector<Vector3<Own>> own(points.size());
    std::ranges::transform(points, own.begin(),
                           [](const Vector3<T>& point) { return point.template cast<Own>(); });
    simulation.add_tracers(own, name, seconds);
  });
}

template <class Emitter>
std::uint64_t add_emitter(Shared& shared, const py::object& keywords) {
  const auto emitter = from_python<Emitter>(keywords);
  return static_cast<std::uint64_t>(
      change(shared, [&](auto& simulation) { return simulation.add_emitter(emitter); }));
}

EmitterId emitter_id(const py::object& from) {
  return EmitterId{from_python<std::uint64_t>(from, "emitter")};
}

void bind_changes(py::class_<Shared>& type) {
  type.def("step_awhile", take_steps);
  type.def("add_segments", [](Shared& shared, const py::object& from, const py::object& lifetime,
                              const Array<double>& each) {
    const std::span buoyancy(each.data(), static_cast<std::size_t>(each.size()));
    const Segments segments = to_segments(from);
    const auto seconds = from_python<Lifetime>(lifetime, "lifetime");
    change(shared, [&](auto& simulation) { simulation.add_segments(segments, seconds, buoyancy); });
  });
  type.def("add_tracers", add_tracers<double>);
  type.def("add_tracers", add_tracers<float>);
  type.def("add_ring_emitter", add_emitter<RingEmitter>);
  type.def("add_tracer_emitter", add_emitter<TracerEmitter>);
  type.def("add_fire", add_emitter<Fire>);
  type.def("set_power", [](Shared& shared, const py::object& fire, const py::object& to) {
    const EmitterId id = emitter_id(fire);
    const auto power = from_python<double>(to, "power");
    change(shared, [&](auto& simulation) { simulation.set_power(id, power); });
  });
  type.def("switch_solid", [](Shared& shared, const py::object& solid, const py::object& to) {
    const auto name = from_python<std::string>(solid, "name");
    const auto on = from_python<bool>(to, "on");
    change(shared, [&](auto& simulation) { simulation.switch_solid(name, on); });
  });
  type.def("move_emitter", [](Shared& shared, const py::object& emitter, const py::object& to,
                              const py::object& facing) {
    const EmitterId id = emitter_id(emitter);
    const auto position = from_python<Vector3d>(to, "position");
    const auto direction = from_python<std::optional<Vector3d>>(facing, "direction");
    change(shared, [&](auto& simulation) { simulation.move_emitter(id, position, direction); });
  });
  type.def("throttle_emitter", [](Shared& shared, const py::object& emitter, const py::object& to) {
    const EmitterId id = emitter_id(emitter);
    const auto share = from_python<double>(to, "share");
    change(shared, [&](auto& simulation) { simulation.throttle_emitter(id, share); });
  });
  type.def("remove_emitter", [](Shared& shared, const py::object& emitter) {
    const EmitterId id = emitter_id(emitter);
    change(shared, [&](auto& simulation) { simulation.remove_emitter(id); });
  });
  type.def("set_wind", [](Shared& shared, const py::object& from) {
    const auto wind = from_python<Vector3d>(from, "wind");
    change(shared, [&](auto& simulation) { simulation.set_wind(wind); });
  });
}

void bind_readings(py::class_<Shared>& type) {
  const auto reading = [&](const char* name, auto use) {
    type.def(name, [use](Shared& shared) { return read(shared, use); });
  };
  reading("backend", [](const auto& simulation) { return simulation.backend(); });
  reading("backend_detail", [](const auto& simulation) { return simulation.backend_detail(); });
  reading("counts", [](const auto& simulation) {
    return std::pair(simulation.segment_count(), simulation.tracer_count());
  });
  reading("field", [](const auto& simulation) {
    return std::make_from_tuple<SharedField>(flow_of(simulation));
  });
  reading("emitters", [](const auto& simulation) {
    std::vector<std::uint64_t> ids;
    for (const EmitterId id : simulation.emitters()) ids.push_back(static_cast<std::uint64_t>(id));
    return ids;
  });
  type.def("power", [](Shared& shared, const py::object& fire) {
    const EmitterId id = emitter_id(fire);
    return read(shared, [&](const auto& simulation) { return simulation.power(id); });
  });
  type.def("copy_elements", copy_elements);
}

void bind_checkpoints(py::class_<Shared>& type) {
  static constexpr const char* of_grid = ": it is of a grid; use GridSimulation.load";
  type.def_static("load", [](const std::filesystem::path& path, const py::object& threads,
                             const py::object& backend) {
    const SimulationOptions options = options_with(threads, backend);
    return without_gil([&] {
      return resume<Simulation>(read_checkpoint(path), options, path.string() + of_grid);
    });
  });
  type.def_static("from_bytes", [](std::string_view bytes, const py::object& threads,
                                   const py::object& backend) {
    const SimulationOptions options = options_with(threads, backend);
    return without_gil(
        [&] { return resume<Simulation>(parse_checkpoint(bytes, "pickle"), options, of_grid); });
  });
}

}  // namespace

void bind_simulation(py::module_& module) {
  py::class_<Shared> type(module, "Simulation");
  type.def(py::init(&create));
  module.def("note_fork", [] { ++generation; });
  bind_stepping(type);
  bind_changes(type);
  bind_readings(type);
  bind_checkpoints(type);
}

}  // namespace vortica::python
