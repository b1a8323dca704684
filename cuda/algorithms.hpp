#pragma once

// The Thrust algorithms that the back end is made of, on a `Gpu`'s queue and in its scratch memory.
// Their functors take an index, capture by value, and may run in any order.

#include <thrust/copy.h>
#include <thrust/execution_policy.h>
#include <thrust/for_each.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/reverse_iterator.h>
#include <thrust/sort.h>
#include <thrust/system_error.h>
#include <thrust/transform_reduce.h>

#include <cstdint>
#include <span>

#include "gpu.hpp"

namespace vortica::device {

/// Limits on elements and points keep twice their number within this.
using Index = std::uint32_t;

VORTICA_HOST_DEVICE constexpr std::size_t divide_up(std::size_t count, std::size_t by) {
  return (count + by - 1) / by;
}

struct ScratchAllocator {
  using value_type = char;
  Gpu* gpu;

  [[nodiscard]] char* allocate(std::size_t bytes) const { return gpu->scratch<char>(bytes).data(); }
  void deallocate(char* /*memory*/, std::size_t /*bytes*/) const {}
};

template <class Call>
auto with_policy(Gpu& gpu, const char* name, const Call& call) {
  const auto temporaries = gpu.frame();
  ScratchAllocator allocator{&gpu};
  try {
#if THRUST_DEVICE_SYSTEM == THRUST_DEVICE_SYSTEM_CUDA
    return call(thrust::cuda::par_nosync(allocator).on(gpu.stream().handle()));
#else
    return call(thrust::device(allocator));
#endif
  } catch (const thrust::system_error& error) {
    fail(name, error.what());
  }
}

/// Queues `body(i)` for each i below `count`.
template <class Body>
void for_each(Gpu& gpu, std::size_t count, const Body& body) {
  with_policy(gpu, "thrust::for_each_n", [&](const auto& policy) {
#if THRUST_DEVICE_SYSTEM == THRUST_DEVICE_SYSTEM_CUDA
    thrust::for_each_n(policy, thrust::counting_iterator<std::size_t>(0), count, body);
#else  // Backwards, so that tests notice a functor that counts on the order.
    thrust::for_each_n(policy, thrust::make_reverse_iterator(thrust::counting_iterator<std::size_t>(count)), count, body);
#endif
  });
}

template <class First, class Second>
struct Both {
  std::size_t first_count;
  First first;
  Second second;

  VORTICA_HOST_DEVICE void operator()(std::size_t i) const {
    i < first_count ? first(i) : second(i - first_count);
  }
};

/// Two independent loops for the price of one launch.
template <class First, class Second>
void for_each(Gpu& gpu, std::size_t first_count, const First& first, std::size_t second_count,
              const Second& second) {
  for_each(gpu, first_count + second_count, Both<First, Second>{first_count, first, second});
}

/// Waits for the `term(i)`, combined by `merge` in an order that depends only on `count` and the
/// GPU.
template <class Value, class Term, class Merge>
Value reduce(Gpu& gpu, std::size_t count, const Value& nothing, const Term& term,
             const Merge& merge) {
  static_assert(std::is_trivially_copyable_v<Value>);
  return with_policy(gpu, "thrust::transform_reduce", [&](const auto& policy) {
    const thrust::counting_iterator<Index> first(0);
    return thrust::transform_reduce(policy, first, first + static_cast<Index>(count), term, nothing,
                                    merge);
  });
}

/// Waits for the indices below `count` that pass `test`, in order, in scratch memory.
template <class Test>
std::span<Index> select(Gpu& gpu, std::size_t count, const Test& test) {
  const std::span<Index> chosen = gpu.scratch<Index>(count);
  const Index* end = with_policy(gpu, "thrust::copy_if", [&](const auto& policy) {
    const thrust::counting_iterator<Index> first(0);
    return thrust::copy_if(policy, first, first + static_cast<Index>(count), chosen.data(), test);
  });
  return {chosen.data(), static_cast<std::size_t>(end - chosen.data())};
}

inline void sort_by_key(Gpu& gpu, std::span<std::uint64_t> keys, std::span<Index> values) {
  with_policy(gpu, "thrust::stable_sort_by_key", [&](const auto& policy) {
    thrust::stable_sort_by_key(policy, keys.data(), keys.data() + keys.size(), values.data());
  });
}

/// 0 to `count - 1`, in scratch memory.
inline std::span<Index> sequence(Gpu& gpu, std::size_t count) {
  const std::span<Index> indices = gpu.scratch<Index>(count);
  for_each(gpu, count,
           [=] VORTICA_HOST_DEVICE(std::size_t i) { indices[i] = static_cast<Index>(i); });
  return indices;
}

/// Ways to merge.
struct Sum {
  template <class Value>
  VORTICA_HOST_DEVICE Value operator()(const Value& a, const Value& b) const {
    return a + b;
  }
};

struct Largest {
  VORTICA_HOST_DEVICE double operator()(double a, double b) const { return lanes::greater(a, b); }
};

/// `Bounds` as plain data, which Thrust moves without kernels of its own.
template <Real T>
struct Extent {
  lanes::Triple<T> low;
  lanes::Triple<T> high;

  static VORTICA_HOST_DEVICE Extent of(const Bounds<T>& bounds) {
    return {lanes::to_triple<T>(bounds.min()), lanes::to_triple<T>(bounds.max())};
  }

  [[nodiscard]] VORTICA_HOST_DEVICE Bounds<T> bounds() const {
    return {Vector3<T>(low.x, low.y, low.z), Vector3<T>(high.x, high.y, high.z)};
  }
};

struct Enclose {
  template <Real T>
  VORTICA_HOST_DEVICE Extent<T> operator()(const Extent<T>& a, const Extent<T>& b) const {
    return Extent<T>::of(a.bounds().merged(b.bounds()));
  }
};

/// Waits for the bounds of all the `extent(i)`.
template <Real T, class Term>
Bounds<T> enclose_all(Gpu& gpu, std::size_t count, const Term& extent) {
  return reduce(gpu, count, Extent<T>::of(Bounds<T>()), extent, Enclose()).bounds();
}

}  // namespace vortica::device
