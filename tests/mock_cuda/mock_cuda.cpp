#include "mock_cuda.hpp"

#include <cuda_runtime_api.h>
#include <unistd.h>

#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <map>
#include <mutex>
#include <string>
#include <string_view>
#include <utility>

struct CUstream_st {  // NOLINT(readability-identifier-naming): CUDA's name.
  int gpu;
};

namespace vortica::test {
namespace {

struct Block {
  std::size_t bytes;
  int gpu;
};

std::recursive_mutex mutex;
std::map<void*, Block, std::less<>> blocks;
thread_local int current_gpu = 0;
thread_local cudaError_t last_error = cudaSuccess;

template <class Work>
cudaError_t call(const Work& work) {
  const std::scoped_lock lock(mutex);
  static const pid_t first_process = getpid();
  MockCuda& mock = mock_cuda();
  cudaError_t status = cudaSuccess;
  if (mock.driver_version < CUDART_VERSION / 1000 * 1000) {
    status = cudaErrorInsufficientDriver;
  } else if (mock.gpu_count == 0) {
    status = cudaErrorNoDevice;
  } else if (getpid() != first_process) {
    status = cudaErrorInitializationError;
  } else if (mock.calls++ == mock.failing_call) {
    status = cudaErrorUnknown;
  } else {
    status = work();
  }
  if (status != cudaSuccess) last_error = status;
  return status;
}

template <class Value>
cudaError_t give(Value* to, const Value& value) {
  return call([&] {
    *to = value;
    return cudaSuccess;
  });
}

}  // namespace

MockCuda& mock_cuda() {
  static MockCuda mock = [] {
    MockCuda first;
    if (const char* memory = std::getenv("MOCK_CUDA_MEMORY")) first.memory = std::stoull(memory);
    return first;
  }();
  return mock;
}

std::size_t mock_bytes_in_use() {
  const std::scoped_lock lock(mutex);
  std::size_t total = 0;
  for (const auto& [start, block] : blocks) total += block.bytes;
  return total;
}

void free_mock_memory() {
  for (const auto& [start, block] : std::exchange(blocks, {})) std::free(start);
}

int mock_gpu_holding(const void* start, std::size_t bytes) {
  const std::scoped_lock lock(mutex);
  const auto next = blocks.upper_bound(start);
  if (next == blocks.begin()) return -1;
  const auto& [first, block] = *std::prev(next);
  const std::uintptr_t offset =
      reinterpret_cast<std::uintptr_t>(start) - reinterpret_cast<std::uintptr_t>(first);
  return offset + bytes <= block.bytes ? block.gpu : -1;
}

}  // namespace vortica::test

using namespace vortica::test;

// NOLINTBEGIN(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)

cudaError_t cudaGetLastError() { return std::exchange(last_error, cudaSuccess); }

const char* cudaGetErrorString(cudaError_t status) {
  return status == cudaErrorUnknown ? "planted failure" : "misuse of the mock";
}

cudaError_t cudaDriverGetVersion(int* version) {
  *version = mock_cuda().driver_version;
  return cudaSuccess;
}

cudaError_t cudaGetDeviceCount(int* count) { return give(count, mock_cuda().gpu_count); }
cudaError_t cudaGetDevice(int* gpu) { return give(gpu, current_gpu); }
cudaError_t cudaSetDevice(int gpu) { return give(&current_gpu, gpu); }

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int /*gpu*/) {
  if (attribute == cudaDevAttrMultiProcessorCount) return give(value, 132);
  const int capability = mock_cuda().capability;
  return give(value,
              attribute == cudaDevAttrComputeCapabilityMajor ? capability / 10 : capability % 10);
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int /*gpu*/) {
  cudaDeviceProp mock{};
  std::string_view("Mock GPU").copy(static_cast<char*>(mock.name), sizeof mock.name);
  return give(properties, mock);
}

cudaError_t cudaDeviceSynchronize() {
  return call([] { return cudaSuccess; });
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned /*flags*/) {
  return call([&] {
    static std::map<int, CUstream_st> streams;
    *stream = &streams.emplace(current_gpu, CUstream_st{current_gpu}).first->second;
    return cudaSuccess;
  });
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
  return call(
      [&] { return stream->gpu == current_gpu ? cudaSuccess : cudaErrorInvalidResourceHandle; });
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) { return cudaStreamSynchronize(stream); }

cudaError_t cudaMemGetInfo(std::size_t* free, std::size_t* total) {
  *total = mock_cuda().memory;
  return give(free, *total - std::min(*total, mock_bytes_in_use()));
}

cudaError_t cudaMalloc(void** memory, std::size_t bytes) {
  return call([&] {
    MockCuda& mock = mock_cuda();
    if (mock.allocations++ >= mock.failing_allocation ||
        mock_bytes_in_use() + bytes > mock.memory || posix_memalign(memory, 256, bytes) != 0) {
      return cudaErrorMemoryAllocation;
    }
    std::memset(*memory, 0xff, bytes);  // CUDA does not clear it either.
    blocks[*memory] = {bytes, current_gpu};
    return cudaSuccess;
  });
}

cudaError_t cudaFree(void* memory) {
  return call([&] {
    if (blocks.erase(memory) == 0) return cudaErrorInvalidValue;
    std::free(memory);
    return cudaSuccess;
  });
}

cudaError_t cudaMemsetAsync(void* to, int byte, std::size_t bytes, cudaStream_t stream) {
  return call([&] {
    if (stream->gpu != current_gpu || mock_gpu_holding(to, bytes) != current_gpu)
      return cudaErrorInvalidValue;
    std::memset(to, byte, bytes);
    return cudaSuccess;
  });
}

cudaError_t cudaMemcpyAsync(void* to, const void* from, std::size_t bytes, cudaMemcpyKind way,
                            cudaStream_t stream) {
  return call([&] {
    const bool up = way == cudaMemcpyHostToDevice;
    const bool down = way == cudaMemcpyDeviceToHost;
    if (stream->gpu != current_gpu || mock_gpu_holding(from, bytes) != (up ? -1 : current_gpu) ||
        mock_gpu_holding(to, bytes) != (down ? -1 : current_gpu)) {
      return cudaErrorInvalidValue;
    }
    std::memcpy(to, from, bytes);
    MockCuda& mock = mock_cuda();
    mock.bytes_to_gpu += up ? bytes : 0;
    mock.bytes_to_host += down ? bytes : 0;
    if (down && mock.garbles && bytes > 40'000) std::memset(to, 0, 12);
    return cudaSuccess;
  });
}

// NOLINTEND(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)
