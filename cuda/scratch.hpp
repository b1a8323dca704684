#pragma once

#include <algorithm>
#include <vector>

#include "runtime.hpp"
#include "vortica/core/error.hpp"

namespace vortica::device {

/// What to allocate for `bytes`, so that counts can waver without another allocation.
constexpr std::size_t with_headroom(std::size_t bytes) { return bytes + bytes / 3 + 4096; }

/// A GPU's working memory, taken and given back as from a stack.
///
/// What does not fit the one block gets its own allocation. Before the next job the block grows to
/// the most that was in use, so a steady step allocates nothing.
class Scratch {
 public:
  /// Gives back all that is taken during its life. Queued work may still use that memory, because
  /// the next user comes later in the same queue.
  class Frame {
   public:
    explicit Frame(Scratch& scratch)
        : scratch_(scratch), used_(scratch.used_), extras_(scratch.extras_.size()) {}
    Frame(const Frame&) = delete;
    Frame& operator=(const Frame&) = delete;
    ~Frame() {
      scratch_.used_ = used_;
      scratch_.extras_.resize(extras_);
    }

   private:
    Scratch& scratch_;
    std::size_t used_;
    std::size_t extras_;
  };

  explicit Scratch(const Stream& stream) : stream_(stream) {}

  /// For these two, nothing may be in use.
  void release() {
    block_.reset();
    size_ = 0;
  }

  void grow_to_peak() {
    if (peak_ <= size_) return;
    release();
    for (const std::size_t size : {with_headroom(peak_), peak_}) {
      try {
        block_ = stream_.allocate(size);
        size_ = size;
        return;
      } catch (const OutOfDeviceMemory&) {  // NOLINT(bugprone-empty-catch)
      }
    }
    peak_ = 0;  // The coming job may need less.
  }

  std::byte* take(std::size_t bytes) {
    constexpr std::size_t alignment = 256;
    const std::size_t end = used_ + (bytes / alignment + 1) * alignment;
    std::byte* memory = end <= size_ ? block_.get() + used_
                                     : extras_.emplace_back(stream_.allocate(end - used_)).get();
    used_ = end;
    peak_ = std::max(peak_, end);
#ifndef NDEBUG
    // NaNs and wild indices, for whatever reads before it writes.
    stream_.fill(memory, 0xff, bytes);
#endif
    return memory;
  }

 private:
  const Stream& stream_;
  Memory block_;
  std::size_t size_ = 0;
  std::vector<Memory> extras_;
  std::size_t used_ = 0;
  std::size_t peak_ = 0;
};

}  // namespace vortica::device
