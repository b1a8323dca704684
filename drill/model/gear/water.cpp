#include "water.hpp"

#include "hands.hpp"
#include "model/fire/exposure.hpp"

namespace vortica::drill {
namespace {

/// L/min that the pumps which run would give against no pressure.
double pump_capacity(const Stage& stage) {
  std::vector<std::string_view> running;
  for (const std::size_t i : stage.world.plant.all(Device::fire_pump)) {
    const std::string_view pump = stage.control(i).serves;
    if (stage.state.on[i] && std::ranges::count(running, pump) == 0) running.push_back(pump);
  }
  const double pumps = stage.state.conditions.blackout ? 0 : static_cast<double>(running.size());
  const bool emergency = stage.is_on(Device::emergency_pump) && stage.has_power();
  return (pumps * stage.figures.pump_flow + (emergency ? stage.figures.emergency_pump_flow : 0)) *
         1000 / 60;
}

/// The main's pressure is spent on the climb, the hydrant, the hose and the nozzle. Each of the
/// last three takes it as the square of the flow.
void charge(const Stage& stage, Item& hose, double main_pressure) {
  const double opening = hose.hydrant ? stage.state.travel[*hose.hydrant] : 0;
  const double climb = (hose.position.z() - stage.world.layout.ship.hull.draught) * gravity / 100;
  hose.pressure = opening > 0 && main_pressure > 0 ? std::max(main_pressure - climb, 0.0) : 0;
  hose.flow = hose.reaction = 0;
  if (hose.pressure == 0 || !(hose.open || hose.feeds)) return;
  const double bore = bore_of(stage, hose);
  const double nozzle = std::pow(nozzle_flow(bore, 1), -2);
  const double friction = stage.figures.hose_friction * stage.length_of(hose) / 100 / 1e6;
  const double valve = std::pow(nozzle_flow(65 * opening, 1), -2);
  hose.flow = std::sqrt(hose.pressure / (nozzle + friction + valve));
  hose.pressure = nozzle * hose.flow * hose.flow;
  // The cone sends a fifth of the momentum sideways.
  hose.reaction = nozzle_reaction(bore, hose.pressure) * (hose.spraying && !hose.feeds ? 0.8 : 1);
}

void hold_or_lose(const Stage& stage, std::size_t index) {
  Item& hose = stage.now.items[index];
  const auto backers =
      std::ranges::count(stage.state.people, std::optional(index), &Person::backing);
  if (hose.holder &&
      hose.reaction > stage.figures.holding_limits[std::min<Eigen::Index>(backers, 2)]) {
    Person& holder = stage.now.people[*hose.holder];
    stage.tell(holder, Notice::hose_lost);
    let_go(stage, holder);
    hose.open = true;
  }
  hose.loose = !hose.holder && !hose.feeds && hose.reaction > 60;
  if (!hose.loose) return;
  for (Person& person : stage.now.people) {
    // A nozzle that whips about strikes someone beside it once in ten seconds.
    const bool beside = (person.stance.feet - hose.position).norm() < 1.2;
    if (beside && stage.now.random.uniform() < gear_time / 10) overcome(stage, person, Harm::hose);
  }
}

}  // namespace

Stream water_stream(double bore, double pressure, bool spraying) {
  Stream stream{.speed = std::sqrt(200 * pressure),
                .flow = nozzle_flow(bore, pressure) / 60,
                .spread = 0.6,
                .bore = bore,
                .life = 5};
  if (!spraying) return stream;
  return {.agent = Agent::spray,
          .speed = stream.speed,
          .flow = stream.flow,
          .spread = 22,
          .slowing = 1.8,
          .life = 1.6};
}

double bore_of(const Status& status, const Item& hose) {
  if (!hose.feeds) return status.figures.nozzle_bore;
  return status.state.items[*hose.feeds].kind == Device::lance ? status.figures.lance_bore
                                                               : status.figures.monitor_bore;
}

/// A pump's pressure falls with the square of its flow.
void run_fire_main(const Stage& stage) {
  State& state = stage.now;
  const double capacity = pump_capacity(stage);
  const auto demand_at = [&](double pressure) {
    double demand = 0;
    for (Item& item : state.items) {
      if (item.kind == Device::hose) charge(stage, item, pressure);
      demand += item.flow;
    }
    return demand;
  };
  const double most = capacity > 0 ? stage.figures.pump_pressure : 0;
  state.main_pressure = most;
  if (demand_at(most) > 0) {
    state.main_pressure = most / 2;
    for (int halving = 2; halving < 16; ++halving) {
      const double supply = capacity * std::sqrt(1 - state.main_pressure / most);
      state.main_pressure +=
          std::ldexp(demand_at(state.main_pressure) > supply ? -most : most, -halving);
    }
  }
  for (std::size_t i = 0; i < state.items.size(); ++i) {
    if (state.items[i].hydrant) hold_or_lose(stage, i);
  }
}

}  // namespace vortica::drill
