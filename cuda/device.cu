// All of the device's code is compiled here, because Thrust and Eigen take long to read for each
// GPU.

#include "cuda_backend.hpp"
#include "cuda_field_sum.hpp"

namespace vortica::device {

template <Real T>
std::unique_ptr<Backend<T>> make_backend(std::optional<int> multiprocessors) {
  return std::make_unique<CudaBackend<T>>(multiprocessors);
}

template <Real T>
std::unique_ptr<FieldSum<T>> make_field_sum(const Segments& segments, const KernelChoice& kernel,
                                            std::optional<int> multiprocessors) {
  return std::make_unique<CudaFieldSum<T>>(segments, kernel, multiprocessors);
}

template std::unique_ptr<Backend<float>> make_backend(std::optional<int>);
template std::unique_ptr<Backend<double>> make_backend(std::optional<int>);
template std::unique_ptr<FieldSum<float>> make_field_sum(const Segments&, const KernelChoice&,
                                                         std::optional<int>);
template std::unique_ptr<FieldSum<double>> make_field_sum(const Segments&, const KernelChoice&,
                                                          std::optional<int>);

}  // namespace vortica::device
