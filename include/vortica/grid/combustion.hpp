#pragma once

#include <cmath>

#include "vortica/grid/air.hpp"
#include "vortica/grid/scene.hpp"
#include "vortica/grid/sweep.hpp"

namespace vortica::grid {

/// Fuel that is hot enough turns into heat, soot and gas. The gas thins the soot and the rest of
/// the fuel, or a fire would make its own. Measure 0 is of the gas.
template <Real T>
struct Burn {
  T* density;
  T* temperature;
  T* fuel;
  T* expansion;
  T ignition, hottest, burnt_share, heat_yield, soot_yield, gas_yield, per_step;

  template <class P, int D>
  VORTICA_FORMULA void operator()(Spot<P, D>& spot) const {
    const P burnt = choose(P(ignition) < spot(temperature), P(burnt_share) * spot(fuel), P(0));
    const P gas = P(gas_yield) * burnt;
    const P kept = reciprocal(P(1) + gas);
    spot.put(fuel, kept * (spot(fuel) - burnt));
    spot.put(density, kept * mul_add(P(soot_yield), burnt, spot(density)));
    spot.put(temperature, lesser(mul_add(P(heat_yield), burnt, spot(temperature)),
                                 greater(spot(temperature), P(hottest))));
    spot.put(expansion, P(per_step) * gas);
    spot.measure(0, spot.only_inside(gas));
  }
};

/// Also starts the step's expansion afresh.
template <Real T>
void burn(const GridScene& scene, const Threads& threads, Air<T>& fields) {
  fields.outflow = 0;
  if (!fields.present[fuel]) {
    if (std::exchange(fields.expanding, false)) std::ranges::fill(fields.expansion, 0);
    return;
  }
  const auto narrow = [](double value) { return static_cast<T>(value); };
  const Tally<double> gas =
      sweep(threads, fields.lattice, centres,
            Burn<T>{fields.scalars[density].data(), fields.scalars[temperature].data(),
                    fields.scalars[fuel].data(), fields.expansion.data(),
                    narrow(scene.ignition_temperature), narrow(scene.flame_temperature),
                    narrow(-std::expm1(-scene.burn_rate * scene.dt)), narrow(scene.heat_yield),
                    narrow(scene.soot_yield), narrow(scene.gas_yield), narrow(1 / scene.dt)});
  fields.present = {true, true, true};
  fields.expanding = gas.peak[0] > 0;
}

}  // namespace vortica::grid
