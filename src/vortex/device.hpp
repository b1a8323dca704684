#pragma once

// What the library takes from cuda/, or from src/vortex/no_device.cpp in a build without it.

#include <memory>
#include <optional>

#include "vortica/vortex/backend.hpp"
#include "vortica/vortex/field_sum.hpp"

namespace vortica::device {

/// No GPU can be used. The message reads on from "but".
class Unavailable : public RunError {
 public:
  using RunError::RunError;
};

/// These work on the thread's current CUDA device. With `multiprocessors`, they plan their work as
/// for a GPU of that size.
template <Real T>
std::unique_ptr<Backend<T>> make_backend(std::optional<int> multiprocessors);

template <Real T>
std::unique_ptr<FieldSum<T>> make_field_sum(const Segments& segments, const KernelChoice& kernel,
                                            std::optional<int> multiprocessors);

/// The thread's current CUDA device.
int current_gpu();

}  // namespace vortica::device
