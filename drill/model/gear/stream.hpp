#pragma once

// How agents fly. The model's parcels and the picture's particles obey the same two functions.

#include "model/figures.hpp"
#include "vortica/core/random.hpp"

namespace vortica::drill {

using PersonId = std::size_t;

inline constexpr double gravity = 9.81;  ///< m/s²

/// What leaves one nozzle now.
struct Stream {
  Agent agent = Agent::jet;
  Vector3d origin = Vector3d::Zero();
  Vector3d way = Vector3d::UnitX();  ///< Of unit length.
  double speed = 0;                  ///< m/s
  double flow = 0;                   ///< kg/s
  double spread = 0;                 ///< Degrees from its axis to its edge.
  double slowing = 0;                ///< 1/s at which the air takes the speed of a cloud
  double weight = 1;                 ///< The share of gravity that it feels.
  double bore = 0;                   ///< mm, of a solid jet; else 0
  double life = 1;                   ///< s until it has thinned to nothing
  std::optional<PersonId> holder = {};
};

struct Parcel {
  Stream stream;  ///< As it was when this left it.
  Vector3d position;
  Vector3d velocity;
  double age = 0;        ///< s
  double travelled = 0;  ///< m
};

inline Parcel launch(const Stream& stream, Random& random) {
  const double aside = std::tan(stream.spread * degree) * std::sqrt(random.uniform());
  const Eigen::AngleAxisd around(2 * std::numbers::pi * random.uniform(), stream.way);
  return {
      stream, stream.origin,
      stream.speed * (stream.way + aside * (around * stream.way.unitOrthogonal())).normalized()};
}

/// A solid jet meets little drag until it breaks up, and the sooner the thinner it is. The constant
/// is fitted to Theobald's streams (1981).
inline void fly(Parcel& parcel, const Vector3d& wind, double seconds) {
  constexpr double break_up = 1.47e-3;  // mm/m³
  const Stream& stream = parcel.stream;
  const Vector3d before = parcel.velocity;
  const Vector3d through_air = before - wind;
  const double reached = parcel.travelled + before.norm() * seconds / 2;
  const double drag =
      stream.bore > 0 ? break_up / stream.bore * reached * reached * through_air.norm() : 0;
  parcel.velocity = wind + through_air * std::exp(-(stream.slowing + drag) * seconds) -
                    upwards(stream.weight * gravity * seconds);
  const Vector3d move = (before + parcel.velocity) / 2 * seconds;
  parcel.position += move;
  parcel.travelled += move.norm();
  parcel.age += seconds;
}

}  // namespace vortica::drill
