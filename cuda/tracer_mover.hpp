#pragma once

#include <set>

#include "summation.hpp"
#include "surroundings.hpp"

namespace vortica::device {

inline std::span<Index> select_kind(Gpu& gpu, std::span<const std::uint8_t> kinds,
                                    std::uint8_t kind) {
  return select(gpu, kinds.size(),
                [=] VORTICA_HOST_DEVICE(Index i) -> bool { return kinds[i] == kind; });
}

/// Moves tracers by one RK3 step through the frozen field of the segments. `kinds` holds at least
/// those that the tracers have.
template <Real T>
void move_tracers(Gpu& gpu, const Tracers<T, Span>& tracers, const std::set<std::uint8_t>& kinds,
                  const SegmentView& free, const Conditions& conditions, const Collider& collider) {
  if (tracers.size() == 0) return;
  const Scene& scene = conditions.scene;
  const SegmentView segments = with_reaction(gpu, free, conditions);
  const std::span<T> velocity = gpu.scratch<T>(3 * tracers.size());
  const Vector3d origin = choose_origin(gpu, segments);
  for (const std::uint8_t kind : kinds) {
    const auto frame = gpu.frame();
    const KernelChoice kernel{scene.model, scene.R, scene.kinds[kind].core_scale};
    const Sources<T> sources = prepare_sources<T>(gpu, segments, kernel, origin);
    sum<T>(gpu, sources,
           {.points = tracers.position,
            .chosen = kinds.size() == 1 ? sequence(gpu, tracers.size())
                                        : select_kind(gpu, tracers.kind, kind),
            .origin = origin,
            .result = velocity,
            .tolerance = scene.tolerance,
            .dt = conditions.dt,
            .wind = scene.passing_wind()});
  }

  const auto dt = static_cast<T>(conditions.dt);
  const Vector3<T> wind = scene.wind.cast<T>();
  move_all(gpu, "tracer", tracers.id, [=] VORTICA_HOST_DEVICE(std::size_t i) -> bool {
    const Vector3<T> step = dt * (Vector3<T>(&velocity[3 * i]) + wind);
    const Vector3<T> from = tracers.position[i];
    lanes::add_compensated(tracers.position[i], tracers.remainder[i], step);
    if (!Range().holds(tracers.position[i])) return false;
    if (!collider.empty()) collider.confine_tracer(tracers, i, from);
    return true;
  });
}

}  // namespace vortica::device
