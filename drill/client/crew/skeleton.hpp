#pragma once

// A figure's joints. Of each pair the left comes first.

#include "frames.hpp"

namespace vortica::drill {

/// In m, for someone 1.8 m tall. The props of the crew are cut to these.
namespace anatomy {

inline constexpr double thigh = 0.44;
inline constexpr double shin = 0.43;
inline constexpr double ankle = 0.08;  ///< Above the sole.
inline constexpr double heel = 0.07;   ///< Behind the ankle.
inline constexpr double toe = 0.19;    ///< Before it.
inline constexpr double upper_arm = 0.3;
inline constexpr double forearm = 0.26;
inline constexpr double palm = 0.08;     ///< From the wrist to the middle of the fist.
inline constexpr double waist = 0.12;    ///< Above the hip joints.
inline constexpr double neck = 0.49;     ///< From the waist to where the head turns.
inline constexpr double shoulder = 0.4;  ///< Above the waist.
inline constexpr double half_hips = 0.09;
inline constexpr double half_shoulders = 0.19;

}  // namespace anatomy

inline constexpr std::array<std::size_t, 2> both_sides{0, 1};

/// The sign of y on that side.
constexpr double outwards(std::size_t side) { return side == 0 ? 1 : -1; }

/// Where a fist closes.
struct Grip {
  Vector3d at = Vector3d::Zero();
  Vector3d bar = Vector3d::UnitX();  ///< The way through it, towards the thumb.
};

using Grips = std::array<std::optional<Grip>, 2>;

/// All that decides a figure's shape.
struct Posture {
  Pose hips = Pose::Identity();
  Pose chest = Pose::Identity();
  Pose head = Pose::Identity();
  std::array<Pose, 2> feet = {};  ///< Each knee bends towards its foot's toes.
  std::array<Grip, 2> hands = {};
  Vector3d elbows = {-0.6, 0.5, -0.6};  ///< Where the left one points, in the chest's axes.

  /// Each is turned in the axes of the one before.
  void set_spine(const Pose& of_hips, const Pose& at_waist, const Pose& at_neck) {
    hips = of_hips;
    chest = hips * shifted(upwards(anatomy::waist)) * at_waist;
    head = chest * shifted(upwards(anatomy::neck)) * at_neck;
  }
  [[nodiscard]] Vector3d hip(std::size_t side) const {
    return hips * Vector3d(0, outwards(side) * anatomy::half_hips, 0);
  }
  [[nodiscard]] Vector3d shoulder(std::size_t side) const {
    return chest * Vector3d(0, outwards(side) * anatomy::half_shoulders, anatomy::shoulder);
  }
};

/// The poses of an arm's or a leg's three props.
struct Limb {
  Pose upper;
  Pose lower;
  Pose end;
};

/// A limb that cannot reach stretches out, and stops short.
Limb arm_of(const Posture& posture, std::size_t side);
Limb leg_of(const Posture& posture, std::size_t side);

/// The pose of a hand at the end of a forearm that comes from `elbow`.
Pose hand_at(const Grip& grip, const Vector3d& elbow);

}  // namespace vortica::drill
