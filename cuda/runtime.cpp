#include "runtime.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "vortex/device.hpp"
#include "vortica/core/gpu_memory.hpp"

namespace vortica::device {
namespace {

/// The runtime also keeps a failure as the thread's last error, where Thrust would find it after
/// its next launch. So one that is reported is taken from there.
std::string take_error(cudaError_t status) {
  static_cast<void>(cudaGetLastError());
  if (status != cudaErrorInitializationError) return cudaGetErrorString(status);
  return "initialization error; CUDA does not survive a fork, so start processes with spawn";
}

void check(cudaError_t status, const char* call) {
  if (status != cudaSuccess) fail(call, take_error(status));
}

/// A destructor cannot throw, so its failure waits here for the thread's next `Stream::wait`.
thread_local cudaError_t unreported = cudaSuccess;

bool noted(cudaError_t status) noexcept {
  if (status == cudaSuccess) return true;
  unreported = status;
  static_cast<void>(cudaGetLastError());
  return false;
}

template <class Work>
void clean_up(int gpu, const Work& work) noexcept {
  int before = 0;
  if (!noted(cudaGetDevice(&before))) return;
  if (before == gpu) return work();
  if (!noted(cudaSetDevice(gpu))) return;
  work();
  noted(cudaSetDevice(before));
}

std::string why_no_gpu(cudaError_t status) {
  const std::string reason = take_error(status);
  if (status == cudaErrorNoDevice) return "no NVIDIA GPU was found";
  if (status != cudaErrorInsufficientDriver) return "CUDA cannot start: " + reason;
  int driver = 0;
  check(cudaDriverGetVersion(&driver), "cudaDriverGetVersion");
  if (driver == 0) return "no NVIDIA driver was found";
  return fmt::format("the NVIDIA driver is for CUDA {}.{}, and this build needs CUDA {}",
                     driver / 1000, driver % 1000 / 10, CUDART_VERSION / 1000);
}

int attribute(cudaDeviceAttr which, int gpu) {
  int value = 0;
  check(cudaDeviceGetAttribute(&value, which, gpu), "cudaDeviceGetAttribute");
  return value;
}

}  // namespace

void fail(const std::string& call, const std::string& reason) {
  static_cast<void>(cudaGetLastError());
  throw RunError(
      fmt::format("the GPU failed in {}: {}; backend \"cpu\" does without it", call, reason));
}

int current_gpu() {
  int count = 0;
  const cudaError_t status = cudaGetDeviceCount(&count);
  if (status != cudaSuccess) throw Unavailable(why_no_gpu(status));
  int gpu = 0;
  check(cudaGetDevice(&gpu), "cudaGetDevice");
  const int major = attribute(cudaDevAttrComputeCapabilityMajor, gpu);
  const int minor = attribute(cudaDevAttrComputeCapabilityMinor, gpu);
  if (10 * major + minor >= 75) return gpu;
  throw Unavailable(fmt::format("{} has compute capability {}.{}, and 7.5 is needed", gpu_name(gpu),
                                major, minor));
}

std::string gpu_name(int gpu) {
  cudaDeviceProp properties{};
  check(cudaGetDeviceProperties(&properties, gpu), "cudaGetDeviceProperties");
  return static_cast<const char*>(properties.name);
}

int multiprocessor_count(int gpu) { return attribute(cudaDevAttrMultiProcessorCount, gpu); }

Visit::Visit(int gpu) : gpu_(gpu) {
  static_cast<void>(cudaGetLastError());  // One of the host's own would pass for a failed launch.
  check(cudaGetDevice(&before_), "cudaGetDevice");
  check(cudaSetDevice(gpu), "cudaSetDevice");  // On a new thread it also takes up the context.
}

Visit::~Visit() {
  if (before_ != gpu_) noted(cudaSetDevice(before_));
}

void Release::operator()(std::byte* memory) const noexcept {
  clean_up(gpu, [&] {
    noted(cudaDeviceSynchronize());
    noted(cudaFree(memory));
  });
}

Stream::Stream(int gpu) : gpu_(gpu) {
  const Visit visit(gpu);
  check(cudaStreamCreateWithFlags(&handle_, cudaStreamNonBlocking), "cudaStreamCreateWithFlags");
}

Stream::~Stream() {
  clean_up(gpu_, [&] { noted(cudaStreamDestroy(handle_)); });
}

Memory Stream::allocate(std::size_t bytes) const {
  void* memory = nullptr;
  const cudaError_t status = cudaMalloc(&memory, bytes);
  if (status != cudaErrorMemoryAllocation) {
    check(status, "cudaMalloc");
    return {static_cast<std::byte*>(memory), Release{gpu_}};
  }
  take_error(status);
  std::size_t free = 0;
  std::size_t total = 0;
  check(cudaMemGetInfo(&free, &total), "cudaMemGetInfo");
  const auto megabytes = [](std::size_t count) { return static_cast<double>(count) / 1e6; };
  throw OutOfDeviceMemory(fmt::format(
      "{} has too little memory: {:.2f} MB more were needed, and {:.2f} of its {:.0f} MB are free",
      gpu_name(gpu_), megabytes(bytes), megabytes(free), megabytes(total)));
}

void Stream::copy(void* to, const void* from, std::size_t bytes, cudaMemcpyKind way) const {
  if (bytes > 0) check(cudaMemcpyAsync(to, from, bytes, way, handle_), "cudaMemcpyAsync");
}

void Stream::fill(void* to, unsigned char byte, std::size_t bytes) const {
  if (bytes > 0) check(cudaMemsetAsync(to, byte, bytes, handle_), "cudaMemsetAsync");
}

void Stream::wait() const {
  check(cudaStreamSynchronize(handle_), "cudaStreamSynchronize");
  check(std::exchange(unreported, cudaSuccess), "releasing its resources");
}

}  // namespace vortica::device

namespace vortica {

std::shared_ptr<void> copy_within_gpu(int gpu, std::span<const std::byte> bytes) {
  const device::Visit visit(gpu);
  device::check(cudaDeviceSynchronize(), "cudaDeviceSynchronize");
  const device::Stream stream(gpu);
  device::Memory copy = stream.allocate(std::max<std::size_t>(bytes.size(), 1));
  stream.copy(copy.get(), bytes.data(), bytes.size(), cudaMemcpyDeviceToDevice);
  stream.wait();
  return copy;
}

void copy_from_gpu(int gpu, const void* from, std::span<std::byte> to) {
  const device::Visit visit(gpu);
  device::check(cudaDeviceSynchronize(), "cudaDeviceSynchronize");
  const device::Stream stream(gpu);
  stream.copy(to.data(), from, to.size(), cudaMemcpyDeviceToHost);
  stream.wait();
}

}  // namespace vortica
