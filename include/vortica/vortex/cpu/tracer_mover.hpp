#pragma once

#include <algorithm>
#include <atomic>
#include <cstring>
#include <vector>

#include "vortica/vortex/backend.hpp"
#include "vortica/vortex/cpu/reaction.hpp"
#include "vortica/vortex/cpu/summation.hpp"

namespace vortica::cpu {

/// Moves tracers by one RK3 step through the frozen field of the segments.
template <Real T>
class TracerMover {
 public:
  void advance(Tracers<T>& tracers, const Segments& free, const Conditions& conditions,
               const Threads& threads) {
    if (tracers.size() == 0) return;
    const Scene& scene = conditions.scene;
    const Segments& segments = reaction_.sources(free, conditions);
    group_by_kind(tracers.kind, scene.kinds.size());
    velocity_.resize(tracers.size());
    threads.for_each(groups_.size(), [&](std::size_t kind) {
      Group& group = groups_[kind];
      if (group.runs.empty()) return;
      group.sources.assign(segments, {scene.model, scene.R, scene.kinds[kind].core_scale}, threads);
      group.summation.run(group.sources,
                          {.points = tracers.position,
                           .runs = group.runs,
                           .origin = group.sources.origin(),
                           .result = velocity_.front().data(),
                           .tolerance = scene.tolerance,
                           .dt = conditions.dt,
                           .wind = scene.passing_wind()},
                          threads);
    });
    move(tracers, conditions, threads);
  }

 private:
  /// The tracers of one kind, which see the same cores.
  struct Group {
    std::vector<Run> runs;
    Sources<T> sources;
    Summation<T> summation;
  };

  void group_by_kind(const std::vector<std::uint8_t>& kinds, std::size_t kind_count) {
    groups_.resize(kind_count);
    for (Group& group : groups_) group.runs.clear();
    constexpr std::size_t leap = 16;  // Runs are long: compare each stretch with itself, shifted.
    for (std::size_t begin = 0, end = 0; begin < kinds.size(); begin = end) {
      while (end + leap < kinds.size() && std::memcmp(&kinds[end], &kinds[end + 1], leap) == 0) {
        end += leap;
      }
      while (end < kinds.size() && kinds[end] == kinds[begin]) ++end;
      groups_[kinds[begin]].runs.push_back({begin, end});
    }
  }

  void move(Tracers<T>& tracers, const Conditions& conditions, const Threads& threads) const {
    const auto dt = static_cast<T>(conditions.dt);
    const auto wind = lanes::to_triple<T>(conditions.scene.wind);
    const Collider collider = conditions.walls.collider();
    std::atomic<bool> in_range = true;
    threads.for_pieces(
        tracers.size(), collider.empty() ? 16'384 : 4096, [&](std::size_t begin, std::size_t end) {
          const auto positions = std::span(tracers.position).subspan(begin, end - begin);
          std::vector<Vector3<T>> from;
          if (!collider.empty()) from.assign(positions.begin(), positions.end());
          if (!simd<T>().displace(positions, &tracers.remainder[begin], &velocity_[begin], wind,
                                  dt)) {
            in_range = false;
            return;
          }
          confine(tracers, begin, from, collider);
        });
    if (in_range) return;
    for (std::size_t i = 0; i < tracers.size(); ++i) {
      if (!any_value.holds(tracers.position[i])) blow_up("tracer", tracers.id[i]);
    }
  }

  /// Corrects the moves of the tracers from `first` on.
  static void confine(Tracers<T>& tracers, std::size_t first, std::span<const Vector3<T>> from,
                      const Collider& collider) {
    std::vector<std::size_t> doubtful(from.size());
    std::size_t count = 0;
    for (std::size_t i = 0; i < from.size(); ++i) {
      doubtful[count] = i;
      count += static_cast<std::size_t>(!collider.is_clear(
          from[i].template cast<double>(), tracers.position[first + i].template cast<double>()));
    }
    for (const std::size_t i : std::span(doubtful).first(count))
      collider.confine_tracer(tracers, first + i, from[i]);
  }

  Reaction reaction_;
  std::vector<Group> groups_;
  std::vector<Vector3<T>> velocity_;
};

}  // namespace vortica::cpu
