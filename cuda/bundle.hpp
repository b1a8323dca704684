#pragma once

// The lane type of a GPU thread (see core/lanes.hpp): several points, which share each load of a
// segment and hide each other's latency.

#include <array>
#include <cmath>
#include <span>
#include <type_traits>

#include "vortica/core/lanes.hpp"

namespace vortica::device {

/// In `float` a GPU has these as one instruction each, good to two units in the last place.
template <Real T>
VORTICA_FORMULA T quick_reciprocal(T x) {
#ifdef __CUDA_ARCH__
  if constexpr (std::same_as<T, float>) {
    asm("rcp.approx.ftz.f32 %0, %0;" : "+f"(x));
    return x;
  }
#endif
  return 1 / x;
}

template <Real T>
VORTICA_FORMULA T quick_inverse_root(T x) {
#ifdef __CUDA_ARCH__
  if constexpr (std::same_as<T, double>) return rsqrt(x);
  if constexpr (std::same_as<T, float>) asm("rsqrt.approx.ftz.f32 %0, %0;" : "+f"(x));
  return x;
#else
  return 1 / std::sqrt(x);
#endif
}

template <Real T, std::size_t width>
struct Bundle {
  static constexpr bool estimates = true;

  std::array<T, width> lane;

  Bundle() = default;

  template <class Number>
    requires std::is_arithmetic_v<Number>
  VORTICA_FORMULA explicit Bundle(Number value) {
    for (T& each : lane) each = static_cast<T>(value);
  }

  /// The bundle of `value(i)`.
  template <class Value>
  static VORTICA_FORMULA Bundle of(const Value& value) {
    Bundle bundle;
    for (std::size_t i = 0; i < width; ++i) bundle.lane[i] = value(i);
    return bundle;
  }

  VORTICA_FORMULA T operator[](std::size_t i) const { return lane[i]; }

  /// `a < b`, which is decided where it is used.
  struct Less {
    std::array<T, width> a, b;
  };

  // clang-format off
  using B = const Bundle&;
  using I = std::size_t;
  friend VORTICA_FORMULA Bundle operator+(B a, B b) { return of([&](I i) { return a[i] + b[i]; }); }
  friend VORTICA_FORMULA Bundle operator-(B a, B b) { return of([&](I i) { return a[i] - b[i]; }); }
  friend VORTICA_FORMULA Bundle operator*(B a, B b) { return of([&](I i) { return a[i] * b[i]; }); }
  friend VORTICA_FORMULA Less operator<(B a, B b) { return {a.lane, b.lane}; }
  friend VORTICA_FORMULA Bundle choose(const Less& test, B yes, B no) { return of([&](I i) { return lanes::choose(test.a[i] < test.b[i], yes[i], no[i]); }); }
  friend VORTICA_FORMULA Bundle mul_add(B a, B b, B c) { return of([&](I i) { return std::fma(a[i], b[i], c[i]); }); }
  friend VORTICA_FORMULA Bundle mul_sub(B a, B b, B c) { return of([&](I i) { return std::fma(a[i], b[i], -c[i]); }); }
  friend VORTICA_FORMULA Bundle sub_mul(B a, B b, B c) { return of([&](I i) { return std::fma(-b[i], c[i], a[i]); }); }
  friend VORTICA_FORMULA Bundle lesser(B a, B b) { return choose(b < a, b, a); }
  friend VORTICA_FORMULA Bundle greater(B a, B b) { return choose(a < b, b, a); }
  friend VORTICA_FORMULA Bundle magnitude(B a) { return of([&](I i) { return std::abs(a[i]); }); }
  friend VORTICA_FORMULA Bundle reciprocal(B a) { return of([&](I i) { return quick_reciprocal(a[i]); }); }
  friend VORTICA_FORMULA Bundle quotient(B a, B b) { return a * reciprocal(b); }
  friend VORTICA_FORMULA Bundle inverse_root(B a) { return of([&](I i) { return quick_inverse_root(a[i]); }); }
  friend VORTICA_FORMULA Bundle log_one_plus(B a) { return of([&](I i) { return std::log1p(a[i]); }); }
  // clang-format on
};

/// The points from `first` on. Past the end, the last is repeated.
template <std::size_t width, Real T>
VORTICA_FORMULA lanes::Triple<Bundle<T, width>> load_points(std::span<const Vector3<T>> points,
                                                            std::size_t first) {
  lanes::Triple<Bundle<T, width>> x;
  for (std::size_t i = 0; i < width; ++i) {
    const Vector3<T>& point = points[first + i < points.size() ? first + i : points.size() - 1];
    x.x.lane[i] = point.x();
    x.y.lane[i] = point.y();
    x.z.lane[i] = point.z();
  }
  return x;
}

}  // namespace vortica::device
