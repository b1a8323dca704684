#pragma once

// A fire, and the rings and tracers that its power and diameter give. docs/fire.md has the reasons.

#include <cmath>
#include <optional>
#include <string>

#include "vortica/vortex/emission.hpp"

namespace vortica {

/// A level pool that burns. It needs a `power`, a `growth` or both.
struct Fire {
  Vector3d position = Vector3d::Zero();  ///< m; the middle of its surface
  double diameter = 1;                   ///< m
  std::optional<double> power = {};      ///< kW of heat released; with `growth`, the most
  std::optional<double> growth = {};    ///< kW/s²; the power is this times the time alight squared
  double soot_yield = 0.06;             ///< kg for each kg of fuel
  double heat_of_combustion = 44.4e3;   ///< kJ/kg
  std::optional<double> lifetime = {};  ///< s, of the smoke; by default 14 puffs
  int smoke_tracers = 100'000;          ///< How many it keeps alive.
  int flame_tracers = 20'000;
  std::string smoke_kind = "smoke";
  std::string flame_kind = "flame";

  /// Hz
  [[nodiscard]] double puff_rate() const { return 1.5 / std::sqrt(diameter); }
  [[nodiscard]] double chosen_lifetime() const { return lifetime.value_or(14 / puff_rate()); }

  /// kW, at this many seconds from ignition.
  [[nodiscard]] double power_at(double time) const {
    return growth ? std::min(*growth * time * time, power.value_or(largest_value))
                  : power.value_or(0);
  }

  template <class Self, class Visit>
  static void for_each_setting(Self& self, Visit& visit) {
    visit("position", self.position, any_value);
    visit("diameter", self.diameter, Range{.low = 1e-3, .high = 1e4});
    visit("power", self.power, not_negative);
    visit("growth", self.growth, positive);
    visit("soot_yield", self.soot_yield, Range{.low = 0, .high = 1});
    visit("heat_of_combustion", self.heat_of_combustion, Range{.low = 100, .high = 2e5});
    visit("lifetime", self.lifetime, positive);
    visit("smoke_tracers", self.smoke_tracers, not_negative);
    visit("flame_tracers", self.flame_tracers, not_negative);
    visit("smoke_kind", self.smoke_kind);
    visit("flame_kind", self.flame_kind);
  }
};

/// m²/kg; the light that soot from flames stops.
inline constexpr double soot_extinction = 8700;

/// Q*: the power in units of what the air over a pool of this diameter can carry off.
inline double reduced_power(double power, double diameter) {
  return power / (1110 * std::pow(diameter, 2.5));
}

/// Beyond this Q* a fire is a jet flame, whose momentum counts for more than its buoyancy.
inline constexpr double most_reduced_power = 100;

inline void require_pool_power(const std::string& key, double power, double diameter) {
  require(key, power, not_negative);
  if (reduced_power(power, diameter) <= most_reduced_power) return;
  throw SettingError(key, "is " + to_text(power) + " kW, but a fire " + to_text(diameter) +
                              " m across can have " +
                              to_text(most_reduced_power / reduced_power(1, diameter)) +
                              " at most; power is in kW, not W");
}

inline void validate(const Fire& fire, const std::string& prefix = {}) {
  check_ranges(fire, prefix);
  if (!fire.power && !fire.growth) {
    throw SettingError(prefix + "power", "is missing; a fire needs a power in kW, or a growth");
  }
  require_pool_power(prefix + "power", fire.power.value_or(0), fire.diameter);
}

/// What a fire releases while it has one power.
struct FireOutput {
  RingEmitter puffs;
  TracerEmitter smoke;
  TracerEmitter flame;
  double soot = 0;  ///< kg in each tracer of smoke

  /// s; the longest step in which tracers can follow its rings.
  [[nodiscard]] double longest_step() const {
    constexpr double most_turn = 1.5;  // rad, on a core's axis
    return most_turn * 2 * std::numbers::pi * std::pow(puffs.chosen_core_radius(), 2) /
           puffs.circulation;
  }
};

/// `wind` is its speed over the pool, in m/s.
inline FireOutput output_of(const Fire& fire, double power, double wind = 0) {
  constexpr double gravity = 9.81;
  constexpr double air_enthalpy = 1.204 * 1.005 * 293.15;  // Density, heat capacity and K: kJ/m³.
  constexpr double convected = 0.7;                        // The rest is radiated.
  const double size = fire.diameter;
  const double flux = gravity * convected * power / air_enthalpy;  // Of buoyancy, in m⁴/s³.
  const double speed = std::cbrt(flux / size);
  const double life = fire.chosen_lifetime();
  // Fuel burns out when it has mixed with enough air, which takes longer the more there is.
  const double burning =
      std::max(1.6 * std::pow(reduced_power(power, size), 0.45), 0.1) * std::sqrt(size / gravity);
  // Wind tears off more and weaker puffs, or it would carry the gas away between two of them.
  const double haste = std::min(std::hypot(1, 1.5 * wind / (size * fire.puff_rate())), 16.0);
  const double alight = power > 0 ? 1 : 0;

  const auto pool = [&](const std::string& kind, int count, double lifetime) {
    return TracerEmitter{.position = fire.position,
                         .radius = size / 2,
                         .kind = kind,
                         .rate = alight * count / lifetime,
                         .lifetime = lifetime};
  };
  const double soot_rate = fire.soot_yield * power / fire.heat_of_combustion;
  return {.puffs = {.position = fire.position + Vector3d(0, 0, 0.5 * size),
                    .radius = 0.7 * size,
                    .segments = 12,
                    .circulation = 11 * speed * size / haste,
                    .core_radius = 0.28 * size,
                    .tilt = 0.06,
                    .rate = alight * haste * fire.puff_rate(),
                    .lifetime = std::clamp(life, 14 / fire.puff_rate(), 40 / fire.puff_rate()),
                    .buoyancy = flux / (haste * fire.puff_rate())},
          .smoke = pool(fire.smoke_kind, fire.smoke_tracers, life),
          .flame = pool(fire.flame_kind, fire.flame_tracers, burning),
          .soot = soot_rate * life / std::max(fire.smoke_tracers, 1)};
}

/// A fire at work.
struct FireEmission {
  Fire settings;
  Emission<RingEmitter> puffs;
  TracerEmission smoke;
  TracerEmission flame;
  double throttle = 1;  ///< Multiplies the power.
  double age = 0;       ///< s since ignition
  double wind = 0;      ///< m/s over the pool, in this step

  /// kW, so many seconds from now.
  [[nodiscard]] double power(double later = 0) const {
    return std::min(throttle * settings.power_at(age + later),
                    most_reduced_power / reduced_power(1, settings.diameter));
  }

  /// Sets its emitters for the coming `dt`.
  void prepare(double dt) {
    const FireOutput output = output_of(settings, power(dt / 2), wind);
    puffs.settings = output.puffs;
    smoke.settings = output.smoke;
    smoke.soot = static_cast<float>(output.soot);
    flame.settings = output.flame;
    // Gas leaves the pool upward, but the air on a floor cannot, so tracers start in a layer.
    smoke.depth = flame.depth = 0.3 * settings.diameter;
  }
};

}  // namespace vortica
