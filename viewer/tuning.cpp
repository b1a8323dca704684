#include "tuning.hpp"

#include <fmt/format.h>

#include "vortica/render/material.hpp"

namespace vortica::viewer {
namespace {

double first_core(const Scene& scene) {
  return scene.rings.empty() ? 0 : scene.rings[0].chosen_core_radius();
}

double resized(double core, double from, double to) { return from > 0 ? core * (to / from) : to; }

/// So that a saved scene reads well.
double rounded(double value) { return std::strtod(fmt::format("{:.4g}", value).c_str(), nullptr); }

/// Left to be estimated, a tracer would shrink and fade as more were emitted.
void fix_looks(Scene& scene) {
  const std::vector<render::Material> materials = render::materials_of(scene);
  for (const TracerEmitter& emitter : scene.tracers) {
    const std::size_t i = scene.kind_index(emitter.kind);
    TracerKind& kind = scene.kinds[i];
    kind.disc_radius = kind.disc_radius.value_or(rounded(materials[i].disc_radius));
    kind.cross_section = kind.cross_section.value_or(rounded(materials[i].cross_section));
  }
}

void scale_power(Fire& fire, double factor) {
  if (fire.power) fire.power = rounded(*fire.power * factor);
  if (factor == 0) fire.power = 0;
  if (fire.growth && factor > 0) fire.growth = rounded(*fire.growth * factor);
}

/// Calls `pair(setting, slider)` for each that a grid has.
template <class AnyGridScene, class AnyTuning, class Pair>
void for_each_slider(AnyGridScene& scene, AnyTuning& tuning, const Pair& pair) {
  pair(scene.viscosity, tuning.viscosity);
  pair(scene.gravity, tuning.gravity);
  pair(scene.confinement, tuning.confinement);
  pair(scene.cooling, tuning.cooling);
  pair(scene.dissipation, tuning.dissipation);
  pair(scene.advection, tuning.advection);
  pair(scene.pressure_solver, tuning.pressure_solver);
}

}  // namespace

GridScene tuned(const GridScene& scene, const Tuning& tuning) {
  GridScene result = scene;
  for_each_slider(result, tuning, [](auto& setting, auto slider) { setting = slider; });
  validate(result);
  return result;
}

GridSimulation<float> retuned(const GridSimulation<float>& simulation, const GridScene& scene,
                              const SimulationOptions& options) {
  GridState<float> state = simulation.state();
  state.scene = scene;
  return GridSimulation<float>::resume(state, {options.threads});
}

Tuning tuning_of(const AnyScene& any) {
  if (const auto* grid = std::get_if<GridScene>(&any)) {
    Tuning tuning;
    for_each_slider(*grid, tuning, [](auto setting, auto& slider) { slider = setting; });
    return tuning;
  }
  const auto& scene = std::get<Scene>(any);
  Tuning tuning{scene.model == Model::paper ? scene.R : first_core(scene), scene.alpha,
                scene.viscosity, scene.wind};
  for (const Solid& solid : scene.solids) {
    if (!solid.name.empty()) tuning.switches[solid.name] |= solid.on;
  }
  return tuning;
}

Scene tuned(const Scene& scene, const Tuning& tuning) {
  Scene result = scene;
  if (tuning.wind != scene.wind || tuning.ring_rate != 1 || tuning.tracer_rate != 1)
    fix_looks(result);
  result.alpha = tuning.alpha;
  result.viscosity = tuning.viscosity;
  result.wind = tuning.wind;
  if (scene.model == Model::paper) {
    result.R = tuning.core;
  } else if (tuning.core != first_core(scene)) {
    for (RingEmitter& ring : result.rings)
      ring.core_radius =
          rounded(resized(ring.chosen_core_radius(), first_core(scene), tuning.core));
  }
  const auto scale = [](auto& emitters, double factor) {
    for (auto& emitter : emitters)
      emitter.rate = factor == 1 ? emitter.rate : rounded(emitter.rate * factor);
  };
  scale(result.rings, tuning.ring_rate);
  scale(result.tracers, tuning.tracer_rate);
  if (tuning.power != 1) {
    for (Fire& fire : result.fires) scale_power(fire, tuning.power);
  }
  const Tuning untuned = tuning_of(scene);
  for (const auto& [name, on] : tuning.switches) {
    if (on != untuned.switches.at(name)) switch_solids(result.solids, name, on);
  }
  validate(result);
  return result;
}

Simulation<float> retuned(const Simulation<float>& simulation, const Scene& scene,
                          const SimulationOptions& options) {
  State<float> state = simulation.state();
  const double before = first_core(state.ledger.scene);
  if (first_core(scene) != before) {
    for (double& core : state.segments.core_radius) core = resized(core, before, first_core(scene));
  }
  const auto renew = [](auto& emissions, const auto& emitters) {
    for (std::size_t i = 0; auto& [id, emission] : emissions) emission.settings = emitters.at(i++);
  };
  renew(state.ledger.ring_emissions, scene.rings);
  renew(state.ledger.tracer_emissions, scene.tracers);
  renew(state.ledger.fire_emissions, scene.fires);
  state.ledger.scene = scene;
  return Simulation<float>::resume(std::move(state), options);
}

}  // namespace vortica::viewer
