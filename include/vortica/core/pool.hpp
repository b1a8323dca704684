#pragma once

#include <memory>
#include <mutex>
#include <utility>
#include <vector>

namespace vortica {

/// Lends scratch objects to tasks on any thread, and keeps them for the next.
template <class Scratch>
class Pool {
 public:
  /// Calls `use` with an object that nobody else has.
  template <class Use>
  void borrow(const Use& use) {
    std::unique_ptr<Scratch> scratch = take();
    use(*scratch);
    const std::scoped_lock lock(*mutex_);
    idle_.push_back(std::move(scratch));
  }

 private:
  std::unique_ptr<Scratch> take() {
    const std::scoped_lock lock(*mutex_);
    if (idle_.empty()) return std::make_unique<Scratch>();
    std::unique_ptr<Scratch> scratch = std::move(idle_.back());
    idle_.pop_back();
    return scratch;
  }

  std::unique_ptr<std::mutex> mutex_ = std::make_unique<std::mutex>();  // So that a pool can move.
  std::vector<std::unique_ptr<Scratch>> idle_;
};

}  // namespace vortica
