#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>
#include <utility>
#include <variant>

#include "vortica/grid/simulation.hpp"
#include "vortica/vortex/simulation.hpp"

namespace vortica::python {

/// How many forks lie behind this process. In each, only the thread that forked lived on.
inline std::atomic<int> generation = 0;

/// A simulation of either precision, at which threads take turns.
///
/// Nobody may wait for a turn while holding the GIL, or run Python during one: a signal handler
/// that saved the simulation would wait for itself.
template <template <class> class Kind>
class SharedOf {
 public:
  template <Real T>
  explicit SharedOf(Kind<T> simulation) : simulation_(std::move(simulation)) {}

  template <class Use>
  auto read(const Use& use) {
    const Turn turn(*this);
    return std::visit(use, std::as_const(simulation_));
  }

  template <class Use>
  auto change(const Use& use) {
    const Turn turn(*this);
    ++revision_;
    return std::visit(use, simulation_);
  }

  /// Rises with every change, so that a copy can be kept until the next.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }

  [[nodiscard]] bool is_double() const { return simulation_.index() == 1; }

 private:
  class Turn {
   public:
    explicit Turn(SharedOf& shared) : shared_(shared) {
      if (shared.users_ > 0 && shared.users_generation_ != generation) {
        throw RunError(
            "another thread was using this simulation when the process forked; pass it to the "
            "child as a pickle instead");
      }
      shared.users_generation_ = generation.load();
      ++shared.users_;
      // A waiting thread holds the gate, so a thread that steps in a loop cannot keep it out.
      const std::scoped_lock queue(shared.gate_);
      shared.mutex_.lock();
    }
    Turn(const Turn&) = delete;
    Turn& operator=(const Turn&) = delete;
    ~Turn() {
      shared_.mutex_.unlock();
      --shared_.users_;
    }

   private:
    SharedOf& shared_;
  };

  std::variant<Kind<float>, Kind<double>> simulation_;
  std::atomic<std::uint64_t> revision_ = 0;
  std::atomic<int> users_ = 0;  ///< The threads that have a turn or wait for one.
  std::atomic<int> users_generation_ = 0;
  std::mutex gate_;
  std::mutex mutex_;
};

using SharedSimulation = SharedOf<Simulation>;
using SharedGrid = SharedOf<GridSimulation>;

}  // namespace vortica::python
