#include "narrator.hpp"

#include <fmt/ranges.h>

namespace vortica::drill {
namespace {

std::string two_figures(int number) { return fmt::format("{:02}", number); }

std::string name_of_control(const Narrator& narrator, const Control& control) {
  const Device device = control.device();
  const std::string serves(control.serves);
  if (const std::string kind = "equipment." + serves + "_extinguisher";
      device == Device::extinguisher && narrator.text.has(kind))
    return narrator.text(kind);
  const std::string thing = narrator.word("devices", device);
  if (device == Device::fire_pump)
    return narrator.text("things.one_of", {{"thing", thing}, {"number", serves}});
  const bool has_space = (is_shared(device) || is_read(device) || device == Device::damper) &&
                         narrator.text.has("places." + serves);
  return has_space ? narrator.text("things.equipment",
                                   {{"thing", thing}, {"place", narrator.word("places", serves)}})
                   : thing;
}

const Fuel* hottest_of(const Status& status, const auto& counts) {
  const Fuel* hottest = nullptr;
  for (const Fuel& fuel : status.state.fuels) {
    if (counts(fuel) && (hottest == nullptr || fuel.temperature > hottest->temperature))
      hottest = &fuel;
  }
  return hottest;
}

std::string manifest_entry(const Narrator& narrator) {
  const Fuel* cargo = hottest_of(
      narrator.status, [](const Fuel& fuel) { return fuel.container && fuel.ignitions > 0; });
  if (cargo == nullptr) return narrator.text("readings.no_cargo");
  const char* advice = "readings.ordinary_cargo";
  if (!cargo->material.needs_air) advice = "readings.oxidising_cargo";
  if (cargo->quenching.of(Agent::spray) < 0) advice = "readings.reactive_cargo";
  return narrator.text(advice, {{"thing", narrator.what(*cargo)}});
}

}  // namespace

std::string Narrator::where(const Vector3d& point) const {
  const auto [name, bay] = status.world.layout.whereabouts(point);
  const std::string place = word("places", name);
  return bay == 0 ? place : text("things.at_bay", {{"place", place}, {"bay", two_figures(bay)}});
}

std::string Narrator::what(const Target& target) const {
  const Layout& layout = status.world.layout;
  switch (target.sort) {
    case Target::Sort::nothing: return {};
    case Target::Sort::control: return name_of_control(*this, layout.controls[target.index]);
    case Target::Sort::item:
      return name_of_control(*this, layout.controls[status.state.items[target.index].source]);
    case Target::Sort::person: {
      const std::optional<Role> role = status.state.people[target.index].role;
      return role ? word("roles", *role) : std::string();
    }
    case Target::Sort::door: return text("things.door");
    case Target::Sort::ladder: return text("things.ladder");
    case Target::Sort::equipment: return word("equipment", layout.equipment[target.index].name());
    case Target::Sort::container: break;
  }
  const auto [bay, row, tier] = layout.containers[target.index].slot;
  return text("things.container",
              {{"bay", two_figures(bay)}, {"row", two_figures(row)}, {"tier", two_figures(tier)}});
}

std::string Narrator::what(const Destination& destination) const {
  const Layout& layout = status.world.layout;
  const auto& [sort, index, spot] = destination;
  if (sort == Destination::Sort::place) return word("places", layout.places[index].name());
  if (sort == Destination::Sort::control) return what(Target{Target::Sort::control, index});
  if (sort == Destination::Sort::spot) return where(spot.feet + upwards(1));
  return text("things.equipment", {{"thing", what(Target{Target::Sort::equipment, index})},
                                   {"place", where(layout.equipment[index].box.center())}});
}

std::string Narrator::what(const Fuel& fuel) const {
  if (fuel.container) return what(Target{Target::Sort::container, *fuel.container});
  return text("things.equipment", {{"thing", material(fuel.load.material)},
                                   {"place", where(fuel.load.at + upwards(0.5))}});
}

std::string Narrator::zones() const {
  std::vector<std::string> names;
  names.reserve(status.state.panel.zones.size());
  for (const std::string& zone : status.state.panel.zones) names.push_back(word("places", zone));
  return names.empty() ? text("readings.no_zone") : fmt::format("{}", fmt::join(names, "; "));
}

std::string Narrator::reading(const Control& control) const {
  const Plant& plant = status.world.plant;
  const std::optional<std::size_t> room = plant.room_called(control.serves);
  const Compartment air = room ? status.state.compartments[*room] : Compartment();
  const auto shows = [&](Text::Values values) {
    return word("readings", control.device(), values);
  };
  switch (control.device()) {
    case Device::manifest: return manifest_entry(*this);
    case Device::co2_gauge:
      return shows({{"left", whole_text(air.co2_left)},
                    {"charge", whole_text(room ? plant.services(*room).co2 : 0)}});
    case Device::thermometer: {
      const Fuel* seat = hottest_of(
          status, [&](const Fuel& fuel) { return plant.is_in(fuel.room, control.serves); });
      return shows({{"walls", whole_text(air.walls)},
                    {"air", whole_text(air.upper.temperature)},
                    {"seat", whole_text(seat == nullptr ? air.walls : seat->temperature)}});
    }
    case Device::gas_meter:
      return shows(
          {{"oxygen", fmt::format("{:.1f}", 100 * std::min(air.lower.oxygen, air.upper.oxygen))},
           {"co2", fmt::format("{:.1f}", 100 * std::max(air.lower.co2, air.upper.co2))},
           {"co", whole_text(1e6 * std::max(air.lower.co, air.upper.co))}});
    case Device::section_gauge: {
      const auto heads = std::ranges::count_if(plant.all(Device::sprinkler), [&](std::size_t head) {
        return status.control(head).serves == control.serves && status.is_sprinkling(head);
      });
      return shows(
          {{"flow", whole_text(static_cast<double>(heads) * status.figures.sprinkler_flow)}});
    }
    default: return shows({{"zones", zones()}});
  }
}

std::string Narrator::notice(const Event& event) const {
  const auto& [person, notice, about] = event;
  const std::optional<BreathingSet>& set = status.state.people[person].breathing_set;
  std::string detail = whole_text(set ? set->air : 0);
  if (notice == Notice::reading) detail = reading(status.control(about.index));
  if (notice == Notice::switched_on || notice == Notice::switched_off || notice == Notice::pressed)
    detail = word(notice == Notice::switched_off ? "turn_off" : "turn_on",
                  status.control(about.index).device());
  return word("notices", notice,
              {{"thing", what(about)},
               {"detail", detail},
               {"reach", fmt::format("{:g}", status.reach_of(about))}});
}

std::string clock_text(double seconds) {
  const auto whole = static_cast<int>(std::round(seconds));
  return fmt::format("{}:{:02}", whole / 60, whole % 60);
}

std::string whole_text(double value) { return fmt::format("{:.0f}", value); }

}  // namespace vortica::drill
