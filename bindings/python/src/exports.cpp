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

Moment moment_of(SharedSimulation& shared) {
  return without_gil(
      [&] { return shared.read([](const auto& simulation) { return simulation.moment(); }); });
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
  py::class_<ParaViewSeries>(module, "ParaViewSeries")
      .def(py::init<Path, bool>())
      .def_static("resume",
                  [](const Path& folder, SharedSimulation& shared) {
                    return ParaViewSeries::resume(folder, moment_of(shared));
                  })
      .def("folder", &ParaViewSeries::folder)
      .def("frame_count", &ParaViewSeries::frame_count)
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
  py::class_<VdbSequence>(module, "VdbSequence")
      .def(py::init([](const Path& folder, const py::dict& keywords, bool overwrite) {
        return VdbSequence(folder, from_python<VolumeOptions>(keywords), overwrite);
      }))
      .def_static("resume",
                  [](const Path& folder, SharedSimulation& shared, const py::dict& keywords) {
                    return VdbSequence::resume(folder, moment_of(shared),
                                               from_python<VolumeOptions>(keywords));
                  })
      .def("options", [](const VdbSequence& sequence) { return to_python(sequence.options()); })
      .def("folder", &VdbSequence::folder)
      .def("frame_count", &VdbSequence::frame_count)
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
