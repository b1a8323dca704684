#pragma once

// Moves the ends of the segments with the flow, which also turns and stretches them.

#include "summation.hpp"
#include "surroundings.hpp"

namespace vortica::device {

/// The ends at which to sum, of the 2 i for left ends and the 2 i + 1 for right ones. `joints` has
/// the `joined_to` of each segment.
inline std::span<Index> select_ends(Gpu& gpu, std::span<const Index> joints) {
  return select(gpu, 2 * joints.size(), [=] VORTICA_HOST_DEVICE(Index end) -> bool {
    return end % 2 == 1 || joints[end / 2] == end / 2;
  });
}

struct EndFlow {
  EndVelocities velocity;
  double left_spin;
  double right_spin;
};

/// Sets `flow` to the velocities of the ends through the wind, with `live` placed as `segments`.
template <Real T>
void sum_at_ends(Gpu& gpu, const SegmentView& segments, const LiveSegmentTable<Span>& live,
                 const Conditions& conditions, std::span<EndFlow> flow) {
  const auto frame = gpu.frame();
  const Scene& scene = conditions.scene;
  const SegmentView all = with_reaction(gpu, segments, conditions);
  const Vector3d origin = choose_origin(gpu, all);
  const std::span<Vector3<T>> ends = gpu.scratch<Vector3<T>>(2 * segments.size());
  const std::span<Index> joints = gpu.scratch<Index>(segments.size());
  for_each(gpu, segments.size(), [=] VORTICA_HOST_DEVICE(std::size_t i) {
    joints[i] = static_cast<Index>(joined_to(segments, live, i));
    ends[2 * i] = (segments.left[i] - origin).template cast<T>();
    ends[2 * i + 1] = (segments.right[i] - origin).template cast<T>();
  });
  const std::span<T> sums = gpu.scratch<T>(4 * ends.size());
  const Sources<T> sources =
      prepare_sources<T>(gpu, all, {.model = scene.model, .R = scene.R}, origin);
  sum<T>(gpu, sources,
         {.points = ends,
          .chosen = select_ends(gpu, joints),
          .origin = Vector3d::Zero(),
          .result = sums,
          .quantity = lanes::Quantity::velocity_and_spin,
          .tolerance = scene.tolerance});
  for_each(gpu, segments.size(), [=] VORTICA_HOST_DEVICE(std::size_t i) {
    const std::size_t before = joints[i];
    const std::span<T> left = sums.subspan(4 * (before == i ? 2 * i : 2 * before + 1), 4);
    const std::span<T> right = sums.subspan(4 * (2 * i + 1), 4);
    flow[i] = {{Vector3d(left[0], left[1], left[2]), Vector3d(right[0], right[1], right[2])},
               left[3],
               right[3]};
    add_buoyancy(segments, live, i, flow[i].velocity);
  });
}

inline Spin fastest_spin(Gpu& gpu, const LiveSegmentTable<Span>& segments,
                         std::span<const EndFlow> flow) {
  return reduce(
      gpu, segments.size(), Spin(),
      [=] VORTICA_HOST_DEVICE(Index i) -> Spin {
        return spin_of(segments, i, flow[i].left_spin, flow[i].right_spin);
      },
      [] VORTICA_HOST_DEVICE(const Spin& a, const Spin& b) -> Spin { return faster(a, b); });
}

/// Turns the velocities in `flow` into their means over a sub-step of this `length`, by RK3.
template <Real T>
void average_stages(Gpu& gpu, const LiveSegmentTable<Span>& segments, const Conditions& conditions,
                    double length, std::span<EndFlow> flow) {
  const auto frame = gpu.frame();
  const auto probes = copy_of(gpu, view_of<SegmentView>(segments));
  const std::span<EndVelocities> mean = gpu.scratch<EndVelocities>(segments.size());
  gpu.stream().fill(mean.data(), 0, mean.size_bytes());
  for (const Stage stage : rk3_stages) {
    for_each(gpu, segments.size(), [=] VORTICA_HOST_DEVICE(std::size_t i) {
      take_stage(segments, i, stage, length, flow[i].velocity, mean[i], probes);
      flow[i].velocity = mean[i];
    });
    if (stage.lookahead > 0)
      sum_at_ends<T>(gpu, view_of<SegmentView>(probes), segments, conditions, flow);
  }
}

/// Not a template, so that this large kernel is compiled once for both precisions.
inline void apply_motion(Gpu& gpu, const LiveSegmentTable<Span>& segments, const Motion& move,
                         std::span<const EndFlow> flow) {
  move_all(gpu, "segment", segments.id, [=] VORTICA_HOST_DEVICE(std::size_t i) -> bool {
    return move(segments, i, flow[i].velocity);
  });
}

template <Real T>
Pace move_segments(Gpu& gpu, const LiveSegmentTable<Span>& segments, const Conditions& conditions,
                   const Collider& collider, const Pace& before) {
  const Scene& scene = conditions.scene;
  const std::span<EndFlow> flow = gpu.scratch<EndFlow>(segments.size());
  sum_at_ends<T>(gpu, view_of<SegmentView>(segments), segments, conditions, flow);
  const Pace pace = before.next(scene, fastest_spin(gpu, segments, flow));
  if (scene.chosen_integrator() == Integrator::rk3)
    average_stages<T>(gpu, segments, conditions, pace.history.now, flow);

  apply_motion(gpu, segments, Motion(scene, pace.history, collider), flow);
  return pace;
}

}  // namespace vortica::device
