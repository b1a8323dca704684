#pragma once

// Starts whichever simulation a scene or a state is for.

#include <utility>

#include "vortica/grid/simulation.hpp"
#include "vortica/vortex/simulation.hpp"

namespace vortica::cli {

inline GridOptions for_grid(const SimulationOptions& options) {
  if (options.backend == BackendChoice::cuda)
    throw SettingError("--backend", R"(is "cuda", but grid scenes run only on the CPU)");
  return {options.threads};
}

template <Real T>
Simulation<T> start(const Scene& scene, const SimulationOptions& options) {
  return Simulation<T>(scene, options);
}

template <Real T>
GridSimulation<T> start(const GridScene& scene, const SimulationOptions& options) {
  return GridSimulation<T>(scene, for_grid(options));
}

template <Real T>
Simulation<T> start(State<T> state, const SimulationOptions& options) {
  return Simulation<T>::resume(std::move(state), options);
}

template <Real T>
GridSimulation<T> start(const GridState<T>& state, const SimulationOptions& options) {
  return GridSimulation<T>::resume(state, for_grid(options));
}

}  // namespace vortica::cli
