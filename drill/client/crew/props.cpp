#include "props.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "item_props.hpp"
#include "posture.hpp"

namespace vortica::drill {
namespace {

std::string_view clothes_of(const Person& person) {
  if (person.outfit) return "outfit";
  if (person.role == Role::master || person.role == Role::duty_officer) return "officer";
  if (person.role == Role::engineer || person.role == Role::investigator) return "engineer";
  return "sailor";
}

std::string crew_prop(std::string_view clothes, std::string_view part) {
  return fmt::format("crew_{}_{}", clothes, part);
}

void place_figure(PropList& props, const Person& person, Role role, const Posture& posture) {
  const std::string_view clothes = clothes_of(person);
  const auto wear = [&](std::string_view part, const Pose& pose) {
    props.add(crew_prop(clothes, part), pose);
  };
  wear("hips", posture.hips);
  wear("chest", posture.chest);
  for (const std::size_t side : both_sides) {
    const Limb arm = arm_of(posture, side);
    wear("upper_arm", arm.upper);
    wear("forearm", arm.lower);
    wear("hand", arm.end);
    const Limb leg = leg_of(posture, side);
    wear("thigh", leg.upper);
    wear("shin", leg.lower);
    wear("foot", leg.end);
  }
  props.add("crew_head", posture.head);
  const std::string_view rank = names_of(role).at(static_cast<std::size_t>(role));
  props.add(crew_prop(person.outfit ? clothes : rank, "hat"), posture.head);
  if (person.breathing_set) props.add("crew_cylinder", posture.chest);
  if (person.is_masked()) props.add("crew_mask", posture.head);
}

/// Each sleeve is drawn out to an elbow below the picture, so that its end is never seen. Whatever
/// their role, the viewer works in gloves.
void place_own_arms(PropList& props, const Person& viewer, const Grips& grips) {
  constexpr double longest = 0.9;  // m
  for (const std::size_t side : both_sides) {
    const std::optional<Grip>& grip = grips.at(side);
    const Vector3d elbow = sight_of(viewer) * Vector3d(0.24, 0.36 * outwards(side), -0.42);
    if (!grip || (grip->at - elbow).norm() > longest) continue;
    const Pose hand = hand_at(*grip, elbow);
    const double sleeve = std::max((hand.translation() - elbow).norm(), anatomy::forearm);
    props.add(crew_prop(viewer.outfit ? "outfit" : "sailor", "hand"), hand);
    props.add(
        crew_prop(clothes_of(viewer), "forearm"),
        hand * shifted(upwards(sleeve)) * Eigen::Scaling(1.0, 1.0, sleeve / anatomy::forearm));
  }
}

/// People pass through each other, and nobody should see the inside of another.
bool crowds(const Posture& posture, const Person& viewer) {
  return std::ranges::any_of(std::array{posture.head, posture.chest}, [&](const Pose& part) {
    return (part.translation() - viewer.eye()).norm() < 0.5;
  });
}

std::vector<Posture> postures_of(const std::vector<Person>& people, std::span<const Grips> grips) {
  std::vector<Posture> postures;
  postures.reserve(people.size());
  for (PersonId id = 0; id < people.size(); ++id)
    postures.push_back(posture_of(people[id], grips[id]));
  for (PersonId id = 0; id < people.size(); ++id) {
    if (const std::optional<PersonId> carried = people[id].carrying)
      postures.at(*carried) = posture_carried_by(postures[id]);
  }
  return postures;
}

}  // namespace

std::vector<Placement> place_props(const State& state, const Layout& layout,
                                   std::optional<PersonId> viewer) {
  PropList props(layout);
  std::vector<Grips> grips;
  grips.reserve(state.people.size());
  for (const Person& person : state.people) {
    grips.push_back(person.backing ? grips_backing(person, state.items.at(*person.backing).hose)
                                   : Grips());
  }
  for (const Item& item : state.items) {
    const Grips held = place_item(props, item, state, layout, viewer);
    if (item.holder && (held[0] || held[1])) grips.at(*item.holder) = held;
  }

  const std::vector<Posture> postures = postures_of(state.people, grips);
  for (PersonId id = 0; id < state.people.size(); ++id) {
    const Person& person = state.people[id];
    if (id == viewer)
      place_own_arms(props, person, grips[id]);
    else if (person.role && !(viewer && crowds(postures[id], state.people.at(*viewer))))
      place_figure(props, person, *person.role, postures[id]);
  }
  return std::move(props.placements);
}

}  // namespace vortica::drill
