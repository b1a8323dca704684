#pragma once

#include <chrono>
#include <memory>
#include <thread>

#include "module.hpp"
#include "vortica/core/progress.hpp"
#include "vortica/core/stopwatch.hpp"

namespace vortica::python {

/// How long a call works before it looks for Ctrl-C. Each look may wait 5 ms for another thread.
inline constexpr double seconds_between_looks = 0.1;

/// Like `py::gil_scoped_release`, which aborts the process if Python exits under a daemon thread.
class ReleasedGil {
 public:
  ReleasedGil() = default;
  ReleasedGil(const ReleasedGil&) = delete;
  ReleasedGil& operator=(const ReleasedGil&) = delete;
  ~ReleasedGil() { take(); }

  template <class Work>
  void with_gil(const Work& work) const {
    take();
    const auto release = [](PyThreadState* /*state*/) { PyEval_SaveThread(); };
    const std::unique_ptr<PyThreadState, decltype(release)> afterwards(state_, release);
    work();
  }

 private:
  void take() const {
    try {
      PyEval_RestoreThread(state_);
    } catch (...) {  // Python is exiting, and ends this thread by unwinding it. Wait for the exit.
      for (;;) std::this_thread::sleep_for(std::chrono::hours(1));
    }
  }

  PyThreadState* state_ = PyEval_SaveThread();
};

template <class Work>
auto without_gil(const Work& work) {
  const ReleasedGil released;
  return work();
}

/// Calls `work(watcher)` without the GIL. The watcher runs Python's signal handlers, and passes the
/// share that is done to `report` unless that is None.
template <class Work>
auto watched(const py::object& report, const Work& work) {
  const ReleasedGil released;
  Stopwatch since_look;
  return work([&](double share) {
    if (since_look.elapsed() < seconds_between_looks) return;
    released.with_gil([&] {
      if (PyErr_CheckSignals() != 0) throw py::error_already_set();
      if (!report.is_none()) report(share);
    });
    since_look.lap();
  });
}

}  // namespace vortica::python
