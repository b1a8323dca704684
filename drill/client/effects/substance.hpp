#pragma once

#include "model/gear/stream.hpp"

namespace vortica::drill {

/// What a particle shows. The agents come first, in their order.
enum class Substance : std::uint8_t {
  co2,
  powder,
  foam,
  wet_chemical,
  jet,
  spray,
  mist,
  smoke,
  steam
};

constexpr Substance substance_of(Agent agent) { return static_cast<Substance>(agent); }

/// What a particle does at a solid.
enum class Landing : std::uint8_t { slides, splashes, sticks };

struct SubstanceLook {
  Agent sprite;
  Landing landing;
  std::array<double, 3> albedo;
  double glitter;   ///< The share by which one particle may be brighter or darker.
  double count;     ///< Of one stream's particles in the air, at the finest grain.
  double opacity;   ///< Of each, at that grain.
  double radius;    ///< m, at birth
  double widening;  ///< The share of its stream's radius that it gains.
  double swelling;  ///< m/s
  double largest;   ///< m, of its radius
  double streak;    ///< s of its flight over which it is drawn out
  double mist;      ///< The share of the particles that are fine mist instead.
};

inline const SubstanceLook& look_of(Substance substance) {
  using enum Landing;
  // clang-format off
  static constexpr std::array<SubstanceLook, 9> looks{{
    // sprite       landing   albedo            glitter count opacity radius widening swelling largest streak mist
    {Agent::co2,    slides,   {1.2, 1.27, 1.36},  0.15,  320, 0.24,   0.03,  0.45,    0.14,    1.1,    0.012, 0},
    {Agent::powder, slides,   {1.3, 1.22, 0.9},   0.15,  420, 0.3,    0.014, 0.55,    0.25,    1.1,    0.012, 0},
    {Agent::foam,   sticks,   {1.4, 1.38, 1.28},  0.2,   900, 0.9,    0.011, 0.16,    0.01,    0.3,    0.012, 0},
    {Agent::foam,   sticks,   {1.35, 1.3, 1.0},   0.3,   700, 0.6,    0.009, 0.16,    0.01,    0.25,   0.012, 0},
    {Agent::jet,    splashes, {0.95, 1.15, 1.35}, 0.7,  1800, 0.22,   0.007, 0.8,     0.05,    0.4,    0.03,  0.04},
    {Agent::spray,  splashes, {1.2, 1.38, 1.55},  0.4,  1300, 0.26,   0.015, 0.12,    0.05,    0.24,   0.018, 0.06},
    {Agent::mist,   slides,   {1.15, 1.25, 1.35}, 0.1,   260, 0.08,   0.03,  0.35,    0.2,     0.9,    0.02,  0},
    {Agent::co2,    slides,   {0.1, 0.1, 0.09},   0.4,   200, 0.35,   0.2,   0,       0.2,     1.1,    0,     0},
    {Agent::co2,    slides,   {1, 1, 1},          0.1,   140, 0.05,   0.18,  0,       0.15,    1.1,    0,     0}}};
  // clang-format on
  return looks.at(static_cast<std::size_t>(substance));
}

}  // namespace vortica::drill
