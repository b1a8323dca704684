#include "exposure.hpp"

#include "model/gear/hands.hpp"

namespace vortica::drill {
namespace {

using Rates = decltype(Person::doses);  // In a minute.

double& rate_of(Rates& rates, Harm harm) { return rates.at(static_cast<std::size_t>(harm)); }

void breathe(const Stage& stage, const Person& person, BreathingSet& set) {
  const Figures& figures = stage.figures;
  const bool at_work = person.pace > 0.1 || person.carrying || person.holding;
  set.air = std::max(
      set.air - (at_work ? figures.air_at_work : figures.air_at_rest) * fire_time / 60, 0.0);
  if (set.air < figures.air_whistle && !std::exchange(set.whistles, true))
    stage.tell(person, Notice::low_air);
}

/// Purser's times to collapse from CO2, from hot air, and from radiation over 2.5 kW/m².
Rates rates_for(const Stage& stage, const Person& person) {
  const std::optional<std::size_t> room = stage.room_of(person);
  const Vector3d head = person.down ? person.stance.feet + upwards(0.3) : person.eye();
  const Gas gas = stage.gas_at(head, room);
  Rates rates{};
  if (person.breathing_set && person.breathing_set->masked) {
    rate_of(rates, Harm::no_air) = person.breathing_set->air > 0 ? 0 : 0.6;
  } else {
    // Fires make under 12% of CO2, so with more the lack of oxygen is the flooding's doing.
    rate_of(rates, gas.co2 > 0.12 ? Harm::co2 : Harm::smoke) = asphyxia_rate(gas);
    if (gas.co2 > 0.05)
      rate_of(rates, Harm::co2) += std::exp(0.5189 * 100 * std::min(gas.co2, 0.15) - 6.1623);
    rate_of(rates, Harm::foam) = stage.is_under_foam(head, room) ? 0.5 : 0;
  }
  const double flux = stage.radiation_at(head - upwards(0.2));
  const double heat = (gas.temperature > 60 ? std::pow(gas.temperature, 3.4) / 5e7 : 0) +
                      (flux > 2.5 ? std::pow(flux, 1.33) / 10 : 0);
  rate_of(rates, Harm::heat) = person.outfit ? heat / 10 : heat;
  return rates;
}

void take_dose(const Stage& stage, Person& person) {
  const Rates rates = rates_for(stage, person);
  const double harmful = stage.figures.dose_limit / 3;  // It would take three minutes.
  const double before = std::exchange(person.dose_rate, std::reduce(rates.begin(), rates.end()));
  if (before <= harmful && person.dose_rate > harmful) stage.tell(person, Notice::in_danger);
  for (std::size_t i = 0; i < rates.size(); ++i) person.doses.at(i) += rates.at(i) * fire_time / 60;
  if (person.dose() < stage.figures.dose_limit) return;
  overcome(stage, person,
           static_cast<Harm>(std::ranges::max_element(person.doses) - person.doses.begin()));
}

}  // namespace

double asphyxia_rate(const Gas& gas) {
  const double panting = std::exp(0.1903 * 100 * std::min(gas.co2, 0.1) + 2.0004) / 7.1;
  const double oxygen = 100 * gas.oxygen;
  return 2.764e-5 * std::pow(1e6 * gas.co, 1.036) * panting +
         (oxygen < 20 ? std::exp(0.54 * (20.9 - oxygen) - 8.13) : 0);
}

void overcome(const Stage& stage, Person& person, Harm harm) {
  if (!person.role || (person.down && person.down != Harm::injury)) return;
  let_go(stage, person);
  if (person.climb) person.stance.feet = person.climb->way.front();
  person.down = harm;
  person.move = {};
  person.climb.reset();
  person.route.reset();
}

void expose(const Stage& stage) {
  for (Person& person : stage.now.people) {
    if (person.breathing_set && person.breathing_set->masked)
      breathe(stage, person, *person.breathing_set);
    if (person.role && !person.is_flying()) take_dose(stage, person);
  }
}

}  // namespace vortica::drill
