// Included once for each instruction set: see dispatch.cpp.
#if defined(VORTICA_SIMD_SORTING_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef VORTICA_SIMD_SORTING_INL
#undef VORTICA_SIMD_SORTING_INL
#else
#define VORTICA_SIMD_SORTING_INL
#endif

#include <limits>

#include "simd/pack-inl.hpp"
#include "vortica/core/range.hpp"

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
HWY_FLATTEN bool displace(std::span<Vector3<T>> points, const Vector3<T>* velocity,
                          const Triple<T>& wind, T dt) {
  // The points are taken as one row of numbers, along which the wind repeats.
  using P = Pack<T>;
  std::array<T, 3 * P::width> winds;
  for (std::size_t i = 0; i < winds.size(); ++i)
    winds[i] = std::array{wind.x, wind.y, wind.z}[i % 3];
  T* x = points.front().data();
  const T* u = velocity->data();
  const auto limit = static_cast<T>(largest_value);
  P escaped(0);
  std::size_t i = 0;
  while (i + winds.size() <= 3 * points.size()) {
    for (std::size_t part = 0; part < winds.size(); part += P::width, i += P::width) {
      const P moved = P::load(x + i) + P(dt) * (P::load(u + i) + P::load(&winds[part]));
      moved.store(x + i);
      escaped = choose(magnitude(moved) < P(limit), escaped, P(1));
    }
  }
  bool in_range = escaped.highest() == 0;
  for (; i < 3 * points.size(); ++i) {
    x[i] += dt * (u[i] + winds[i % 3]);
    in_range = in_range && std::abs(x[i]) < limit;
  }
  return in_range;
}

/// A rearrangement of lanes. It is worked out once and applied to every row, which is quicker than
/// compressing each.
template <Real T>
struct Shuffle {
  static constexpr typename Pack<T>::Descriptor d{};
  static constexpr hn::RebindToUnsigned<typename Pack<T>::Descriptor> integers{};

  hn::Vec<decltype(integers)> from;

  /// Brings the lanes in `mask` to the front, in order.
  static Shuffle to_front(const Test<T>& test) {
    return {hn::Compress(hn::Iota(integers, 0), hn::RebindMask(integers, test.mask))};
  }

  /// Brings the `front_count` lanes in `front` to the front, and those in `back` to the back.
  static Shuffle to_ends(const Test<T>& front, std::size_t front_count, const Test<T>& back) {
    return {hn::IfThenElse(hn::FirstN(integers, front_count), to_front(front).from,
                           hn::Reverse(integers, to_front(back).from))};
  }

  Pack<T> operator()(const T* values) const {
    return Pack<T>(hn::TableLookupLanes(Pack<T>::load(values).v, hn::IndicesFromVec(d, from)));
  }
};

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

/// The sum of the `errors` that are below `limit`.
template <Real T>
HWY_INLINE T sum_below(const T* errors, std::size_t count, T limit) {
  using P = Pack<T>;
  P total(0);
  for (std::size_t i = 0; i < count; i += P::width) {
    const P error = P::load(errors + i);
    total = total + choose(error < P(limit), error, P(0));
  }
  return total.sum();
}

template <Real T>
HWY_FLATTEN Sifted<T> sift(const lanes::Interpolation<T>& interpolation, Allowance<T> allowance,
                           Rows<T> candidates, std::size_t count, Rows<T> lists) {
  using P = Pack<T, true>;
  const lanes::Interpolation<T> box = interpolation;  // A copy that the stores cannot alias.
  T* errors = lists[error_row];
  for (std::size_t i = 0; i < count; i += P::width) {
    const lanes::Candidate<P> segment{.left = load_triple<P>(candidates, i),
                                      .edge = load_triple<P>(candidates, i, 3),
                                      .smoothing = P::load(candidates[6] + i),
                                      .strength = P::load(candidates[7] + i),
                                      .inverse_length = P::load(candidates[8] + i)};
    choose(Test<T>{hn::FirstN(P::d, std::min(P::width, count - i))},
           lanes::interpolation_error(segment, box), P(std::numeric_limits<T>::max()))
        .store(errors + i);
  }

  // Many small errors can pull the same way, as those of a finely cut line do.
  T limit = allowance.each;
  T total = sum_below(errors, count, limit);
  while (total > allowance.total) {
    limit *= T(0.75) * allowance.total / total;
    total = sum_below(errors, count, limit);
  }

  std::size_t smooth_count = 0;
  for (std::size_t i = 0; i < count; i += P::width) {
    const Test<T> taken = P::load(errors + i) < P(limit);
    const T* tags = candidates[candidate_tag_row] + i;
    Shuffle<T>::to_front(taken)(tags).store(lists[smooth_row] + smooth_count);
    Shuffle<T>::to_front({hn::Not(taken.mask)})(tags).store(lists[near_row] + (i - smooth_count));
    smooth_count += hn::CountTrue(P::d, taken.mask);
  }
  return {smooth_count, limit, total};
}

template <Real T>
HWY_FLATTEN void hand_down(Rows<T> candidates, std::size_t count, Rows<T> lists, T limit,
                           Rows<T> to) {
  using P = Pack<T>;
  std::size_t kept = 0;
  for (std::size_t i = 0; i < count; i += P::width) {
    const Test<T> near{hn::Not((P::load(lists[error_row] + i) < P(limit)).mask)};
    const auto shuffle = Shuffle<T>::to_front(near);
    VORTICA_UNROLL
    for (std::size_t row = 0; row <= candidate_tag_row; ++row)
      shuffle(candidates[row] + i).store(to[row] + kept);
    kept += hn::CountTrue(P::d, near.mask);
  }
}

}  // namespace vortica::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
