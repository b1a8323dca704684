#include "skeleton.hpp"

#include <algorithm>

namespace vortica::drill {
namespace {

struct TwoBones {
  Vector3d joint;
  Vector3d end;
};

/// By the law of cosines. The joint between them sticks out towards `bend`.
TwoBones reach_for(const Vector3d& root, const Vector3d& goal, const Vector3d& bend, double upper,
                   double lower) {
  const Vector3d way = front_of(pose_along(root, goal - root));
  const double span = std::clamp((goal - root).norm(), 0.1, upper + lower - 1e-4);
  const double along = (span * span + upper * upper - lower * lower) / (2 * span);
  const double aside = std::sqrt(upper * upper - along * along);
  return {root + along * way + aside * squared_to(way, bend), root + span * way};
}

}  // namespace

Pose hand_at(const Grip& grip, const Vector3d& elbow) {
  return pose_hanging(grip.at + anatomy::palm * (elbow - grip.at).normalized(), grip.at, grip.bar);
}

Limb arm_of(const Posture& posture, std::size_t side) {
  const Vector3d shoulder = posture.shoulder(side);
  const Grip& grip = posture.hands.at(side);
  const Vector3d bend =
      posture.chest.linear() * posture.elbows.cwiseProduct(Vector3d(1, outwards(side), 1));
  const auto [elbow, fist] =
      reach_for(shoulder, grip.at, bend, anatomy::upper_arm, anatomy::forearm + anatomy::palm);
  return {pose_hanging(shoulder, elbow, -bend), pose_hanging(elbow, fist, -bend),
          hand_at({fist, grip.bar}, elbow)};
}

Limb leg_of(const Posture& posture, std::size_t side) {
  const Vector3d hip = posture.hip(side);
  Pose foot = posture.feet.at(side);
  const auto [knee, ankle] =
      reach_for(hip, foot.translation(), front_of(foot), anatomy::thigh, anatomy::shin);
  foot.translation() = ankle;
  return {pose_hanging(hip, knee, front_of(foot)), pose_hanging(knee, ankle, front_of(foot)), foot};
}

}  // namespace vortica::drill
