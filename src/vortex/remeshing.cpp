// A closed line stays closed, because the flow does work on free ends and on nothing else.

#include "vortica/vortex/remeshing.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "vortex/merger.hpp"
#include "vortica/vortex/buoyancy.hpp"
#include "vortica/vortex/cpu/neighbours.hpp"
#include "vortica/vortex/stretching.hpp"

namespace vortica {
namespace remeshing {
namespace {

std::size_t after(const LiveSegments& segments, std::size_t i) {
  return find_neighbour(segments, i, segments.next[i]);
}

void link(LiveSegments& segments, std::size_t from, std::size_t to) {
  segments.next[from] = segments.id[to];
  segments.previous[to] = segments.id[from];
}

/// Which segments are parts of closed lines of one circulation.
std::vector<bool> in_loops(const LiveSegments& segments) {
  std::vector<bool> looped(segments.size());
  std::vector<bool> seen(segments.size());
  for (std::size_t first = 0; first < segments.size(); ++first) {
    bool closed = !seen[first];
    std::size_t i = first;
    while (closed && !seen[i]) {
      seen[i] = true;
      const std::size_t next = after(segments, i);
      closed = next != i && segments.left[next] == segments.right[i] &&
               segments.circulation[next] == segments.circulation[i];
      i = next;
    }
    for (; closed && !looped[i]; i = after(segments, i)) looped[i] = true;
  }
  return looped;
}

std::vector<std::size_t> too_long(const LiveSegments& segments, double limit) {
  const std::vector<bool> looped = in_loops(segments);
  std::vector<std::size_t> found;
  for (std::size_t i = 0; i < segments.size(); ++i) {
    if (looped[i] &&
        (segments.right[i] - segments.left[i]).norm() > limit * segments.birth_length[i])
      found.push_back(i);
  }
  return found;
}

/// The first half keeps the id. The field does not change.
void split(LiveSegments& segments, std::size_t i, std::uint64_t id) {
  const std::size_t next = after(segments, i);
  const std::size_t half = segments.size();
  segments.buoyancy[i] /= 2;
  LiveSegments::for_each_channel(
      segments, [&](std::string_view, auto& values) { values.push_back(values[i]); });
  segments.id[half] = id;
  segments.left[half] = segments.right[i] = (segments.left[i] + segments.right[i]) / 2;
  for (auto* history : {&segments.last_velocity, &segments.older_velocity}) {
    EndVelocities& first = (*history)[i];
    (*history)[half].left = first.right = (first.left + first.right) / 2;
  }
  link(segments, i, half);
  link(segments, half, next);
}

/// Two segments of one circulation trade their right ends, and all that follows those.
void reconnect(LiveSegments& segments, std::size_t i, std::size_t j) {
  const std::size_t after_i = after(segments, i);
  link(segments, i, after(segments, j));
  link(segments, j, after_i);
  for (auto* sizes : {&segments.birth_length, &segments.core_radius})
    (*sizes)[i] = (*sizes)[j] = std::max((*sizes)[i], (*sizes)[j]);
  std::swap(segments.right[i], segments.right[j]);
  std::swap(segments.last_velocity[i].right, segments.last_velocity[j].right);
  std::swap(segments.older_velocity[i].right, segments.older_velocity[j].right);
}

/// `i` takes in `j`. In a loop, `j` is the one that follows it.
void merge(LiveSegments& segments, std::size_t i, std::size_t j, bool looped,
           const Remeshing& rules) {
  const Lump first(segments, i);
  const Lump second(segments, j);
  const Merger merger = (looped ? chord_of : sum_of)(first, second, rules.stretch_limit);
  if (looped) {
    reconnect(segments, i, j);  // This leaves nothing of `j`.
  } else {
    link(segments, i, i);
    segments.left[i] = merger.middle - merger.edge / 2;
    segments.right[i] = merger.middle + merger.edge / 2;
    segments.circulation[i] = merger.circulation;
    segments.remembered[i] = 0;
  }
  segments.core_radius[i] = merger.grain.core_radius;
  segments.birth_length[i] = looped
                                 ? merger.grain.birth_length
                                 : merger.edge.norm() / longest_under_budget(rules.stretch_limit);
  segments.buoyancy[i] += segments.buoyancy[j];
  if (second.size > first.size) segments.expiry[i] = segments.expiry[j];
  if (!rules.collider.empty())
    rules.collider.confine_segment(segments, i, first.middle, first.middle);
}

/// A way to be rid of a segment.
struct Economy {
  enum Kind : std::uint8_t { deletion, merging, reconnection };

  double harm = std::numeric_limits<double>::infinity();  ///< As `Merger::harm`.
  Kind kind = deletion;
  std::size_t first = 0;
  std::size_t second = first;

  auto operator<=>(const Economy&) const = default;
};

/// Finds each segment's least harmful economy, with the next on its line or the 16 that lie with
/// it.
class Appraisal {
 public:
  Appraisal(const LiveSegments& segments, const Remeshing& rules)
      : segments_(segments), rules_(rules), looped_(in_loops(segments)) {}

  [[nodiscard]] bool looped(std::size_t i) const { return looped_[i]; }

  /// In order of harm.
  [[nodiscard]] std::vector<Economy> economies(const Threads& threads) const {
    std::vector<cpu::Neighbours::Point> points(segments_.size());
    for (std::size_t i = 0; i < points.size(); ++i) points[i] = {Lump(segments_, i).middle, i};
    cpu::Neighbours neighbours;
    neighbours.arrange(points, threads);
    std::vector<Economy> best(points.size());
    const auto weigh = [&](Run group) {
      for (std::size_t p = group.begin; p < group.end; ++p) {
        best[p] = alone(points[p].owner);
        for (std::size_t q = group.begin; q < p; ++q) {
          const Economy both = together(points[p].owner, points[q].owner);
          if (!(both.harm < std::max(best[p].harm, best[q].harm))) continue;
          if (!rules_.collider.sees(points[p].position, points[q].position)) continue;
          best[p] = std::min(best[p], both);
          best[q] = std::min(best[q], both);
        }
      }
    };
    threads.for_pieces(neighbours.group_count(), 16, [&](std::size_t begin, std::size_t end) {
      for (std::size_t group = begin; group < end; ++group) weigh(neighbours.members(group));
    });
    std::ranges::sort(best);
    return best;
  }

 private:
  [[nodiscard]] Economy alone(std::size_t i) const {
    constexpr double harm_of_deletion = 8;  // Merging keeps the strength, so it is preferred.
    const Lump a(segments_, i);
    if (!looped_[i] || a.size == 0) return {harm_of_deletion * a.size, Economy::deletion, i};
    const std::size_t j = after(segments_, i);
    return {chord_of(a, {segments_, j}, rules_.stretch_limit).harm, Economy::merging, i, j};
  }

  [[nodiscard]] Economy together(std::size_t i, std::size_t j) const {
    const Lump a(segments_, i);
    const Lump b(segments_, j);
    if (looped_[i] != looped_[j] || a.size == 0) return {};
    if (!looped_[i]) return {sum_of(a, b, rules_.stretch_limit).harm, Economy::merging, i, j};
    if (segments_.circulation[i] != segments_.circulation[j] ||
        segments_.remembered[i] != segments_.remembered[j] || after(segments_, i) == j ||
        after(segments_, j) == i) {
      return {};
    }
    const Vector3d new_a = segments_.right[j] - segments_.left[i];
    const Vector3d new_b = segments_.right[i] - segments_.left[j];
    const double shorter = std::min(a.edge.norm(), b.edge.norm());
    if (std::max(new_a.norm(), new_b.norm()) >= 0.9 * shorter) return {};
    // At half its harm, because it also stops the two from being drawn out further.
    return {(a.harm_of_loop(a.edge.cross(new_a) / 2) + b.harm_of_loop(b.edge.cross(new_b) / 2)) / 2,
            Economy::reconnection, i, j};
  }

  const LiveSegments& segments_;
  const Remeshing& rules_;
  std::vector<bool> looped_;
};

/// Takes up to `most` of the least harmful economies, with no segment in two of them.
void economise(LiveSegments& segments, std::size_t most, const Remeshing& rules,
               RemeshReport& report, const Threads& threads) {
  enum Fate : std::uint8_t { untouched, changed, gone };
  std::vector<Fate> fate(segments.size(), untouched);
  const Appraisal appraisal(segments, rules);
  const std::vector<Economy> offers = appraisal.economies(threads);
  // What clashes is left for another round, which is better than taking a harmful offer now.
  for (const auto& [harm, kind, first, second] : std::span(offers).first(offers.size() / 4 + 1)) {
    if (fate[first] != untouched || fate[second] != untouched) continue;
    fate[first] = changed;
    fate[second] = kind == Economy::reconnection ? changed : gone;
    if (kind == Economy::reconnection) {
      reconnect(segments, first, second);  // Both are now short, and soon merged.
    } else if (kind == Economy::merging) {
      merge(segments, first, second, appraisal.looped(first), rules);
      ++report.merged;
    } else {
      ++report.deleted;
    }
    if (--most == 0) break;
  }
  keep_only(segments, runs_where(fate, [](Fate each) { return each != gone; }), threads);
}

}  // namespace
}  // namespace remeshing

bool needs_remeshing(const LiveSegments& segments, const Remeshing& rules) {
  return segments.size() > rules.budget ||
         !remeshing::too_long(segments, rules.stretch_limit).empty();
}

RemeshReport remesh(LiveSegments& segments, const Remeshing& rules, std::uint64_t& next_id,
                    const Threads& threads) {
  // One split a step keeps up with any flow that the step resolves.
  const std::vector<std::size_t> stretched = remeshing::too_long(segments, rules.stretch_limit);
  for (const std::size_t i : stretched) remeshing::split(segments, i, next_id++);
  RemeshReport report{.split = stretched.size()};
  if (segments.size() <= rules.budget) return report;
  // A little more than is needed, so that it is not needed in every step.
  const std::size_t target = rules.budget - rules.budget / 20;
  while (segments.size() > target)
    remeshing::economise(segments, segments.size() - target, rules, report, threads);
  return report;
}

}  // namespace vortica
