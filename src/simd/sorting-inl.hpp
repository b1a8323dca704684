// Included once for each instruction set: see dispatch.cpp.
#if defined(VORTICA_SIMD_SORTING_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef VORTICA_SIMD_SORTING_INL
#undef VORTICA_SIMD_SORTING_INL
#else
#define VORTICA_SIMD_SORTING_INL
#endif

#include <limits>

#include "simd/shuffle-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace vortica::cpu::HWY_NAMESPACE {

/// Bounds that are kept lane by lane until the end of a loop.
template <Real T>
class LaneBounds {
  using P = Pack<T>;

 public:
  LaneBounds() {
    constexpr T far = std::numeric_limits<T>::max();
    low_ = {P(far), P(far), P(far)};
    high_ = {P(-far), P(-far), P(-far)};
  }

  void extend(const Test<T>& test, const Triple<P>& p) {
    low_ = choose(test, Triple<P>{lesser(low_.x, p.x), lesser(low_.y, p.y), lesser(low_.z, p.z)},
                  low_);
    high_ =
        choose(test, Triple<P>{greater(high_.x, p.x), greater(high_.y, p.y), greater(high_.z, p.z)},
               high_);
  }

  [[nodiscard]] Bounds<T> reduce() const {
    return {Vector3<T>(low_.x.lowest(), low_.y.lowest(), low_.z.lowest()),
            Vector3<T>(high_.x.highest(), high_.y.highest(), high_.z.highest())};
  }

 private:
  Triple<P> low_;
  Triple<P> high_;
};

template <Real T>
HWY_FLATTEN Bounds<T> load_points(std::span<const Vector3<T>> points, const Triple<T>& origin,
                                  std::size_t first_index, Rows<T> to) {
  using P = Pack<T>;
  const hn::RebindToUnsigned<typename P::Descriptor> integers;
  const Triple<P> shift = lanes::broadcast<P>(origin);
  auto index = hn::Iota(integers, static_cast<Tag<T>>(first_index));
  LaneBounds<T> lane_bounds;
  std::size_t i = 0;
  for (; i + P::width <= points.size(); i += P::width) {
    Triple<P> point;
    hn::LoadInterleaved3(P::d, points[i].data(), point.x.v, point.y.v, point.z.v);
    point = point - shift;
    lane_bounds.extend({hn::FirstN(P::d, P::width)}, point);
    store_triple(point, to, i);
    hn::StoreU(hn::BitCast(P::d, index), P::d, to[point_tag_row] + i);
    index = hn::Add(index, hn::Set(integers, P::width));
  }
  Bounds<T> bounds = i == 0 ? Bounds<T>() : lane_bounds.reduce();
  for (; i < points.size(); ++i) {
    const Vector3<T> point = points[i] - Vector3<T>(origin.x, origin.y, origin.z);
    bounds.extend(point);
    to[0][i] = point.x();
    to[1][i] = point.y();
    to[2][i] = point.z();
    to[point_tag_row][i] = to_tag<T>(first_index + i);
  }
  return bounds;
}

template <Real T>
HWY_FLATTEN Partition<T> partition(Rows<T> from, std::size_t count, std::size_t axis, T pivot,
                                   Rows<T> to) {
  // Each register is shuffled so that the low points lead and the high ones trail, and is stored
  // whole at both ends of the gap that is left. Later stores cover what does not belong. The odd
  // points go first, so that the last register fills the gap exactly.
  using P = Pack<T>;
  std::array<LaneBounds<T>, 2> bounds;
  std::size_t front = 0;
  std::size_t back = count;
  std::size_t taken = (count - 1) % P::width + 1;
  auto valid = hn::FirstN(P::d, taken);
  for (std::size_t i = 0; i < count;) {
    const auto below = (P::load(from[axis] + i) < P(pivot)).mask;
    const Test<T> low{hn::And(below, valid)};
    const Test<T> high{hn::AndNot(below, valid)};
    const std::size_t low_count = hn::CountTrue(P::d, low.mask);
    const auto shuffle = Shuffle<T>::to_ends(low, low_count, high);
    bounds[0].extend(low, load_triple<P>(from, i));
    bounds[1].extend(high, load_triple<P>(from, i));
    std::array<P, point_tag_row + 1> rows;
    VORTICA_UNROLL
    for (std::size_t row = 0; row < rows.size(); ++row) rows[row] = shuffle(from[row] + i);
    VORTICA_UNROLL
    for (std::size_t row = 0; row < rows.size(); ++row) {
      rows[row].store(to[row] + front);
      rows[row].store(to[row] + back - P::width);
    }
    front += low_count;
    back -= taken - low_count;
    i += taken;
    taken = P::width;
    valid = hn::FirstN(P::d, P::width);
  }
  return {front, {bounds[0].reduce(), bounds[1].reduce()}};
}

}  // namespace vortica::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
