#pragma once

// The ship's fixed systems.

#include "model/stage.hpp"

namespace vortica::drill {

/// Works a control that is not taken away, unless the ship or the consent forbids it.
void work_control(const Stage& stage, const Person& person, const Target& target,
                  const Consent& consent);

/// One tick of every lever's, wheel's and button's travel.
void move_controls(const Stage& stage);

/// Whether any detector senses smoke or heat now.
bool senses_fire(const Status& status);
void reset_panel(const Stage& stage);

// Each advances by `fire_time`.

/// The detectors, the call points, the panel and its lamps.
void watch_for_fire(const Stage& stage);
/// The main supply and the helm.
void run_ship(const Stage& stage);
/// CO2, foam, mist and sprinklers.
void run_fixed_systems(const Stage& stage);

/// Adds what their nozzles give now to the state's streams.
void add_fixed_streams(const Stage& stage);

}  // namespace vortica::drill
