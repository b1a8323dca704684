// Included once for each instruction set: see dispatch.cpp.
#if defined(VORTICA_SIMD_SHARING_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef VORTICA_SIMD_SHARING_INL
#undef VORTICA_SIMD_SHARING_INL
#else
#define VORTICA_SIMD_SHARING_INL
#endif

#include "simd/series-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace vortica::cpu::HWY_NAMESPACE {

template <std::size_t order, Real T>
HWY_NOINLINE HWY_FLATTEN void share_out_of(const NodeTable<T>& table, Rows<T> points,
                                           std::size_t count, Rows<T> shares) {
  using P = Pack<T>;
  Block<T, 3 * order> storage;
  const Rows<T> basis = storage.rows();
  for (std::size_t axis = 0; axis < 3; ++axis) {
    for (std::size_t p = 0; p < count; p += P::width) {
      const P at = P::load(points[axis] + p);
      VORTICA_UNROLL
      for (std::size_t i = 0; i < order; ++i) {
        lagrange<order>(table, i, at).store(basis[axis * order + i] + p);
      }
    }
  }
  for (std::size_t line = 0; line < order * order; ++line) {
    for (std::size_t first = 0; first < order; first += 2) {  // Orders are even.
      std::array<P, 8> total{P(0), P(0), P(0), P(0), P(0), P(0), P(0), P(0)};
      for (std::size_t p = 0; p < count; p += P::width) {
        const P across =
            P::load(basis[order + line % order] + p) * P::load(basis[2 * order + line / order] + p);
        VORTICA_UNROLL
        for (std::size_t i = 0; i < total.size(); ++i) {
          total[i] = mul_add(across * P::load(basis[first + i / 4] + p),
                             P::load(points[3 + i % 4] + p), total[i]);
        }
      }
      VORTICA_UNROLL
      for (std::size_t i = 0; i < total.size(); ++i) {
        shares[i % 4][line * order + first + i / 4] = total[i].sum();
      }
    }
  }
}

template <Real T>
void share_out(const NodeTable<T>& table, Rows<T> points, std::size_t count, Rows<T> shares) {
  VORTICA_FOR_ORDER(share_out_of, table.order)(table, points, count, shares);
}

}  // namespace vortica::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
