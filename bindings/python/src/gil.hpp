#pragma once

#include "module.hpp"
#include "vortica/core/progress.hpp"
#include "vortica/core/stopwatch.hpp"

namespace vortica::python {

/// How long a call works before it looks for Ctrl-C. Each look may wait 5 ms for another thread.
inline constexpr double seconds_between_looks = 0.1;

template <class Work>
auto without_gil(const Work& work) {
  const py::gil_scoped_release release;
  return work();
}

/// Calls `work(watcher)` without the GIL. The watcher runs Python's signal handlers, and passes the
/// share that is done to `report` unless that is None.
template <class Work>
auto watched(const py::object& report, const Work& work) {
  Stopwatch since_look;
  const Watcher watcher = [&](double share) {
    if (since_look.elapsed() < seconds_between_looks) return;
    const py::gil_scoped_acquire acquire;
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
    if (!report.is_none()) report(share);
    since_look.lap();
  };
  return without_gil([&] { return work(watcher); });
}

}  // namespace vortica::python
