#pragma once

#include <pybind11/numpy.h>

#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "module.hpp"
#include "vortica/vortex/segments.hpp"

namespace vortica::python {

template <class T>
using Array = py::array_t<T, py::array::c_style | py::array::forcecast>;

/// An array that takes over the values: (N,) for numbers, (N, 3) for vectors, (N, 3, 3) for
/// matrices.
template <class Value>
py::array to_array(std::vector<Value> values) {
  std::vector<std::size_t> shape{values.size()};
  auto owned = std::make_unique<std::vector<Value>>(std::move(values));
  const py::capsule owner(owned.get(),
                          [](void* vector) { delete static_cast<std::vector<Value>*>(vector); });
  const Value* data = owned.release()->data();
  if constexpr (std::is_arithmetic_v<Value>) {
    return Array<Value>(shape, data, owner);
  } else {
    using Scalar = typename Value::Scalar;
    shape.resize(Value::IsVectorAtCompileTime ? 2 : 3, 3);
    return Array<Scalar>(shape, reinterpret_cast<const Scalar*>(data), owner);
  }
}

/// The array's numbers in threes. The Python half has checked its shape.
template <Real T>
std::span<const Vector3<T>> as_points(const Array<T>& array) {
  return {reinterpret_cast<const Vector3<T>*>(array.data()),
          static_cast<std::size_t>(array.size()) / 3};
}

/// The arguments of a `vortica.Segments`.
inline py::dict to_arrays(Segments segments) {
  py::dict arrays;
  Segments::for_each_channel(segments, [&](const char* name, auto& values) {
    arrays[name] = to_array(std::move(values));
  });
  return arrays;
}

/// A copy of a `vortica.Segments`.
inline Segments to_segments(const py::object& from) {
  Segments segments;
  Segments::for_each_channel(
      segments, [&]<class Value>(const char* name, std::vector<Value>& values) {
        const Array<double> array(from.attr(name));
        const auto* first = reinterpret_cast<const Value*>(array.data());
        const std::size_t count = static_cast<std::size_t>(array.nbytes()) / sizeof(Value);
        values.assign(first, first + count);
      });
  return segments;
}

}  // namespace vortica::python
