#pragma once

#include "state.hpp"

namespace vortica::drill {

/// A drill at one moment, and what follows from its state.
struct Status {
  const World& world;
  const Figures& figures;
  const State& state;

  [[nodiscard]] Surroundings around() const { return {world.obstacles, state.openness}; }
  [[nodiscard]] const Control& control(std::size_t index) const {
    return world.layout.controls[index];
  }

  /// Whether any control of the kind is on.
  [[nodiscard]] bool is_on(Device device) const;
  /// Likewise, among those that serve this name,
  [[nodiscard]] bool is_on(Device device, std::string_view serves) const;
  /// or this room or what it is part of.
  [[nodiscard]] bool is_on_for(Device device, std::optional<std::size_t> room) const;

  /// From the main supply or the emergency generator.
  [[nodiscard]] bool has_power() const;
  /// The share of a room's vents that is open. With no damper, they always are.
  [[nodiscard]] double open_share(std::size_t room) const;
  /// m³/s
  [[nodiscard]] double fan_flow(std::size_t room) const;
  /// From 0 to 1; the tanks still feed a leak when the pumps have stopped.
  [[nodiscard]] double fuel_supply(std::optional<std::size_t> room) const;
  [[nodiscard]] bool is_sprinkling(std::size_t head) const;

  [[nodiscard]] Gas gas_at(const Vector3d& point, std::optional<std::size_t> room) const;
  [[nodiscard]] bool is_under_foam(const Vector3d& point, std::optional<std::size_t> room) const;
  /// kW/m² from all the flames in sight of the point, but for the fuel's own.
  [[nodiscard]] double radiation_at(const Vector3d& point, const Fuel* own = nullptr) const;
  [[nodiscard]] bool is_in_sight(const Vector3d& from, const Vector3d& to) const;

  [[nodiscard]] std::optional<std::size_t> room_of(const Person& person) const {
    return world.layout.room_at(person.stance.feet + upwards(1));
  }
  [[nodiscard]] std::optional<PersonId> person_in(Role role) const;
  /// What is in their hands, if anything.
  [[nodiscard]] const Item* held_by(const Person& person) const {
    return person.holding ? &state.items[*person.holding] : nullptr;
  }
  /// One that is at least 80% full.
  [[nodiscard]] bool has_fresh_set(const Person& person) const {
    return person.breathing_set && person.breathing_set->air > 0.8 * figures.air_capacity;
  }
  /// The hose that is coupled to a hydrant.
  [[nodiscard]] const Item* hose_on(std::size_t hydrant) const;
  /// The role of whoever coupled that hose, or nothing.
  [[nodiscard]] std::string_view user_of(std::size_t hydrant) const;
  [[nodiscard]] const ExtinguisherKind& kind_of(const Item& extinguisher) const;
  /// m
  [[nodiscard]] double length_of(const Item& hose) const;
  /// Where a hose joins a hydrant.
  [[nodiscard]] Vector3d outlet_of(std::size_t hydrant) const;

  /// The first thing this unit way from someone's eye, among people and loose items too.
  [[nodiscard]] Target target(const Person& person, const Vector3d& way) const;
  /// m; from how far a thing can be selected or used.
  [[nodiscard]] double reach_of(const Target& target) const;
};

/// What the eye picks out.
Box box_of(const Item& item);
Box box_of(const Person& person);

}  // namespace vortica::drill
