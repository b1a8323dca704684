#pragma once

// Every call of the CUDA runtime, apart from Thrust's own, is made and checked in runtime.cpp.

#include <cuda_runtime_api.h>

#include <cstddef>
#include <memory>
#include <string>

namespace vortica::device {

/// Makes a GPU the thread's current one, and afterwards brings back the host's own choice.
class Visit {
 public:
  explicit Visit(int gpu);
  Visit(const Visit&) = delete;
  Visit& operator=(const Visit&) = delete;
  ~Visit();

 private:
  int gpu_;
  int before_ = 0;
};

/// Frees memory once the GPU has finished with it.
struct Release {
  int gpu = 0;
  void operator()(std::byte* memory) const noexcept;
};

using Memory = std::unique_ptr<std::byte, Release>;

/// A queue of work on a GPU, which must be the current one during every call.
class Stream {
 public:
  explicit Stream(int gpu);
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;
  ~Stream();

  [[nodiscard]] int gpu() const { return gpu_; }
  [[nodiscard]] cudaStream_t handle() const { return handle_; }

  /// Throws `OutOfDeviceMemory` if there is too little.
  [[nodiscard]] Memory allocate(std::size_t bytes) const;

  void copy(void* to, const void* from, std::size_t bytes, cudaMemcpyKind way) const;
  void fill(void* to, unsigned char byte, std::size_t bytes) const;

  /// Waits for the queued work, and throws if any of it has failed.
  void wait() const;

 private:
  int gpu_;
  cudaStream_t handle_ = nullptr;
};

std::string gpu_name(int gpu);
int multiprocessor_count(int gpu);

/// Throws the `RunError` for a call that failed.
[[noreturn]] void fail(const std::string& call, const std::string& reason);

}  // namespace vortica::device
