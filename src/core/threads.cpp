#include "vortica/core/threads.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include "vortica/core/range.hpp"

namespace vortica {

// oneTBB starts an arena on first use, so work too small to share never pays for it.
struct Threads::Arena : tbb::task_arena {
  explicit Arena(int threads) : tbb::task_arena(threads), count(threads) {}
  int count;
};

Threads::Threads(int limit) {
  require("threads", limit, {.low = 0, .high = 4096});
  const auto allowed = static_cast<int>(
      tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism));
  arena_ = std::make_shared<Arena>(limit == 0 ? allowed : std::min(limit, allowed));
}

int Threads::count() const { return arena_->count; }

void Threads::for_each(std::size_t tasks, const std::function<void(std::size_t)>& task) const {
  if (tasks < 2 || count() == 1) {
    for (std::size_t i = 0; i < tasks; ++i) task(i);
    return;
  }
  arena_->execute([&] { tbb::parallel_for(std::size_t{0}, tasks, task); });
}

}  // namespace vortica
