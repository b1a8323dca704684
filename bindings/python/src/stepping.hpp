#pragma once

// What the bindings of both solvers' simulations have in common.

#include <sstream>

#include "gil.hpp"
#include "keywords.hpp"
#include "shared_simulation.hpp"
#include "vortica/io/checkpoint.hpp"

namespace vortica::python {

template <class Shared, class Use>
auto read(Shared& shared, const Use& use) {
  return without_gil([&] { return shared.read(use); });
}

template <class Shared, class Use>
auto change(Shared& shared, const Use& use) {
  return without_gil([&] { return shared.change(use); });
}

/// Steps until `count` are done or it is time to look for Ctrl-C, but never past `last_step`. Other
/// threads get their turns between steps. Returns how many it took, and the last report.
template <class Report, class Shared>
std::pair<std::int64_t, Report> step_awhile(Shared& shared, std::int64_t count,
                                            std::int64_t last_step) {
  std::int64_t done = 0;
  Report last;
  without_gil([&] {
    for (const Stopwatch watch; done < count && watch.elapsed() < seconds_between_looks; ++done) {
      shared.change([&](auto& simulation) {
        if (simulation.step_count() < last_step) last = simulation.step();
      });
    }
  });
  return {done, last};
}

/// `otherwise` says what to do with a checkpoint of the other solver.
template <template <class> class Kind, class Options>
auto resume(Checkpoint checkpoint, const Options& options, const std::string& otherwise) {
  using Result = std::unique_ptr<SharedOf<Kind>>;
  return std::visit(
      [&]<template <class> class AnyState, Real T>(AnyState<T>& state) -> Result {
        if constexpr (requires { Kind<T>::resume(std::move(state), options); }) {
          return std::make_unique<SharedOf<Kind>>(Kind<T>::resume(std::move(state), options));
        } else {
          throw InputError(otherwise);
        }
      },
      checkpoint.state);
}

template <class Shared>
void bind_stepping(py::class_<Shared>& type) {
  type.def("claim_steps", [](Shared& shared, const py::object& from) {
    const auto seconds = from_python<double>(from, "seconds");
    return change(shared, [&](auto& simulation) { return simulation.claim_steps(seconds); });
  });
  const auto reading = [&](const char* name, auto use) {
    type.def(name, [use](Shared& shared) { return read(shared, use); });
  };
  reading("time", [](const auto& simulation) { return simulation.time(); });
  reading("step_count", [](const auto& simulation) { return simulation.step_count(); });
  reading("threads", [](const auto& simulation) { return simulation.threads(); });
  type.def("scene", [](Shared& shared) {
    return to_python(read(shared, [](const auto& simulation) { return simulation.scene(); }));
  });
  type.def("revision", &Shared::revision);
  type.def("is_double", &Shared::is_double);

  const auto checkpoint_of = [](Shared& shared) {
    return shared.read([](const auto& simulation) { return Checkpoint{simulation.state()}; });
  };
  type.def("save", [=](Shared& shared, const std::filesystem::path& path) {
    without_gil([&] { write_checkpoint(path, checkpoint_of(shared)); });
  });
  type.def("to_bytes", [=](Shared& shared) {
    std::ostringstream stream;
    without_gil([&] { write_checkpoint(stream, checkpoint_of(shared)); });
    return py::bytes(std::move(stream).str());
  });
}

}  // namespace vortica::python
