#pragma once

// Interpolation at the ends of the lanes' paths, with no gather instructions. Neighbours in a flow
// mostly travel the same whole number of cells, so a few plain loads serve all the lanes.

#include "vortica/grid/sweep.hpp"

namespace vortica::grid {

template <class P, int D>
class Reach {
 public:
  using T = typename P::Scalar;
  using Corners = std::array<P, 1U << D>;

  /// The paths are `way` times `travel`, in cells. They stop at the values numbered 0 and `last`.
  VORTICA_FORMULA Reach(const Spot<P, D>& spot, const std::array<P, D>& travel, T way,
                        const std::array<T, 3>& last) {
    std::array<P, D> whole;
    std::array<std::array<T, P::width>, D> of_lane;
    for (int axis = 0; axis < D; ++axis) {
      const P room = P(last[axis]) - spot.place(axis);
      const P path = lesser(greater(P(way) * travel[axis], P(0) - spot.place(axis)), room);
      whole[axis] = lesser(round_down(path), room - P(1));
      share_[axis] = path - whole[axis];
      whole[axis].store(of_lane[axis].data());
    }
    for (auto waiting = spot.inside(); any(waiting); ++groups_) {
      const int lane = first_of(waiting);
      auto alike = waiting;
      Index start = spot.at;
      for (int axis = 0; axis < D; ++axis) {
        alike = alike & (whole[axis] == P(of_lane[axis][lane]));
        start += static_cast<Index>(of_lane[axis][lane]) * spot.stride[axis];
      }
      lanes_[groups_] = alike;
      start_[groups_] = start;
      waiting = waiting ^ alike;
    }
  }

  /// The values around each end.
  VORTICA_FORMULA Corners corners(const Spot<P, D>& spot, const T* values) const {
    Corners found;
    VORTICA_UNROLL
    for (unsigned i = 0; i < found.size(); ++i) {
      found[i] = P::load(values + start_[0] + corner_offset(spot.stride, i));
    }
    for (int group = 1; P::width > 1 && group < groups_; ++group) {
      VORTICA_UNROLL
      for (unsigned i = 0; i < found.size(); ++i) {
        found[i] =
            choose(lanes_[group], P::load(values + start_[group] + corner_offset(spot.stride, i)),
                   found[i]);
      }
    }
    return found;
  }

  [[nodiscard]] VORTICA_FORMULA P between(Corners values) const {
    VORTICA_UNROLL
    for (int axis = D - 1; axis >= 0; --axis) {
      const int half = 1 << axis;
      VORTICA_UNROLL
      for (int i = 0; i < half; ++i) {
        values[i] = mul_add(share_[axis], values[i + half] - values[i], values[i]);
      }
    }
    return values[0];
  }

 private:
  std::array<P, D> share_;
  int groups_ = 0;  ///< Of lanes that travel the same whole cells.
  std::array<decltype(P() < P()), P::width> lanes_;
  std::array<Index, P::width> start_;
};

}  // namespace vortica::grid
