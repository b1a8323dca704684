#include "body.hpp"

#include <algorithm>

namespace vortica::drill::body {
namespace {

constexpr double longest_move = 0.08;  // m
constexpr double longest_push = 0.15;  // m; with a move, still less than the radius
constexpr double foot_radius = 0.08;   // m; it bridges a gap between plates

/// What lies of a triangle between two heights.
class Slice {
 public:
  Slice(const Facet& facet, double low, double high) {
    points_.fill(Vector3d::Zero());
    std::ranges::copy(facet.corners, points_.begin());
    keep(1, low);
    keep(-1, high);
  }

  /// Seen from above, the way from its nearest point to `centre`; none if nothing is left of it.
  [[nodiscard]] std::optional<Vector2d> gap_to(const Vector2d& centre) const {
    std::optional<Vector2d> least;
    Eigen::AlignedBox1d sides;  // Of one sign if the centre is inside.
    for (std::size_t i = 0; i < count_; ++i) {
      const Vector2d from = centre - points_.at(i).head<2>();
      const Vector2d edge = (points_.at((i + 1) % count_) - points_.at(i)).head<2>();
      const double share = edge.dot(from) / std::max(edge.squaredNorm(), 1e-20);
      const Vector2d gap = from - std::clamp(share, 0.0, 1.0) * edge;
      if (!least || gap.squaredNorm() < least->squaredNorm()) least = gap;
      sides.extend(Eigen::Vector<double, 1>(edge.x() * from.y() - edge.y() * from.x()));
    }
    if (least && (sides.min()[0] > 1e-12 || sides.max()[0] < -1e-12)) least->setZero();
    return least;
  }

 private:
  void keep(double sign, double level) {
    const Slice before = *this;
    count_ = 0;
    for (std::size_t i = 0; i < before.count_; ++i) {
      const Vector3d& from = before.points_.at(i);
      const Vector3d& to = before.points_.at((i + 1) % before.count_);
      const double a = sign * (from.z() - level);
      const double b = sign * (to.z() - level);
      if (a >= 0) points_.at(count_++) = from;
      if (a * b < 0) points_.at(count_++) = from + a / (a - b) * (to - from);
    }
  }

  std::array<Vector3d, 5> points_;
  std::size_t count_ = 3;
};

/// The triangles that one move can touch.
class Nearby {
 public:
  Nearby(const Surroundings& around, const Vector3d& feet) {
    const Vector3d reach(radius + longest_push + 0.01, radius + longest_push + 0.01, 2 * step);
    around.for_each_facet({feet - reach, feet + reach + upwards(height)},
                          [&](const Facet& facet, bool bears) {
                            all_.push_back(facet);
                            if (bears) floors_.push_back(facet);
                          });
  }

  [[nodiscard]] std::optional<double> floor_at(const Vector3d& feet) const {
    std::optional<double> highest;
    for (const Facet& facet : floors_) {
      const auto gap = Slice(facet, feet.z() - step, feet.z() + step).gap_to(feet.head<2>());
      if (!gap || gap->norm() > foot_radius) continue;
      const Vector3d normal = facet.normal();
      const Vector2d offset = feet.head<2>() - *gap - facet.corners[0].head<2>();
      const double z = facet.corners[0].z() - normal.head<2>().dot(offset) / normal.z();
      highest = std::max(highest.value_or(z), z);
    }
    return highest;
  }

  /// Pushes out of the deepest contact, again and again.
  [[nodiscard]] std::optional<Vector3d> settle(const Vector3d& start, bool on_foot) const {
    Vector3d feet = start;
    for (int push = 0; push < 12 && levelled(feet - start).norm() <= longest_push; ++push) {
      const auto floor = on_foot ? floor_at({feet.x(), feet.y(), start.z()}) : std::nullopt;
      feet.z() = floor.value_or(start.z());
      const Vector2d gap = least_gap(feet);
      if (gap.norm() >= radius) return floor || !on_foot ? std::optional(feet) : std::nullopt;
      if (gap.norm() < 1e-6) break;
      feet.head<2>() += (radius + 1e-3 - gap.norm()) * gap.normalized();
    }
    return {};
  }

 private:
  [[nodiscard]] Vector2d least_gap(const Vector3d& feet) const {
    Vector2d least(1, 0);
    for (const Facet& facet : all_) {
      const auto gap = Slice(facet, feet.z() + step, feet.z() + height).gap_to(feet.head<2>());
      if (gap && gap->squaredNorm() < least.squaredNorm()) least = *gap;
    }
    return least;
  }

  std::vector<Facet> all_;
  std::vector<Facet> floors_;
};

/// Takes the move in short pieces. Where a piece fails, it tries its parts along each axis.
Vector3d slide(const Surroundings& around, Vector3d feet, const Vector3d& move, bool on_foot) {
  const int pieces = static_cast<int>(std::ceil(move.norm() / longest_move));
  for (int i = 0; i < pieces; ++i) {
    const Vector3d piece = move / pieces;
    for (const Vector3d& part :
         {piece, levelled(piece), Vector3d(piece.x(), 0, 0), Vector3d(0, piece.y(), 0)}) {
      const auto next = Nearby(around, feet + part).settle(feet + part, on_foot);
      if (!next || part.isZero(1e-4)) continue;
      feet = *next;
      break;
    }
  }
  return feet;
}

}  // namespace

std::optional<Vector3d> stand(const Surroundings& around, const Vector3d& feet) {
  return Nearby(around, feet).settle(feet, true);
}

std::optional<Vector3d> hover(const Surroundings& around, const Vector3d& feet) {
  return Nearby(around, feet).settle(feet, false);
}

Vector3d walk(const Surroundings& around, const Vector3d& feet, const Vector3d& move) {
  return slide(around, feet, levelled(move), true);
}

Vector3d fly(const Surroundings& around, const Vector3d& feet, const Vector3d& move) {
  return slide(around, feet, move, false);
}

std::optional<double> floor_at(const Surroundings& around, const Vector3d& feet) {
  return Nearby(around, feet).floor_at(feet);
}

}  // namespace vortica::drill::body
