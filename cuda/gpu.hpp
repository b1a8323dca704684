#pragma once

#include <optional>
#include <span>
#include <type_traits>

#include "scratch.hpp"
#include "vortex/device.hpp"

namespace vortica::device {

/// One user's share of a GPU: a queue and working memory. Spans in this folder point into the GPU's
/// memory unless they are called `host`, and only functors read or write their elements.
class Gpu {
 public:
  explicit Gpu(std::optional<int> multiprocessors)
      : multiprocessors_(
            static_cast<std::size_t>(multiprocessors.value_or(multiprocessor_count(index())))) {}

  [[nodiscard]] int index() const { return stream_.gpu(); }
  [[nodiscard]] const Stream& stream() const { return stream_; }

  /// The size that work is planned for.
  [[nodiscard]] std::size_t multiprocessors() const { return multiprocessors_; }

  /// Calls `job`, and waits for the work that it has queued. If memory runs out, the job is
  /// repeated with none held to spare. All that follows is for jobs to call.
  template <class Job>
  void run(const Job& job) {
    const Visit visit(index());
    const auto attempt = [&](bool frugal) {
      frugal_ = frugal;
      const auto whole_job = frame();
      job();
      stream_.wait();
    };
    scratch_.grow_to_peak();
    try {
      attempt(false);
    } catch (const OutOfDeviceMemory&) {
      scratch_.release();
      attempt(true);
    }
  }

  /// What to allocate for an array of `bytes` that may grow.
  [[nodiscard]] std::size_t room_for(std::size_t bytes) const {
    return frugal_ ? bytes : with_headroom(bytes);
  }

  [[nodiscard]] Scratch::Frame frame() { return Scratch::Frame(scratch_); }

  /// Uninitialised, and held until the innermost `frame()` ends.
  template <class Value>
  std::span<Value> scratch(std::size_t count) {
    return {reinterpret_cast<Value*>(scratch_.take(count * sizeof(Value))), count};
  }

  template <class Value>
  using Source = std::type_identity_t<std::span<const Value>>;

  template <class Value>
  void copy(Source<Value> from, std::span<Value> to) const {
    stream_.copy(to.data(), from.data(), from.size_bytes(), cudaMemcpyDeviceToDevice);
  }

  /// The host's values must last until the job ends.
  template <class Value>
  void upload(Source<Value> host, std::span<Value> to) const {
    stream_.copy(to.data(), host.data(), host.size_bytes(), cudaMemcpyHostToDevice);
  }

  template <class Value>
  void download(Source<Value> from, std::span<Value> host) const {
    stream_.copy(host.data(), from.data(), from.size_bytes(), cudaMemcpyDeviceToHost);
    stream_.wait();
  }

  template <class Value>
  [[nodiscard]] std::remove_const_t<Value> read(std::span<Value> values, std::size_t index) const {
    std::remove_const_t<Value> value{};
    download(values.subspan(index, 1), std::span(&value, 1));
    return value;
  }

 private:
  Stream stream_{current_gpu()};
  std::size_t multiprocessors_;
  Scratch scratch_{stream_};
  bool frugal_ = false;
};

}  // namespace vortica::device
