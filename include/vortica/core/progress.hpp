#pragma once

#include <atomic>
#include <cstddef>
#include <exception>
#include <functional>
#include <thread>

namespace vortica {

/// Is told what share of a long call is done, often, and only on the thread that made the call. If
/// it throws, the call ends with that exception.
using Watcher = std::function<void(double share)>;

/// The watcher for a stage that takes a call from the share `from` to `to`.
inline Watcher part_of(const Watcher& whole, double from, double to) {
  if (!whole) return {};
  return [&whole, from, to](double share) { whole(from + share * (to - from)); };
}

/// Counts the work that any thread finishes, for a `Watcher`.
class Progress {
 public:
  Progress(const Watcher& watcher, std::size_t total) : watcher_(watcher), total_(total) {}

  void add(std::size_t count) {
    if (stopped_) std::rethrow_exception(reason_);  // Other threads end their tasks too.
    const std::size_t done = done_ += count;
    if (std::this_thread::get_id() != caller_) return;
    try {
      watcher_(static_cast<double>(done) / static_cast<double>(total_));
    } catch (...) {
      reason_ = std::current_exception();
      stopped_ = true;
      throw;
    }
  }

  void restart() { done_ = 0; }

 private:
  const Watcher& watcher_;
  std::size_t total_;
  std::thread::id caller_ = std::this_thread::get_id();
  std::atomic<std::size_t> done_ = 0;
  std::atomic<bool> stopped_ = false;
  std::exception_ptr reason_;
};

}  // namespace vortica
