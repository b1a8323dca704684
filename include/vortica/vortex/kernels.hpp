#pragma once

// What one segment induces at one point. Throughout, x is the point, a = left - x, b = right - x,
// l = right - left, d is the core radius, A = sqrt(a.a + d²) and B = sqrt(b.b + d²).

#include <array>
#include <cstdint>
#include <limits>
#include <numbers>
#include <string_view>

#include "vortica/core/lanes.hpp"

namespace vortica {

enum class Model : std::uint8_t {
  core,   ///< The exact line integral of the Rosenhead-Moore kernel, with each segment's core.
  paper,  ///< Equations 4 and 6 to 8 of the paper, with `R` and `alpha`.
};

constexpr auto names_of(Model /*any*/) { return std::array<std::string_view, 2>{"core", "paper"}; }

namespace lanes {

/// A segment as the kernels read it: relative to a local origin, in the sum's precision.
template <Real T>
struct Source {
  Triple<T> left;
  Triple<T> edge;    ///< l
  Triple<T> moment;  ///< circulation l / (2 pi)
  T smoothing;       ///< d², or the paper's R
  T length2;         ///< l.l
  T spin;            ///< 1.5 |moment|, which gives a line circulation / (2 pi d²) on its axis
  Triple<T> double_edge;
  Triple<T> right;
  T bare;     ///< 1 with no core, otherwise 0.
  T on_line;  ///< With no core, points whose |a x l|² is at most this count as on the segment.
};

/// `smoothing` is d², or R in the paper's model.
template <Real T>
VORTICA_FORMULA Source<T> make_source(const Vector3d& left, const Vector3d& right,
                                      double circulation, double smoothing,
                                      const Vector3d& origin) {
  const Vector3d edge = right - left;
  const Vector3d moment = circulation / (2 * std::numbers::pi) * edge;
  // Rounding moves a point that was meant to lie on the segment by up to this distance.
  constexpr double epsilon = std::numeric_limits<T>::epsilon();
  const double blur =
      2 * epsilon * greater(left.cwiseAbs().maxCoeff(), right.cwiseAbs().maxCoeff());
  const bool bare = smoothing <= epsilon * blur * blur;
  return {.left = to_triple<T>(left - origin),
          .edge = to_triple<T>(edge),
          .moment = to_triple<T>(moment),
          .smoothing = static_cast<T>(smoothing),
          .length2 = static_cast<T>(edge.squaredNorm()),
          .spin = static_cast<T>(1.5 * moment.norm()),
          .double_edge = to_triple<T>(2 * edge),
          .right = to_triple<T>(right - origin),
          .bare = bare ? T{1} : T{0},
          .on_line = static_cast<T>(bare ? blur * blur * edge.squaredNorm() : 0)};
}

/// A vortex at a point, which stands in for short pieces of segments.
template <Real T>
struct Particle {
  Triple<T> position;
  Triple<T> moment;  ///< The pieces' circulation l / (4 pi)
  T smoothing;       ///< d²
  T spin;            ///< 1.5 times the sum of the sizes of their moments
};

/// The `share` of a segment that lies `along` it.
template <Real T>
VORTICA_FORMULA Particle<T> particle_on(const Source<T>& source, T along, T share) {
  return {mul_add(along, source.edge, source.left), (share / 2) * source.moment, source.smoothing,
          share / 2 * source.spin};
}

/// Both models have the form u = factor (arm x moment). What a caller leaves unread costs nothing.
template <class V>
struct Influence {
  Triple<V> arm;  ///< a or b: either gives the same cross product.
  V factor;
  Triple<V> slope;  ///< The gradient of `factor`.
  V overlap;  ///< About 1 inside the core, falling as d² / distance² outside; with no core, 1.
};

/// The terms of the core kernel, whose factor is (1/A + 1/B) / E with E = (A + B)² - l.l.
template <class V>
struct CoreTerms {
  Triple<V> a, b, arm;
  V sum;  ///< A + B
  V inverse_a, inverse_b, inverse_e;
  V factor;
  Triple<V> descent;  ///< -grad(E) / E
};

/// Segments up to this many core radii long may use `short_terms`.
inline constexpr double longest_short_segment = 8;

/// The quick form. E cancels beside the segment, by a factor of up to 1 + (|l| / 2d)².
template <class V, Real T>
VORTICA_FORMULA CoreTerms<V> short_terms(const Source<T>& source, const Triple<V>& x) {
  const Triple<V> l = broadcast<V>(source.edge);
  const Triple<V> a = broadcast<V>(source.left) - x;
  const V a2 = dot_add(a, a, V(source.smoothing));
  const V b2 = a2 + dot_add(a, broadcast<V>(source.double_edge), V(source.length2));
  CoreTerms<V> terms;
  if constexpr (has_estimates<V>) {
    terms.inverse_a = inverse_root(a2);
    terms.inverse_b = inverse_root(b2);
    terms.sum = mul_add(a2, terms.inverse_a, b2 * terms.inverse_b);
    const V e = mul_sub(terms.sum, terms.sum, V(source.length2));
    terms.inverse_e = reciprocal(e);
    terms.factor = quotient(terms.inverse_a + terms.inverse_b, e);
  } else {  // One division gives all three reciprocals.
    const V size_a = root(a2);
    const V size_b = root(b2);
    terms.sum = size_a + size_b;
    const V e = mul_sub(terms.sum, terms.sum, V(source.length2));
    const V inverse = reciprocal(size_a * size_b * e);
    terms.inverse_a = inverse * e * size_b;
    terms.inverse_b = inverse * e * size_a;
    terms.inverse_e = inverse * (size_a * size_b);
    terms.factor = inverse * terms.sum;
  }
  terms.a = terms.arm = a;
  terms.b = a + l;
  terms.descent =
      (V(2) * terms.sum * terms.inverse_e) * mul_add(terms.inverse_a, a, terms.inverse_b * terms.b);
  return terms;
}

/// The form for long, thin or coreless segments. With p = a.b + d², E / 2 is A B + p, which beside
/// the segment (p < 0) is taken as N / M, with N = |a x l|² + d² l.l and M = A B - p.
template <class V, Real T>
VORTICA_FORMULA CoreTerms<V> thin_terms(const Source<T>& source, const Triple<V>& x) {
  const V zero(0);
  const V d2(source.smoothing);
  const Triple<V> l = broadcast<V>(source.edge);
  const Triple<V> a = broadcast<V>(source.left) - x;
  const Triple<V> b = broadcast<V>(source.right) - x;
  const V a2 = dot_add(a, a, d2);
  const V b2 = dot_add(b, b, d2);
  const V p = dot_add(a, b, d2);
  const Triple<V> arm = choose(a2 < b2, a, b);  // The nearer end loses fewer digits.
  const Triple<V> normal = cross(arm, l);
  const V n = dot_add(normal, normal, V(source.smoothing * source.length2));

  const auto beside = p < zero;
  const auto clear = V(source.on_line) < choose(beside, n, lesser(a2, b2) * V(source.length2));
  const V inverse_a = choose(clear, inverse_root(a2), zero);
  const V inverse_b = choose(clear, inverse_root(b2), zero);
  const V size_a = a2 * inverse_a;
  const V size_b = b2 * inverse_b;
  const V m = mul_add(size_a, size_b, magnitude(p));
  const V inverse = choose(clear, reciprocal(choose(beside, n, m)), zero);

  const V inverse_e = V(0.5) * choose(beside, m * inverse, inverse);
  const V sum = size_a + size_b;
  const Triple<V> slope_m = a + b - mul_add(size_b * inverse_a, a, (size_a * inverse_b) * b);
  const Triple<V> descent =
      choose(beside, mul_add(V(2) * inverse, cross(l, normal), reciprocal(m) * slope_m),
             (sum * inverse) * mul_add(inverse_a, a, inverse_b * b));
  return {.a = a,
          .b = b,
          .arm = arm,
          .sum = sum,
          .inverse_a = inverse_a,
          .inverse_b = inverse_b,
          .inverse_e = inverse_e,
          .factor = (inverse_a + inverse_b) * inverse_e,
          .descent = choose(clear, descent, Triple<V>{zero, zero, zero})};
}

template <class V, Real T>
VORTICA_FORMULA Influence<V> core_influence(const Source<T>& source, const CoreTerms<V>& t) {
  const V weight_a = t.inverse_a * t.inverse_a * (t.inverse_a * t.inverse_e);
  const V weight_b = t.inverse_b * t.inverse_b * (t.inverse_b * t.inverse_e);
  return {.arm = t.arm,
          .factor = t.factor,
          .slope = mul_add(weight_a, t.a, mul_add(weight_b, t.b, t.factor * t.descent)),
          .overlap =
              mul_add(V(source.smoothing) * t.inverse_e,
                      mul_add(V(source.length2), t.inverse_a * t.inverse_b, V(4)), V(source.bare))};
}

/// The Rosenhead-Moore kernel itself.
template <class V, Real T>
VORTICA_FORMULA Influence<V> particle_influence(const Particle<T>& source, const Triple<V>& x) {
  const Triple<V> a = broadcast<V>(source.position) - x;
  const V inverse = inverse_root(dot_add(a, a, V(source.smoothing)));
  const V inverse2 = inverse * inverse;
  const V factor = inverse * inverse2;
  return {a, factor, (V(3) * inverse2 * factor) * a, V(source.smoothing) * inverse2};
}

/// Equation 4: u = circulation / (4 pi) g (a x b) / h, with h = |a x b|² + R and
/// g = (b / (|b| + R) - a / (|a| + R)).l. So that nothing cancels, g is put over one denominator:
/// g = ((|a| + |b|) m + R l.l) / ((|a| + R) (|b| + R)), where m = |a| |b| - a.b, which away from
/// the segment (a.b > 0) is taken as |a x b|² / (|a| |b| + a.b).
template <class V, Real T>
VORTICA_FORMULA Influence<V> paper_influence(const Source<T>& source, const Triple<V>& x) {
  const V zero(0);
  const V r(source.smoothing);
  const V tiny(std::numeric_limits<T>::min());  // Keeps a / |a| finite at an end.
  const Triple<V> l = broadcast<V>(source.edge);
  const Triple<V> a = broadcast<V>(source.left) - x;
  const Triple<V> b = broadcast<V>(source.right) - x;
  const V a2 = dot_add(a, a, tiny);
  const V b2 = dot_add(b, b, tiny);
  const V inverse_a = inverse_root(a2);
  const V inverse_b = inverse_root(b2);
  const V size_a = a2 * inverse_a;
  const V size_b = b2 * inverse_b;
  const V p = dot(a, b);
  const Triple<V> arm = choose(a2 < b2, a, b);  // At an end, m is 0 only if this is.
  const Triple<V> normal = cross(arm, l);
  const V normal2 = dot(normal, normal);

  const auto beside = p < zero;
  const V wide = mul_add(size_a, size_b, magnitude(p));
  const V inverse_wide = reciprocal(wide);
  const V m = choose(beside, wide, normal2 * inverse_wide);
  const V soft = reciprocal((size_a + r) * (size_b + r));
  const V g = mul_add(size_a + size_b, m, V(source.smoothing * source.length2)) * soft;
  const V h = normal2 + r;
  const V inverse_h = reciprocal(h);
  const V factor = V(0.5) * g * inverse_h;

  // Each `fall` is minus a gradient.
  const Triple<V> unit_a = inverse_a * a;
  const Triple<V> unit_b = inverse_b * b;
  const Triple<V> fall_h = V(2) * cross(l, normal);
  const Triple<V> fall_product = mul_add(size_b, unit_a, size_a * unit_b);
  const Triple<V> fall_m =
      choose(beside, fall_product - (a + b), inverse_wide * (fall_h - m * (fall_product + a + b)));
  const Triple<V> fall_g = soft * (mul_add(size_a + size_b, fall_m, m * (unit_a + unit_b)) -
                                   g * mul_add(r, unit_a + unit_b, fall_product));
  const Triple<V> slope = inverse_h * (factor * fall_h - V(0.5) * fall_g);

  const auto clear = V(source.on_line) < h;
  return {.arm = arm,
          .factor = choose(clear, factor, zero),
          .slope = choose(clear, slope, Triple<V>{zero, zero, zero}),
          .overlap = zero};
}

}  // namespace lanes
}  // namespace vortica
