#include "posture.hpp"

#include <algorithm>

#include "gait.hpp"

namespace vortica::drill {
namespace {

constexpr double standing_hips = 0.945;  // m; the knees are all but straight

double eased(double share) { return share * share * (3 - 2 * share); }

/// The head follows the gaze as far as a neck allows, whatever the chest does.
void turn_head(Posture& posture, const Stance& stance, double heading) {
  const double aside = std::clamp(std::remainder(stance.heading - heading, 360), -70.0, 70.0);
  posture.head = pose_facing(posture.head.translation(), heading + aside, 0.6 * stance.pitch);
}

/// A foot rolls about its toe when it is tipped forward, and about its heel when tipped back.
Pose foot_on(const Vector3d& spot, double tip) {
  const double pivot = tip > 0 ? anatomy::toe : -anatomy::heel;
  return shifted(spot + Vector3d(pivot, 0, 0)) * tipped_forward(tip) *
         shifted({-pivot, 0, anatomy::ankle});
}

/// In the walker's axes. While it is down, a foot goes back just as fast as the body goes on.
/// `vigour` is from 0, at a stand, to 1.
Pose stepping_foot(const Person& person, std::size_t side, double vigour) {
  const Gait gait = gait_of(person);
  const double cycles = (person.stride / gait.step + static_cast<double>(side)) / 2;
  const double phase = cycles - std::floor(cycles);
  const double swung = std::max(0.0, (phase - gait.contact) / (1 - gait.contact));
  const double behind = phase < gait.contact ? phase / gait.contact : 1 - eased(swung);
  const double ahead = vigour * 2 * gait.step * gait.contact * (0.43 - behind);
  const double lift = vigour * gait.lift * std::sin(std::numbers::pi * std::pow(swung, 0.7));
  const Vector3d way = direction_of(heading_of({person.move.forward, person.move.left, 0}));
  const double forward = ahead * way.x();
  const double tip = (forward > 0 ? -130 : 200) * forward * forward + 120 * lift;
  return foot_on(ahead * way + Vector3d(0, 0.1 * outwards(side), lift), tip);
}

/// m above the floor, at which the hips leave this foot within the leg's reach.
double hips_over(const Pose& foot, std::size_t side) {
  constexpr double leg = standing_hips - anatomy::ankle;
  const Vector3d ankle = foot.translation() - Vector3d(0, outwards(side) * anatomy::half_hips, 0);
  return ankle.z() + std::sqrt(leg * leg - levelled(ankle).squaredNorm());
}

/// m by which someone crouches to reach what they hold.
double crouch_for(const Person& person, const Grips& grips) {
  double crouch = 0;
  for (const std::optional<Grip>& grip : grips) {
    if (grip) crouch = std::max(crouch, person.stance.feet.z() + 0.82 - grip->at.z());
  }
  return std::min(crouch, 0.5);
}

Posture posture_on_foot(const Person& person, const Grips& grips) {
  const Pose ground = pose_facing(person.stance.feet, person.stance.heading);
  const Gait gait = gait_of(person);
  const double vigour = std::min(person.pace / (walking_speed / 2), 1.0);
  const double crouch = crouch_for(person, grips);
  // With both hands at work they stand braced, the left foot and shoulder ahead.
  const double brace = grips[0] && grips[1] ? 1 : 0;

  Posture posture;
  double hips = std::lerp(standing_hips, gait.hips, vigour) - crouch;
  std::array<double, 2> ahead{};
  for (const std::size_t side : both_sides) {
    const Pose foot = shifted(brace * (1 - vigour) * outwards(side) * Vector3d(0.2, 0.05, 0)) *
                      stepping_foot(person, side, vigour);
    hips = std::min(hips, hips_over(foot, side));
    ahead.at(side) = foot.translation().x();
    posture.feet.at(side) = ground * foot;
  }
  const double swing = vigour * (ahead[0] - ahead[1]);
  const double lean = vigour * gait.lean + 8 * brace + 100 * crouch + (person.carrying ? 10 : 0);
  posture.set_spine(ground * shifted(upwards(hips)),
                    tipped_forward(lean) * turned_left(std::lerp(10 * swing, -22, brace)),
                    Pose::Identity());
  turn_head(posture, person.stance, person.stance.heading);

  const double drop = std::lerp(0.625, gait.hands_drop, vigour);
  for (const std::size_t side : both_sides) {
    const Vector3d hang(0.04 + 0.6 * (0.625 - drop) - 0.3 * outwards(side) * swing,
                        0.06 * outwards(side), -drop);
    posture.hands.at(side) = {posture.shoulder(side) + ground.linear() * hang,
                              ground.linear() * direction_of(0, 30)};
  }
  if (person.carrying) posture.hands[1] = {ground * Vector3d(0.42, -0.12, 1.25), upwards(1)};
  return posture;
}

/// `height` is that of the climber above the ladder's foot. Each foot takes every other rung, and
/// moves with the opposite hand.
Posture posture_on_ladder(const Person& person, const Climb& climb, double height) {
  constexpr double rung = 0.3;  // m apart
  const auto above_feet = [&](std::size_t side) {
    const double pairs = (height / rung - static_cast<double>(side)) / 2;
    const double phase = pairs - std::floor(pairs);
    return 2 * rung * (eased(std::min(2 * phase, 1.0)) - phase);
  };
  const double heading = heading_of(climb.facing);
  const Pose base = pose_facing(person.stance.feet, heading);
  Posture posture;
  posture.set_spine(base * shifted(upwards(0.88)), tipped_forward(6), Pose::Identity());
  turn_head(posture, person.stance, heading);
  for (const std::size_t side : both_sides) {
    posture.feet.at(side) = base * foot_on({0.27, 0.1 * outwards(side), above_feet(side)}, 0);
    posture.hands.at(side) = {
        base * Vector3d(0.4, 0.22 * outwards(side), 4.5 * rung + above_feet(1 - side)), upwards(1)};
  }
  return posture;
}

/// Face down, so that a cylinder on the back stays out of the floor.
Posture posture_fallen(const Stance& stance) {
  const Pose ground = pose_facing(stance.feet, stance.heading);
  Posture posture;
  posture.set_spine(ground * shifted(upwards(0.125)) * tipped_forward(90), Pose::Identity(),
                    turned_left(75));
  const Pose on_its_side = tipped_forward(90) * turned_left(90);
  posture.feet = {ground * shifted({-0.66, 0.24, 0.08}) * on_its_side,
                  ground * shifted({-0.85, -0.14, 0.08}) * on_its_side};
  posture.hands = {Grip{ground * Vector3d(0.84, 0.36, 0.05), ground.linear().col(1)},
                   Grip{ground * Vector3d(-0.05, -0.36, 0.05), ground.linear().col(1)}};
  posture.elbows = {0.2, 1, 0};
  return posture;
}

Posture posture_upright(const Person& person, const Grips& grips) {
  if (!person.climb || person.climb->way.empty()) return posture_on_foot(person, grips);
  const auto [foot, top] =
      std::minmax({person.climb->way.front().z(), person.climb->way.back().z()});
  const double level = person.stance.feet.z();
  const bool on_rungs = level > foot + 0.01 && level < top - 0.01;
  return on_rungs ? posture_on_ladder(person, *person.climb, level - foot)
                  : posture_on_foot(person, grips);
}

}  // namespace

Posture posture_of(const Person& person, const Grips& grips) {
  if (person.down) return posture_fallen(person.stance);
  Posture posture = posture_upright(person, grips);
  for (const std::size_t side : both_sides)
    posture.hands.at(side) = grips.at(side).value_or(posture.hands.at(side));
  return posture;
}

Posture posture_carried_by(const Posture& bearer) {
  const Pose perch = bearer.chest * shifted({0.06, -0.27, 0.55}) * turned_left(180);
  Posture posture;
  posture.set_spine(perch * tipped_forward(75), tipped_forward(55), tipped_forward(25));
  for (const std::size_t side : both_sides) {
    posture.feet.at(side) =
        perch * shifted({-0.36, 0.07 * outwards(side) - 0.06, -0.74}) * tipped_forward(50);
    posture.hands.at(side) = {posture.shoulder(side) - upwards(0.63), front_of(perch)};
  }
  return posture;
}

}  // namespace vortica::drill
