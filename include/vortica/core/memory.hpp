#pragma once

#include <cstddef>
#include <new>
#include <vector>

namespace vortica {

/// Bytes: the machine's memory, or its container's limit if that is less.
double memory_limit();

/// Memory that starts on a cache line, or on huge pages if it is large.
void* allocate_lines(std::size_t bytes);
void free_lines(void* memory) noexcept;

template <class Value>
struct LineAllocator {
  using value_type = Value;

  LineAllocator() = default;
  template <class Other>
  explicit LineAllocator(const LineAllocator<Other>& /*other*/) {}

  Value* allocate(std::size_t count) {
    return static_cast<Value*>(allocate_lines(count * sizeof(Value)));
  }
  void deallocate(Value* values, std::size_t /*count*/) noexcept { free_lines(values); }
  bool operator==(const LineAllocator&) const = default;
};

/// Leaves new elements untouched, so that the threads which fill them also fetch their memory.
template <class Value>
struct RawAllocator : LineAllocator<Value> {
  void construct(Value* place) const { ::new (static_cast<void*>(place)) Value; }
};

template <class Value>
using RawVector = std::vector<Value, RawAllocator<Value>>;

}  // namespace vortica
