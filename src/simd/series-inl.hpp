// Included once for each instruction set: see dispatch.cpp.
#if defined(VORTICA_SIMD_SERIES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef VORTICA_SIMD_SERIES_INL
#undef VORTICA_SIMD_SERIES_INL
#else
#define VORTICA_SIMD_SERIES_INL
#endif

#include "simd/pack-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace vortica::cpu::HWY_NAMESPACE {

/// T_0(t) to T_{order - 1}(t).
template <std::size_t order, class P>
HWY_INLINE std::array<P, order> chebyshev_basis(const P& t) {
  std::array<P, order> basis;
  basis[0] = P(1);
  basis[1] = t;
  VORTICA_UNROLL
  for (std::size_t k = 2; k < order; ++k) basis[k] = mul_sub(t + t, basis[k - 1], basis[k - 2]);
  return basis;
}

/// The polynomial that is 1 at node `i` and 0 at the others.
template <std::size_t order, class P, Real T>
HWY_INLINE P lagrange(const NodeTable<T>& table, std::size_t i, const P& at) {
  P product(table.scales[i]);
  VORTICA_UNROLL
  for (std::size_t k = 0; k < order; ++k) {
    if (k != i) product = product * (at - P(table.grid[2][k]));
  }
  return product;
}

/// Sums the terms T_i(x) T_j(y) T_k(z). Those outside a ball of radius about `order` are smaller
/// than the ones that the series lacks anyway, and are left out.
template <std::size_t order, class P, Real T>
HWY_INLINE P sum_series(const T* coefficients, const std::array<P, order>& x,
                        const std::array<P, order>& y, const std::array<P, order>& z) {
  constexpr std::size_t ball = order * order - 3;
  P total(0);
  VORTICA_UNROLL
  for (std::size_t k = 0; k < order; ++k) {
    P plane(0);
    VORTICA_UNROLL
    for (std::size_t j = 0; j < order; ++j) {
      if (j * j + k * k > ball) continue;
      const T* row = coefficients + k * plane_size(order) + j * order;
      P line(row[0]);
      VORTICA_UNROLL
      for (std::size_t i = 1; i < order; ++i) {
        if (i * i + j * j + k * k <= ball) line = mul_add(x[i], P(row[i]), line);
      }
      plane = j == 0 ? line : mul_add(y[j], line, plane);
    }
    total = k == 0 ? plane : mul_add(z[k], plane, total);
  }
  return total;
}

template <std::size_t order, Real T>
HWY_NOINLINE HWY_FLATTEN T evaluate_series_of(const lanes::Interpolation<T>& box,
                                              Rows<T> coefficients, Rows<T> points,
                                              std::size_t count, Rows<T> values) {
  using P = Pack<T>;
  const std::size_t components = lanes::component_count(box.quantity);
  const Triple<T> centre = box.centre;
  const Triple<T> scale{1 / box.half_size.x, 1 / box.half_size.y, 1 / box.half_size.z};
  P reach(0);
  for (std::size_t i = 0; i < count; i += P::width) {
    const Triple<P> offset = load_triple<P>(points, i) - lanes::broadcast<P>(centre);
    const auto x = chebyshev_basis<order>(offset.x * P(scale.x));
    const auto y = chebyshev_basis<order>(offset.y * P(scale.y));
    const auto z = chebyshev_basis<order>(offset.z * P(scale.z));
    reach = greater(greater(reach, magnitude(x[1])), greater(magnitude(y[1]), magnitude(z[1])));
    for (std::size_t c = 0; c < components; ++c) {
      sum_series(coefficients[c], x, y, z).store(values[c] + i);
    }
  }
  return reach.highest();
}

template <std::size_t order, Real T, bool adds = false>
HWY_NOINLINE HWY_FLATTEN void transform_of(std::size_t components, AxisMaps<T> maps, Rows<T> from,
                                           Rows<T> to) {
  // x and y are applied together, as one matrix on a plane: a line would not fill a register.
  using P = Pack<T>;
  for (std::size_t c = 0; c < components; ++c) {
    for (std::size_t column = 0; column < order * order; column += P::width) {
      std::array<P, order> planes;
      VORTICA_UNROLL
      for (std::size_t k = 0; k < order; ++k) planes[k] = P(0);
      for (std::size_t j = 0; j < order; ++j) {
        VORTICA_UNROLL
        for (std::size_t i = 0; i < order; ++i) {
          const P weight = P::load(maps[i] + column) * P::load(maps[order + j] + column);
          VORTICA_UNROLL
          for (std::size_t k = 0; k < order; ++k) {
            planes[k] =
                mul_add(weight, P(from[c][k * plane_size(order) + j * order + i]), planes[k]);
          }
        }
      }
      for (std::size_t out = 0; out < order; ++out) {
        T* result = to[c] + out * plane_size(order) + column;
        P value = adds ? P::load(result) : P(0);
        VORTICA_UNROLL
        for (std::size_t k = 0; k < order; ++k) {
          value = mul_add(P(maps[2 * order + k][out]), planes[k], value);
        }
        value.store(result);
      }
    }
  }
}

template <std::size_t order, Real T>
HWY_NOINLINE HWY_FLATTEN void inherit_of(const NodeTable<T>& table,
                                         const lanes::Interpolation<T>& outer, Rows<T> from,
                                         const lanes::Interpolation<T>& inner, Rows<T> to) {
  using P = Pack<T>;
  alignas(64) std::array<T, 3 * order * plane_size(order)> storage;
  const AxisMaps<T> maps{storage.data(), plane_size(order)};
  constexpr std::array axes{&Triple<T>::x, &Triple<T>::y, &Triple<T>::z};
  VORTICA_UNROLL
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const T scale = 1 / outer.half_size.*axes[axis];
    const P centre((inner.centre.*axes[axis] - outer.centre.*axes[axis]) * scale);
    const P half(inner.half_size.*axes[axis] * scale);
    for (std::size_t column = 0; column < (axis == 2 ? order : order * order); column += P::width) {
      const P at = mul_add(half, P::load(table.grid[axis] + column), centre);
      VORTICA_UNROLL
      for (std::size_t i = 0; i < order; ++i) {
        lagrange<order>(table, i, at).store(maps[axis * order + i] + column);
      }
    }
  }
  transform_of<order, T, true>(lanes::component_count(inner.quantity), maps, from, to);
}

template <std::size_t order, Real T>
HWY_NOINLINE HWY_FLATTEN T probe_error2_of(std::size_t components, const T* weights, Rows<T> values,
                                           Rows<T> exact) {
  using P = Pack<T>;
  P worst(0);
  for (std::size_t probe = 0; probe < probe_count; probe += P::width) {
    P error2(0);
    for (std::size_t c = 0; c < components; c += 3) {
      std::array<Triple<P>, order> columns;  // Summed apart, to hide their latency.
      VORTICA_UNROLL
      for (std::size_t i = 0; i < order; ++i) columns[i] = {P(0), P(0), P(0)};
      for (std::size_t line = 0; line < order * order; ++line) {
        VORTICA_UNROLL
        for (std::size_t i = 0; i < order; ++i) {
          const std::size_t node = line / order * plane_size(order) + line % order * order + i;
          const Triple<P> value{P(values[c][node]), P(values[c + 1][node]), P(values[c + 2][node])};
          columns[i] = mul_add(P::load(weights + (line * order + i) * probe_count + probe), value,
                               columns[i]);
        }
      }
      Triple<P> miss = load_triple<P>(exact, probe, c);
      VORTICA_UNROLL
      for (std::size_t i = 0; i < order; ++i) miss = miss - columns[i];
      error2 = dot_add(miss, miss, error2);
    }
    worst = greater(worst, error2);
  }
  return worst.highest();
}

/// The one of a loop's versions, given in the order of `orders`, that is compiled for `order`.
template <class Loop>
Loop for_order(std::size_t order, const std::array<Loop, orders.size()>& versions) {
  return versions[static_cast<std::size_t>(std::ranges::find(orders, order) - orders.begin())];
}

// NOLINTBEGIN(bugprone-macro-parentheses): `loop` names a template.
#define VORTICA_FOR_ORDER(loop, order) \
  for_order(order, std::array{&loop<orders[0], T>, &loop<orders[1], T>, &loop<orders[2], T>})
// NOLINTEND(bugprone-macro-parentheses)

template <Real T>
T evaluate_series(const lanes::Interpolation<T>& box, Rows<T> coefficients, Rows<T> points,
                  std::size_t count, Rows<T> values) {
  return VORTICA_FOR_ORDER(evaluate_series_of, box.order)(box, coefficients, points, count, values);
}

template <Real T>
void transform(std::size_t order, std::size_t components, AxisMaps<T> maps, Rows<T> from,
               Rows<T> to) {
  VORTICA_FOR_ORDER(transform_of, order)(components, maps, from, to);
}

template <Real T>
void inherit(const NodeTable<T>& table, const lanes::Interpolation<T>& outer, Rows<T> from,
             const lanes::Interpolation<T>& inner, Rows<T> to) {
  VORTICA_FOR_ORDER(inherit_of, table.order)(table, outer, from, inner, to);
}

template <Real T>
T probe_error2(std::size_t order, std::size_t components, const T* weights, Rows<T> values,
               Rows<T> exact) {
  return VORTICA_FOR_ORDER(probe_error2_of, order)(components, weights, values, exact);
}

}  // namespace vortica::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
