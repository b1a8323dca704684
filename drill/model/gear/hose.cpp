#include "hose.hpp"

namespace vortica::drill {
namespace {

constexpr int steps_to_rest = 100;

/// The height at which a point of the hose would lie.
double bed_under(const Surroundings& around, const Vector3d& point) {
  const std::optional<Hit> hit =
      around.cast(point + upwards(0.25), point - upwards(4), StoppedBy::opaque_solids);
  return hit ? hit->point.z() + Hose::radius : point.z() - 4;
}

/// Where its last point is held, if anywhere.
std::optional<Vector3d> held_end(const Stage& stage, const Item& item) {
  if (item.holder) return item.position - 0.15 * item.way;
  if (!item.feeds) return {};
  const Item& fed = stage.state.items[*item.feeds];
  return fed.kind == Device::lance ? Vector3d(fed.position - fed.way)
                                   : fed.position + upwards(0.12);
}

/// Moves two points until they are from `least` to `most` apart.
void keep_apart(Vector3d& a, Vector3d& b, double least, double most, double stiffness) {
  const double distance = (b - a).norm();
  const double excess = distance - std::clamp(distance, least, most);
  if (excess == 0 || distance < 1e-9) return;
  const Vector3d pull = stiffness * excess / distance / 2 * (b - a);
  a += pull;
  b -= pull;
}

void solve_links(Hose& hose, const Vector3d& start, const std::optional<Vector3d>& end,
                 double stiffness) {
  std::vector<Vector3d>& points = hose.points;
  const std::size_t last = points.size() - 1;
  for (int sweep = 0; sweep < 8; ++sweep) {
    for (std::size_t n = 0; n < last; ++n) {
      const std::size_t i = sweep % 2 == 0 ? last - 1 - n : n;
      keep_apart(points[i], points[i + 1], Hose::link, Hose::link, 1);
      if (i + 2 <= last) keep_apart(points[i], points[i + 2], 1.7 * Hose::link, 10, stiffness);
    }
    points.front() = start;
    points.back() = end.value_or(points.back());
    for (std::size_t i = 1; i <= last; ++i) points[i].z() = std::max(points[i].z(), hose.floors[i]);
  }
}

/// Where a point ends up, once the one ahead of it has moved. If a wall is in its way or across its
/// link, it follows towards where that one was, as far as it must: so the hose is drawn round
/// corners.
Vector3d stop_at_walls(const Hose& hose, const Surroundings& around, std::size_t i) {
  const auto is_clear = [&](const Vector3d& from, const Vector3d& to) {
    const Vector3d over_sills = upwards(0.25);
    return (to - from).norm() < 1e-6 ||
           !around.cast(from + over_sills, to + over_sills, StoppedBy::opaque_solids);
  };
  const Vector3d& before = hose.before[i];
  const bool is_free = is_clear(before, hose.points[i]);
  if (i + 1 == hose.points.size()) return is_free ? hose.points[i] : before;
  const Vector3d& ahead = hose.points[i + 1];
  const Vector3d& behind = hose.before[i - 1];
  // Only a pull may take a point out of sight of the one behind, or slack would be wound round.
  const bool is_pulled =
      (ahead - before).norm() > std::max(1.05 * Hose::link, (behind - before).norm());
  const Vector3d& wish = hose.points[i];
  if (is_free && is_clear(wish, ahead) && (is_pulled || is_clear(behind, wish))) return wish;
  const Vector3d& led = hose.before[i + 1];
  constexpr int parts = 8;
  for (int part = is_pulled ? 1 : 0; part < parts; ++part) {
    Vector3d point = before + (led - before) * part / parts;
    if (is_clear(point, ahead)) return point;
  }
  return led;
}

/// Returns whether any point has moved.
bool collide(Hose& hose, const Surroundings& around, std::size_t free_points) {
  bool moved = false;
  bool is_led = true;
  for (std::size_t i = free_points; i > 0; --i) {
    Vector3d& point = hose.points[i];
    const Vector3d& before = hose.before[i];
    const bool lies = point.z() < hose.floors[i] + 0.01;
    if (lies && (point - before).norm() < 0.004) point = before;  // Static friction.
    if (is_led || point != before) point = stop_at_walls(hose, around, i);
    is_led = point != before;
    if (!is_led) continue;
    moved = moved || (point - before).norm() > 0.002;
    hose.floors[i] = bed_under(around, {point.x(), point.y(), std::max(point.z(), before.z())});
    point.z() = std::max(point.z(), hose.floors[i]);
  }
  return moved;
}

}  // namespace

void unroll(const Stage& stage, Item& item) {
  if (!item.hydrant) return;
  constexpr double coil = 0.42;  // m
  const Vector3d outlet = stage.outlet_of(*item.hydrant);
  const Vector3d front = stage.control(*item.hydrant).front();
  Vector3d middle = outlet + (coil + 0.1) * front;
  middle.z() = bed_under(stage.around(), middle);
  Hose& hose = item.hose = {};
  const auto links = static_cast<int>(stage.length_of(item) / Hose::link);
  for (int i = 0; i <= links; ++i) {
    const double turned = heading_of(-front) + i * Hose::link / coil / degree;
    const Vector3d coiled = middle + coil * direction_of(turned);
    const double to_outlet = std::max(1 - i / 2.0, 0.0);
    const double to_nozzle = std::max(1 - (links - i) / 4.0, 0.0);
    hose.points.emplace_back(coiled + to_outlet * (outlet - coiled) +
                             to_nozzle * (item.position - coiled));
    hose.floors.push_back(middle.z());
  }
  hose.before = hose.points;
}

void drag_hose(const Stage& stage, Item& item) {
  if (!item.hydrant) return;
  Hose& hose = item.hose;
  std::vector<Vector3d>& points = hose.points;
  const std::optional<Vector3d> end = held_end(stage, item);
  const bool disturbed = end ? (*end - points.back()).norm() > 0.002
                             : item.loose || points.back().z() > hose.floors.back() + 0.02;
  if (disturbed) hose.still_for = 0;
  if (hose.still_for > steps_to_rest) return;

  for (std::size_t i = 1; i < points.size(); ++i) {
    const double kept = points[i].z() < hose.floors[i] + 0.01 ? 0.3 : 0.95;  // Of its speed.
    Vector3d travel = kept * (points[i] - std::exchange(hose.before[i], points[i]));
    travel *= std::min(1.0, running_speed * gear_time / (travel.norm() + 1e-9));
    points[i] += travel - upwards(gravity * gear_time * gear_time);
  }
  if (item.loose) {
    constexpr double nozzle_mass = 1.5;  // kg
    const Vector3d askew = direction_of(360 * stage.now.random.uniform(), 30) - item.way;
    points.back() += item.reaction / nozzle_mass * gear_time * gear_time * askew;
  }
  if (end) hose.floors.back() = end->z() - 1;
  for (const Person& person : stage.state.people) {
    if (!person.backing || &stage.state.items[*person.backing] != &item) continue;
    const Vector3d grip =
        person.stance.feet + upwards(1) + 0.3 * direction_of(person.stance.heading);
    const auto nearest = std::ranges::min_element(
        points, {}, [&](const Vector3d& point) { return (point - grip).norm(); });
    if ((*nearest - grip).norm() < 1.5) *nearest = grip;
  }
  solve_links(hose, stage.outlet_of(*item.hydrant), end, item.pressure > 0 ? 0.3 : 0.05);
  const bool moved = collide(hose, stage.around(), points.size() - (end ? 2 : 1));
  // What only trembles comes to rest too, in ten times as long.
  hose.still_for += moved ? 1 : 10;
  if (item.holder) return;
  if (!end) hose.floors.back() = bed_under(stage.around(), points.back());
  const Vector3d last_link = points.back() - points[points.size() - 2];
  if (last_link.norm() > 1e-6) item.way = last_link.normalized();
  item.position = points.back() + 0.15 * item.way;
}

}  // namespace vortica::drill
