#include "gil.hpp"
#include "keywords.hpp"
#include "shared_simulation.hpp"
#include "vortica/io/openvdb.hpp"
#include "vortica/io/paraview.hpp"

namespace vortica::python {
namespace {

using Path = std::filesystem::path;

/// Calls `write(snapshot, watcher)`, and leaves the simulation free meanwhile.
template <class Write>
void export_from(SharedSimulation& shared, const py::object& report, const Write& write) {
  using Either = std::variant<Snapshot<float>, Snapshot<double>>;
  watched(report, [&](const Watcher& watcher) {
    std::visit([&](const auto& snapshot) { write(snapshot, watcher); },
               shared.read([](const auto& simulation) -> Either { return simulation.snapshot(); }));
  });
}

/// Calls `write(snapshot)` likewise.
template <class Write>
void export_from(SharedGrid& shared, const Write& write) {
  using Either = std::variant<GridSnapshot<float>, GridSnapshot<double>>;
  without_gil([&] {
    std::visit(write, shared.read([](const auto& grid) -> Either { return grid.snapshot(); }));
  });
}

template <class Series>
void add_grid_frame(Series& series, SharedGrid& shared) {
  export_from(shared, [&](const auto& snapshot) { series.write(snapshot); });
}

using EitherRun = std::variant<SharedSimulation*, SharedGrid*>;

Moment moment_of(const EitherRun& run) {
  return without_gil([&] {
    return std::visit(
        [](auto* shared) {
          return shared->read([](const auto& simulation) { return simulation.moment(); });
        },
        run);
  });
}

void bind_paraview(py::module_& module) {
  module.def("write_vtp", [](const Path& path, SharedSimulation& shared, bool of_tracers) {
    export_from(shared, py::none(), [&](const auto& snapshot, const Watcher& /*watcher*/) {
      if (of_tracers) return write_vtp(path, snapshot.tracers, snapshot.time);
      write_vtp(path, snapshot.segments, snapshot.time);
    });
  });
  module.def("write_vti", [](const Path& path, SharedSimulation& shared, const py::object& keywords,
                             const py::object& report) {
    const auto grid = from_python<SampleGrid>(keywords);
    export_from(shared, report, [&](const auto& snapshot, const Watcher& watcher) {
      write_vti(path, snapshot, grid, watcher);
    });
  });
  module.def("write_grid_vti", [](const Path& path, SharedGrid& shared) {
    export_from(shared, [&](const auto& snapshot) { write_vti(path, snapshot); });
  });
  py::class_<ParaViewSeries>(module, "ParaViewSeries")
      .def(py::init<Path, bool>())
      .def_static("resume",
                  [](const Path& folder, const EitherRun& run) {
                    return ParaViewSeries::resume(folder, moment_of(run));
                  })
      .def("folder", &ParaViewSeries::folder)
      .def("frame_count", &ParaViewSeries::frame_count)
      .def("write_grid", add_grid_frame<ParaViewSeries>)
      .def("write", [](ParaViewSeries& series, SharedSimulation& shared, const py::object& keywords,
                       const py::object& report) {
        const auto grid = from_python<std::optional<SampleGrid>>(keywords);
        export_from(shared, report, [&](const auto& snapshot, const Watcher& watcher) {
          series.write(snapshot, grid, watcher);
        });
      });
}

#ifdef VORTICA_HAS_OPENVDB
void bind_openvdb(py::module_& module) {
  module.def("write_vdb", [](const Path& path, SharedSimulation& shared, const py::dict& keywords,
                             const py::object& report) {
    const auto options = from_python<VolumeOptions>(keywords);
    export_from(shared, report, [&](const auto& snapshot, const Watcher& watcher) {
      write_vdb(path, snapshot, options, watcher);
    });
  });
  module.def("write_grid_vdb", [](const Path& path, SharedGrid& shared) {
    export_from(shared, [&](const auto& snapshot) { write_vdb(path, snapshot); });
  });
  py::class_<VdbSequence>(module, "VdbSequence")
      .def(py::init([](const Path& folder, const py::dict& keywords, bool overwrite) {
        return VdbSequence(folder, from_python<VolumeOptions>(keywords), overwrite);
      }))
      .def_static("resume",
                  [](const Path& folder, const EitherRun& run, const py::dict& keywords) {
                    return VdbSequence::resume(folder, moment_of(run),
                                               from_python<VolumeOptions>(keywords));
                  })
      .def("options", [](const VdbSequence& sequence) { return to_python(sequence.options()); })
      .def("folder", &VdbSequence::folder)
      .def("frame_count", &VdbSequence::frame_count)
      .def("write_grid", add_grid_frame<VdbSequence>)
      .def("write", [](VdbSequence& sequence, SharedSimulation& shared, const py::object& report) {
        export_from(shared, report, [&](const auto& snapshot, const Watcher& watcher) {
          sequence.write(snapshot, watcher);
        });
      });
}
#else
void bind_openvdb(py::module_& /*module*/) {}
#endif

}  // namespace

void bind_exports(py::module_& module) {
  bind_paraview(module);
  bind_openvdb(module);
  module.attr("volume_defaults") = to_python(VolumeOptions());
}

}  // namespace vortica::python
