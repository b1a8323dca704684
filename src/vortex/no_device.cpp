// Takes the place of cuda/ in a build without the CUDA toolkit.

#include "vortex/device.hpp"
#include "vortica/core/gpu_memory.hpp"

namespace vortica {
namespace {

[[noreturn]] void refuse_gpu() { throw device::Unavailable("this build has no CUDA back end"); }

}  // namespace

std::shared_ptr<void> copy_within_gpu(int /*gpu*/, std::span<const std::byte> /*bytes*/) {
  refuse_gpu();
}

void copy_from_gpu(int /*gpu*/, const void* /*from*/, std::span<std::byte> /*to*/) { refuse_gpu(); }

namespace device {

int current_gpu() { refuse_gpu(); }

template <Real T>
std::unique_ptr<Backend<T>> make_backend(std::optional<int> /*multiprocessors*/) {
  refuse_gpu();
}

template <Real T>
std::unique_ptr<FieldSum<T>> make_field_sum(const Segments& /*segments*/,
                                            const KernelChoice& /*kernel*/,
                                            std::optional<int> /*multiprocessors*/) {
  refuse_gpu();
}

template std::unique_ptr<Backend<float>> make_backend(std::optional<int>);
template std::unique_ptr<Backend<double>> make_backend(std::optional<int>);
template std::unique_ptr<FieldSum<float>> make_field_sum(const Segments&, const KernelChoice&,
                                                         std::optional<int>);
template std::unique_ptr<FieldSum<double>> make_field_sum(const Segments&, const KernelChoice&,
                                                          std::optional<int>);

}  // namespace device
}  // namespace vortica
