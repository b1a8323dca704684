#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <memory>

namespace vortica {

/// A share of the process's oneTBB threads. Copies use the same share.
///
/// Callers cut their work by its size alone, never by `count()`, so that results have the same bits
/// on any number of threads. A process forked after the threads have started works on one.
class Threads {
 public:
  /// At most `limit` threads; 0 takes all that the host allows (see `tbb::global_control`).
  explicit Threads(int limit = 0);

  [[nodiscard]] int count() const;

  /// Calls `task(0)` to `task(tasks - 1)` in any order, and waits for them.
  void for_each(std::size_t tasks, const std::function<void(std::size_t)>& task) const;

  /// Calls `task(begin, end)` on pieces of [0, size) that are at most `piece` long.
  template <class Task>
  void for_pieces(std::size_t size, std::size_t piece, const Task& task) const {
    for_each((size + piece - 1) / piece,
             [&](std::size_t i) { task(i * piece, std::min(size, (i + 1) * piece)); });
  }

 private:
  struct Arena;
  std::shared_ptr<Arena> arena_;
};

}  // namespace vortica
