#pragma once

// A stand-in for the CUDA runtime, whose GPUs' memory is the host's. With Thrust's CPP system it
// lets all of cuda/ run where there is no GPU. It refuses what the real one documents as an error.

#include <cstddef>
#include <limits>

namespace vortica::test {

struct MockCuda {
  int driver_version = 13'000;  ///< 0 for no driver.
  int gpu_count = 8;
  int capability = 90;
  std::size_t memory = std::size_t{16} << 30U;  ///< The variable MOCK_CUDA_MEMORY also sets it.
  bool garbles = false;                         ///< Spoils the start of each long copy to the host.

  static constexpr std::size_t never = std::numeric_limits<std::size_t>::max();
  std::size_t failing_call = never;        ///< The value of `calls` at which one fails.
  std::size_t failing_allocation = never;  ///< The value of `allocations` from which all fail.

  std::size_t calls = 0;
  std::size_t allocations = 0;
  std::size_t bytes_to_gpu = 0;
  std::size_t bytes_to_host = 0;
};

MockCuda& mock_cuda();

std::size_t mock_bytes_in_use();
void free_mock_memory();

/// The GPU whose memory holds all of these bytes, or -1.
int mock_gpu_holding(const void* start, std::size_t bytes);

}  // namespace vortica::test
