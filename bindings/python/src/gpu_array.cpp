#include <pybind11/numpy.h>

#include <optional>
#include <string>

#include "dlpack.hpp"
#include "gil.hpp"
#include "shared_simulation.hpp"

namespace vortica::python {
namespace {

/// A copy of the channel, unless the elements are in the host's memory.
std::optional<GpuArray> copy_channel(SharedSimulation& shared, bool of_tracers,
                                     const std::string& wanted) {
  const ReleasedGil released;
  return shared.read([&](const auto& simulation) {
    const auto view = simulation.device_view();
    std::optional<GpuArray> array;
    const auto take = [&]<class Value>(std::string_view name, std::span<const Value> values) {
      if constexpr (!std::same_as<Value, EndVelocities>) {
        if (view.gpu && name == wanted) array = GpuArray::copy_of(*view.gpu, values);
      }
    };
    of_tracers ? view.tracers.for_each_channel(view.tracers, take)
               : view.segments.for_each_channel(view.segments, take);
    return array;
  });
}

py::dtype dtype_of(const GpuArray& array) {
  return py::dtype((array.type.code == 1 ? "u" : "f") + std::to_string(array.type.bits / 8));
}

py::array to_numpy(const GpuArray& array) {
  py::array host(dtype_of(array), array.shape);
  const std::span to(static_cast<std::byte*>(host.mutable_data()), array.bytes);
  without_gil([&] { copy_from_gpu(array.gpu, array.memory.get(), to); });
  return host;
}

}  // namespace

void bind_gpu_array(py::module_& module) {
  py::class_<GpuArray> type(module, "GpuArray");
  type.def_readonly("gpu", &GpuArray::gpu);
  type.def_readonly("shape", &GpuArray::shape);
  type.def_property_readonly("dtype", dtype_of);
  type.def("copy", [](const GpuArray& array) { return without_gil([&] { return array.copy(); }); });
  type.def("capsule", to_dlpack);
  type.def("numpy", to_numpy);
  module.def("copy_channel", copy_channel);
}

}  // namespace vortica::python
