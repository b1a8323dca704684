#pragma once

#include "model/gear/stream.hpp"

namespace vortica::drill {

/// What a particle shows. The agents come first, in their order.
enum class Substance : std::uint8_t { co2, powder, foam, jet, spray, mist, smoke, steam };

constexpr Substance substance_of(Agent agent) { return static_cast<Substance>(agent); }

/// What a particle does at a solid.
enum class Landing : std::uint8_t { slides, splashes, sticks };

struct SubstanceLook {
  Agent sprite;
  Landing landing;
  std::array<double, 3> albedo;
  double count;     ///< Of one stream's particles in the air, at the finest grain.
  double opacity;   ///< Of each, at that grain.
  double radius;    ///< m, at birth
  double widening;  ///< The share of its stream's radius that it gains.
  double swelling;  ///< m/s
  double streak;    ///< s of its flight over which it is drawn out
  double mist;      ///< The share of the particles that are fine mist instead.
};

inline const SubstanceLook& look_of(Substance substance) {
  using enum Landing;
  // clang-format off
  static constexpr std::array<SubstanceLook, 8> looks{{
    // sprite       landing   albedo              count opacity radius widening swelling streak mist
    {Agent::co2,    slides,   {1.25, 1.3, 1.36},   320, 0.3,    0.03,  0.45,    0.14,    0.012, 0},
    {Agent::powder, slides,   {1.2, 1.13, 0.86},   420, 0.3,    0.012, 0.45,    0.2,     0.012, 0},
    {Agent::foam,   sticks,   {1.3, 1.28, 1.2},    900, 0.9,    0.012, 0.2,     0.01,    0.012, 0},
    {Agent::jet,    splashes, {1.15, 1.27, 1.38}, 1800, 0.55,   0.008, 0.9,     0.05,    0.03,  0.06},
    {Agent::spray,  splashes, {1.25, 1.35, 1.45}, 1300, 0.2,     0.015, 0.16,    0.05,    0.018, 0.14},
    {Agent::mist,   slides,   {1.15, 1.22, 1.3},   260, 0.1,    0.03,  0.35,    0.2,     0.02,  0},
    {Agent::co2,    slides,   {0.1, 0.095, 0.09},  200, 0.35,   0.16,  0,       0.17,    0,     0},
    {Agent::co2,    slides,   {0.9, 0.9, 0.9},      90, 0.1,    0.07,  0,       0.13,    0,     0}}};
  // clang-format on
  return looks.at(static_cast<std::size_t>(substance));
}

}  // namespace vortica::drill
