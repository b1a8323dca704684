#pragma once

// An array in a GPU's memory, and its capsule for DLPack (https://dmlc.github.io/dlpack).

#include <cstdint>
#include <memory>
#include <span>
#include <type_traits>
#include <vector>

#include "module.hpp"
#include "vortica/core/gpu_memory.hpp"

namespace vortica::python {

/// The layout of `DLManagedTensor`, which the protocol fixes and every version of it accepts.
struct ManagedTensor {
  struct Type {
    std::uint8_t code;  ///< 1 for unsigned integers, 2 for floating point.
    std::uint8_t bits;
    std::uint16_t lanes = 1;
  };
  static constexpr std::int32_t cuda = 2;

  void* data;
  std::int32_t device_type;
  std::int32_t device_id;
  std::int32_t ndim;
  Type dtype;
  std::int64_t* shape;
  std::int64_t* strides;  ///< Null for C order.
  std::uint64_t byte_offset;
  void* manager_ctx;
  void (*deleter)(ManagedTensor*);
};

struct GpuArray {
  int gpu;
  std::shared_ptr<void> memory;
  std::size_t bytes;
  ManagedTensor::Type type;
  std::vector<std::int64_t> shape;

  /// A copy of a channel of numbers or of vectors.
  template <class Value>
  static GpuArray copy_of(int gpu, std::span<const Value> values) {
    constexpr bool number = std::is_arithmetic_v<Value>;
    GpuArray array{gpu,
                   copy_within_gpu(gpu, std::as_bytes(values)),
                   values.size_bytes(),
                   {std::is_integral_v<Value> ? 1 : 2, 8 * sizeof(Value) / (number ? 1 : 3)},
                   {static_cast<std::int64_t>(values.size())}};
    if (!number) array.shape.push_back(3);
    return array;
  }

  [[nodiscard]] GpuArray copy() const {
    return {gpu, copy_within_gpu(gpu, {static_cast<const std::byte*>(memory.get()), bytes}), bytes,
            type, shape};
  }
};

/// The capsule, and whoever takes the tensor from it, share the array's memory.
inline py::capsule to_dlpack(const GpuArray& array) {
  struct Export {
    GpuArray array;
    ManagedTensor tensor = {};
  };
  auto owned = std::make_unique<Export>(Export{array});
  owned->tensor = {
      .data = array.memory.get(),
      .device_type = ManagedTensor::cuda,
      .device_id = array.gpu,
      .ndim = static_cast<std::int32_t>(array.shape.size()),
      .dtype = array.type,
      .shape = owned->array.shape.data(),
      .strides = nullptr,
      .byte_offset = 0,
      .manager_ctx = owned.get(),
      .deleter = [](ManagedTensor* tensor) { delete static_cast<Export*>(tensor->manager_ctx); }};
  // A consumer renames the capsule, and then calls the deleter itself.
  const PyCapsule_Destructor unused = [](PyObject* capsule) {
    if (PyCapsule_IsValid(capsule, "dltensor") == 0) return;
    auto* tensor = static_cast<ManagedTensor*>(PyCapsule_GetPointer(capsule, "dltensor"));
    tensor->deleter(tensor);
  };
  py::capsule capsule(&owned.release()->tensor, "dltensor", unused);
  return capsule;
}

}  // namespace vortica::python
