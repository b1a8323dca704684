#pragma once

// The fire main. Pressures are in bar, flows in L/min and bores in mm.

#include "model/stage.hpp"

namespace vortica::drill {

inline double nozzle_flow(double bore, double pressure) {
  return 0.664 * bore * bore * std::sqrt(pressure);
}
/// N
inline double nozzle_reaction(double bore, double pressure) {
  return 0.157 * bore * bore * pressure;
}

/// A solid jet from a nozzle, or else a cone of spray.
Stream water_stream(double bore, double pressure, bool spraying);

/// Of what is on the hose's end.
double bore_of(const Status& status, const Item& hose);

/// Finds the pressure at which the pumps give what the hoses take, and tears a nozzle from those
/// who cannot hold it.
void run_fire_main(const Stage& stage);

}  // namespace vortica::drill
