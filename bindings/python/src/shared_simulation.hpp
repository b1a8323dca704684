#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>
#include <utility>
#include <variant>

#include "vortica/vortex/simulation.hpp"

namespace vortica::python {

/// A simulation of either precision, at which threads take turns.
///
/// Nobody may wait for a turn while holding the GIL, or run Python during one: a signal handler
/// that saved the simulation would wait for itself.
class SharedSimulation {
 public:
  template <Real T>
  explicit SharedSimulation(Simulation<T> simulation) : simulation_(std::move(simulation)) {}

  template <class Use>
  auto read(const Use& use) {
    const auto turn = take_turn();
    return std::visit(use, std::as_const(simulation_));
  }

  template <class Use>
  auto change(const Use& use) {
    const auto turn = take_turn();
    ++revision_;
    return std::visit(use, simulation_);
  }

  /// Rises with every change, so that a copy can be kept until the next.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }

  [[nodiscard]] bool is_double() const { return simulation_.index() == 1; }

 private:
  /// A waiting thread holds the gate, so a thread that steps in a loop cannot keep it out.
  std::unique_lock<std::mutex> take_turn() {
    const std::scoped_lock queue(gate_);
    return std::unique_lock(mutex_);
  }

  std::variant<Simulation<float>, Simulation<double>> simulation_;
  std::atomic<std::uint64_t> revision_ = 0;
  std::mutex gate_;
  std::mutex mutex_;
};

}  // namespace vortica::python
