#pragma once

#include <map>
#include <string>

#include "vortica/grid/simulation.hpp"
#include "vortica/io/scene_file.hpp"
#include "vortica/vortex/simulation.hpp"

namespace vortica::viewer {

/// What the sliders set.
struct Tuning {
  /// m, of the first rings; the others keep their proportions. In the paper's model it is `R`.
  double core = 0;
  double alpha = 0;
  double viscosity = 0;              ///< m²/s
  Vector3d wind = Vector3d::Zero();  ///< m/s
  double ring_rate = 1;              ///< Multiplies the scene's.
  double tracer_rate = 1;
  double power = 1;                           ///< Multiplies that of the fires, and their growth.
  std::map<std::string, bool> switches = {};  ///< Whether the solids of each name are on.

  // A grid has these, and the viscosity.
  double gravity = 0;
  double confinement = 0;
  double cooling = 0;
  double dissipation = 0;
  Advection advection = {};
  PressureSolver pressure_solver = {};

  bool operator==(const Tuning&) const = default;
};

/// The tuning that changes nothing.
Tuning tuning_of(const AnyScene& any);

/// Throws a `SettingError` if that scene is not valid.
Scene tuned(const Scene& scene, const Tuning& tuning);
GridScene tuned(const GridScene& scene, const Tuning& tuning);

/// The same run, going on under another tuning of its scene. The cores of the living segments
/// change with those of the first rings.
Simulation<float> retuned(const Simulation<float>& simulation, const Scene& scene,
                          const SimulationOptions& options);
GridSimulation<float> retuned(const GridSimulation<float>& simulation, const GridScene& scene,
                              const SimulationOptions& options);

}  // namespace vortica::viewer
