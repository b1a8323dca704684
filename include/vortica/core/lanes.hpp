#pragma once

// The arithmetic that formulas are written in. A formula is a template on a lane type `V`: `float`
// or `double` for one value (here), or a SIMD register (src/simd/pack-inl.hpp).

#include <cmath>

#include "vortica/core/portable.hpp"
#include "vortica/core/vector.hpp"

namespace vortica::lanes {

// clang-format off
template <Real T> VORTICA_FORMULA T mul_add(T a, T b, T c) { return a * b + c; }
template <Real T> VORTICA_FORMULA T mul_sub(T a, T b, T c) { return a * b - c; }
template <Real T> VORTICA_FORMULA T sub_mul(T a, T b, T c) { return a - b * c; }
template <Real T> VORTICA_FORMULA T choose(bool test, T yes, T no) { return test ? yes : no; }
template <Real T> VORTICA_FORMULA T lesser(T a, T b) { return b < a ? b : a; }
template <Real T> VORTICA_FORMULA T greater(T a, T b) { return a < b ? b : a; }
template <Real T> VORTICA_FORMULA T magnitude(T a) { return std::abs(a); }
template <Real T> VORTICA_FORMULA T reciprocal(T a) { return 1 / a; }
template <Real T> VORTICA_FORMULA T quotient(T a, T b) { return a / b; }
template <Real T> VORTICA_FORMULA T root(T a) { return std::sqrt(a); }
template <Real T> VORTICA_FORMULA T inverse_root(T a) { return 1 / std::sqrt(a); }
template <Real T> VORTICA_FORMULA T exponential(T a) { return std::exp(a); }
template <Real T> VORTICA_FORMULA T log_one_plus(T a) { return std::log1p(a); }
// clang-format on

/// Whether `inverse_root` and `reciprocal` are cheap estimates rather than divisions.
template <class V>
inline constexpr bool has_estimates = requires { requires V::estimates; };

/// A vector of three lanes. Eigen cannot hold SIMD registers chosen at run time.
template <class V>
struct Triple {
  V x, y, z;
};

template <Real T, class Derived>
VORTICA_FORMULA Triple<T> to_triple(const Eigen::MatrixBase<Derived>& v) {
  return {static_cast<T>(v[0]), static_cast<T>(v[1]), static_cast<T>(v[2])};
}

/// The same vector in every lane.
template <class V, Real T>
VORTICA_FORMULA Triple<V> broadcast(const Triple<T>& v) {
  return {V(v.x), V(v.y), V(v.z)};
}

template <class V>
VORTICA_FORMULA Triple<V> operator+(const Triple<V>& a, const Triple<V>& b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}

template <class V>
VORTICA_FORMULA Triple<V> operator-(const Triple<V>& a, const Triple<V>& b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}

template <class V>
VORTICA_FORMULA Triple<V> operator*(const V& s, const Triple<V>& a) {
  return {s * a.x, s * a.y, s * a.z};
}

/// s a + b
template <class V>
VORTICA_FORMULA Triple<V> mul_add(const V& s, const Triple<V>& a, const Triple<V>& b) {
  return {mul_add(s, a.x, b.x), mul_add(s, a.y, b.y), mul_add(s, a.z, b.z)};
}

template <class Test, class V>
VORTICA_FORMULA Triple<V> choose(const Test& test, const Triple<V>& yes, const Triple<V>& no) {
  return {choose(test, yes.x, no.x), choose(test, yes.y, no.y), choose(test, yes.z, no.z)};
}

// In dot and cross products z enters last, so that points which differ only in z share the rest.

template <class V>
VORTICA_FORMULA V dot(const Triple<V>& a, const Triple<V>& b) {
  return mul_add(a.z, b.z, mul_add(a.y, b.y, a.x * b.x));
}

/// a.b + c
template <class V>
VORTICA_FORMULA V dot_add(const Triple<V>& a, const Triple<V>& b, const V& c) {
  return mul_add(a.z, b.z, mul_add(a.y, b.y, mul_add(a.x, b.x, c)));
}

template <class V>
VORTICA_FORMULA Triple<V> cross(const Triple<V>& a, const Triple<V>& b) {
  return {sub_mul(a.y * b.z, a.z, b.y), mul_sub(a.z, b.x, a.x * b.z), mul_sub(a.x, b.y, a.y * b.x)};
}

}  // namespace vortica::lanes
