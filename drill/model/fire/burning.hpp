#pragma once

// How fuels catch, grow, spread, go out and catch again.

#include "model/stage.hpp"

namespace vortica::drill {

/// Returns its index. The figures must have its material.
std::size_t add_fuel(const Stage& stage, std::string name, const FuelLoad& load);

/// The index of a container's cargo, which is added if it is not yet among the fuels.
std::size_t cargo_of(const Stage& stage, std::size_t container,
                     const std::string& material = "cargo");

/// `power` is in kW.
void ignite(Fuel& fuel, double power);

/// Lights the target's cargo if it is a container, or a fuel at the point, or else a new heap of
/// the material on the floor there. Returns false if the ship has as many fuels as it may.
bool set_fire(const Stage& stage, const Target& target, const Vector3d& point,
              const std::string& material);

/// This many kilograms reach the fuel. Of what would work at the flame's base, only `share` does.
void quench(Fuel& fuel, Agent agent, double mass, double share = 1);

/// Advances every fuel by `fire_time`.
void burn(const Stage& stage);

}  // namespace vortica::drill
