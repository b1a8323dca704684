#pragma once

// What is drawn in the ship to show the way.

#include "model/motion.hpp"
#include "scene/ship_renderer.hpp"

namespace vortica::drill {

inline Mark mark_at(Marker marker, const Vector3d& point, const Vector3d& way = Vector3d::UnitX()) {
  return {marker, Eigen::Translation3d(point) *
                      Eigen::AngleAxisd(heading_of(way) * degree, Vector3d::UnitZ()) *
                      Eigen::AngleAxisd(-pitch_of(way) * degree, Vector3d::UnitY())};
}

/// Arrows on the floor for the next stretch, and beads up or down each ladder.
inline void mark_route(const Route& route, const Layout& layout, std::vector<Mark>& marks) {
  constexpr std::size_t most_points = 160;
  constexpr double spacing = 0.9;  // m
  const Path& path = route.path;
  double since = 0;
  // From the start, so that the arrows stay put as the trainee passes them.
  for (std::size_t i = 0; i + 1 < std::min(path.size(), route.next + most_points); ++i) {
    const Vector3d way = path[i + 1].feet - path[i].feet;
    if (const std::optional<std::size_t> ladder = path[i].ladder) {
      const auto& climb = layout.ladders[*ladder].way;
      const Vector3d rungs = climb[0] + 0.3 * layout.ladders[*ladder].facing;
      for (int rung = 1; i >= route.next && 0.3 * rung < climb[1].z() - climb[0].z() + 1; ++rung)
        marks.push_back(mark_at(Marker::bead, rungs + upwards(0.3 * rung)));
    } else if (since += way.norm(); since >= spacing) {
      since = 0;
      if (i >= route.next)
        marks.push_back(mark_at(Marker::arrow, path[i].feet + upwards(0.12), way));
    }
  }
  marks.push_back(mark_at(Marker::landing, route.end.feet + upwards(0.05)));
}

/// It is drawn from the right hand, since seen from its own plane it would be a straight line.
inline void mark_arc(const Arc& arc, const Stance& stance, std::vector<Mark>& marks) {
  constexpr std::size_t beads_to_a_piece = 3;
  const std::size_t count = beads_to_a_piece * (arc.points.size() - 1);
  for (std::size_t i = 5; i < count; ++i) {
    const std::size_t piece = i / beads_to_a_piece;
    const double along = static_cast<double>(i % beads_to_a_piece) / beads_to_a_piece;
    const double aside = 0.35 * (1 - static_cast<double>(i) / static_cast<double>(count));
    marks.push_back(mark_at(arc.landing ? Marker::bead : Marker::refused_bead,
                            arc.points[piece] +
                                along * (arc.points[piece + 1] - arc.points[piece]) +
                                aside * direction_of(stance.heading - 90)));
  }
  if (arc.landing) marks.push_back(mark_at(Marker::landing, *arc.landing + upwards(0.05)));
}

}  // namespace vortica::drill
