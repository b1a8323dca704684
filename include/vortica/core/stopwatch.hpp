#pragma once

#include <chrono>
#include <utility>

namespace vortica {

class Stopwatch {
 public:
  /// Seconds since the last lap, or since construction.
  double lap() {
    const auto now = Clock::now();
    return std::chrono::duration<double>(now - std::exchange(start_, now)).count();
  }

  /// The same, without starting a new lap.
  [[nodiscard]] double elapsed() const { return Stopwatch(*this).lap(); }

 private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point start_ = Clock::now();
};

}  // namespace vortica
