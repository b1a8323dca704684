#include "vortica/core/threads.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include "vortica/core/range.hpp"

#ifndef _WIN32
#include <pthread.h>
#endif

namespace vortica {
namespace {

/// A fork copies oneTBB's locks, held or not, and none of its threads. So a child of a process that
/// has started them keeps away from oneTBB.
bool forked_from_threads = false;

void watch_for_forks() {
#ifndef _WIN32
  [[maybe_unused]] static const int once =
      pthread_atfork(nullptr, nullptr, [] { forked_from_threads = true; });
#endif
}

int allowed_threads() {
  if (forked_from_threads) return 1;
  return static_cast<int>(
      tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism));
}

}  // namespace

// oneTBB starts an arena on first use, so work too small to share never pays for it.
struct Threads::Arena : tbb::task_arena {
  explicit Arena(int threads) : tbb::task_arena(threads), count(threads) {}
  int count;
};

Threads::Threads(int limit) {
  require("threads", limit, {.low = 0, .high = 4096});
  const int allowed = allowed_threads();
  const auto release = [](Arena* arena) {
    if (!forked_from_threads || !arena->is_active()) delete arena;
  };
  arena_ = {new Arena(limit == 0 ? allowed : std::min(limit, allowed)), release};
}

int Threads::count() const { return forked_from_threads ? 1 : arena_->count; }

void Threads::for_each(std::size_t tasks, const std::function<void(std::size_t)>& task) const {
  if (tasks < 2 || count() == 1) {
    for (std::size_t i = 0; i < tasks; ++i) task(i);
    return;
  }
  watch_for_forks();
  arena_->execute([&] { tbb::parallel_for(std::size_t{0}, tasks, task); });
}

}  // namespace vortica
