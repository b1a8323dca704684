#pragma once

// The numbers of fires, equipment and people. data/figures.toml has their values and units.

#include "data_file.hpp"
#include "ship/layout.hpp"

namespace vortica::drill {

inline constexpr int figures_format_version = 1;

/// The last three are water.
enum class Agent : std::uint8_t { co2, powder, foam, wet_chemical, jet, spray, mist };

constexpr auto names_of(Agent /*any*/) {
  return std::array<std::string_view, 7>{"co2", "powder", "foam", "wet_chemical",
                                         "jet", "spray",  "mist"};
}

constexpr bool is_water(Agent agent) { return agent >= Agent::jet; }
/// It cools, and falls as drops do.
constexpr bool is_wet(Agent agent) { return agent >= Agent::foam; }

inline constexpr std::size_t agent_count = names_of(Agent()).size();

/// Visits one member of `values` for each enumerator.
template <class Enum, class Values, class Visit, class... Limit>
void visit_each_named(Values& values, Visit& visit, Limit... range) {
  for (std::size_t i = 0; const std::string_view name : names_of(Enum()))
    visit(name, values.at(i++), range...);
}

/// kW of flame that a kilogram of each agent puts out. A negative one spreads the fire.
struct Quenching {
  std::array<double, agent_count> by_agent{};

  [[nodiscard]] double of(Agent agent) const {
    return by_agent.at(static_cast<std::size_t>(agent));
  }

  template <class Self, class Visit>
  static void for_each_setting(Self& self, Visit& visit) {
    visit_each_named<Agent>(self.by_agent, visit, Range{.low = -1e4, .high = 1e4});
  }
};

struct Material {
  std::string origin = {};
  std::string fire_class = "A";  ///< A name in the figures' `classes`.
  double growth = 0.01172;
  double flux = 500;
  double heat_of_combustion = 16;
  double soot_yield = 0.03;
  double monoxide_yield = 0.01;
  double ignition = 300;
  double cooling_time = 60;
  bool needs_air = true;

  template <class Self, class Visit>
  static void for_each_setting(Self& self, Visit& visit) {
    visit("class", self.fire_class);
    visit("growth", self.growth, Range{.low = 1e-4, .high = 10});
    visit("flux", self.flux, Range{.low = 10, .high = 1e4});
    visit("heat_of_combustion", self.heat_of_combustion, Range{.low = 1, .high = 150});
    visit("soot_yield", self.soot_yield, Range{.low = 0, .high = 0.5});
    visit("co_yield", self.monoxide_yield, Range{.low = 0, .high = 0.5});
    visit("ignition", self.ignition, Range{.low = 100, .high = 600});
    visit("cooling_time", self.cooling_time, Range{.low = 1, .high = 1e5});
    visit("needs_air", self.needs_air);
  }
};

struct ExtinguisherKind {
  Agent agent = Agent::co2;
  double contents = 5;
  double duration = 15;
  double range = 2;

  template <class Self, class Visit>
  static void for_each_setting(Self& self, Visit& visit) {
    visit("agent", self.agent);
    visit("contents", self.contents, Range{.low = 0.1, .high = 200});
    visit("duration", self.duration, Range{.low = 1, .high = 600});
    visit("range", self.range, Range{.low = 0.5, .high = 15});
  }
};

/// A later file changes only those values of an entry that it gives.
template <class Value>
struct Amendable : Catalogue<Value> {};

struct Figures {
  Amendable<Quenching> classes = {};
  Amendable<Material> materials = {};
  Amendable<ExtinguisherKind> extinguishers = {};

  double detector_smoke = 0;
  double detector_heat = 0;
  double panel_patience = 0;
  double co2_delay = 0;
  double co2_release_time = 0;
  double co2_volume = 0;
  double pump_pressure = 0;
  double pump_flow = 0;
  double emergency_pump_flow = 0;
  double nozzle_bore = 0;
  double lance_bore = 0;
  double monitor_bore = 0;
  double hose_inside = 0;
  double hose_on_deck = 0;
  double hose_friction = 0;
  Vector3d holding_limits = Vector3d::Zero();
  double sprinkler_temperature = 0;
  double sprinkler_response = 0;
  double sprinkler_flow = 0;
  double mist_flow = 0;
  double mist_supply = 0;
  double air_capacity = 0;
  double air_whistle = 0;
  double air_at_rest = 0;
  double air_at_work = 0;
  double dose_limit = 0;

  template <class Self, class Visit>
  static void for_each_setting(Self& self, Visit& visit) {
    constexpr Range some{.low = 0.01, .high = 1e4};
    constexpr Range bore{.low = 3, .high = 60};
    constexpr Range hose{.low = 5, .high = 60};
    visit("classes", self.classes);
    visit("materials", self.materials);
    visit("extinguishers", self.extinguishers);
    visit("detector_smoke", self.detector_smoke, Range{.low = 0.1, .high = 99});
    visit("detector_heat", self.detector_heat, Range{.low = 30, .high = 300});
    visit("panel_patience", self.panel_patience, some);
    visit("co2_delay", self.co2_delay, some);
    visit("co2_release_time", self.co2_release_time, Range{.low = 10, .high = 1e4});
    visit("co2_volume", self.co2_volume, Range{.low = 0.1, .high = 2});
    visit("pump_pressure", self.pump_pressure, Range{.low = 1, .high = 30});
    visit("pump_flow", self.pump_flow, some);
    visit("emergency_pump_flow", self.emergency_pump_flow, some);
    visit("nozzle_bore", self.nozzle_bore, bore);
    visit("lance_bore", self.lance_bore, bore);
    visit("monitor_bore", self.monitor_bore, bore);
    visit("hose_inside", self.hose_inside, hose);
    visit("hose_on_deck", self.hose_on_deck, hose);
    visit("hose_friction", self.hose_friction, Range{.low = 0, .high = 100});
    visit("holding_limits", self.holding_limits, some);
    visit("sprinkler_temperature", self.sprinkler_temperature, Range{.low = 30, .high = 300});
    visit("sprinkler_response", self.sprinkler_response, Range{.low = 10, .high = 500});
    visit("sprinkler_flow", self.sprinkler_flow, some);
    visit("mist_flow", self.mist_flow, some);
    visit("mist_supply", self.mist_supply, some);
    visit("air_capacity", self.air_capacity, some);
    visit("air_whistle", self.air_whistle, some);
    visit("air_at_rest", self.air_at_rest, some);
    visit("air_at_work", self.air_at_work, some);
    visit("dose_limit", self.dose_limit, Range{.low = 0.01, .high = 10});
  }
};

/// The bundled file has every figure, and each later one changes some. Throws an `InputError` that
/// gives the file and the line.
Figures load_figures(std::span<const std::filesystem::path> files);

/// Likewise from one table of a file.
void amend(Figures& figures, const TomlValue& table, const std::filesystem::path& file);

/// Throws an `InputError` for a material or an extinguisher that the figures lack.
void check_figures(const Figures& figures, const Layout& layout);

}  // namespace vortica::drill
