#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "vortica/core/settings.hpp"
#include "vortica/vortex/diffusion.hpp"
#include "vortica/vortex/emitters.hpp"
#include "vortica/vortex/fire.hpp"
#include "vortica/vortex/integrators.hpp"
#include "vortica/vortex/kernels.hpp"
#include "vortica/vortex/solids/solid.hpp"

namespace vortica {

struct TracerKind {
  std::string name;
  double core_scale = 1;  ///< The share of each core radius (or of R) that these tracers see.

  // How they are drawn. The flow ignores these, and the renderer estimates those left unset.
  std::optional<Vector3d> colour = {};       ///< The share of red, green and blue light scattered.
  std::optional<double> disc_radius = {};    ///< m, at birth
  std::optional<double> cross_section = {};  ///< m²; the light that one tracer stops
  std::optional<double> temperature = {};    ///< K at birth, of a flame; 0 for smoke

  template <class Self, class Visit>
  static void for_each_setting(Self& self, Visit& visit) {
    visit("name", self.name);
    visit("core_scale", self.core_scale, Range{.low = 0, .high = 1e3, .excludes_low = true});
    visit("colour", self.colour, Range{.low = 0, .high = 1});
    visit("disc_radius", self.disc_radius, positive);
    visit("cross_section", self.cross_section, not_negative);
    visit("temperature", self.temperature, Range{.low = 0, .high = 1e4});
  }
};

inline constexpr Range tolerance_range{.low = 0, .high = 0.5};

/// Everything that defines a run. docs/scenes.md describes each setting at more length.
struct Scene {
  std::string description = {};
  double dt = 1.0 / 60;  ///< s
  double duration = 10;  ///< s; how long `vortica run` goes on
  std::uint64_t seed = 1;
  Vector3d wind = Vector3d::Zero();  ///< m/s

  Model model = Model::core;
  double R = 1e-3;           ///< The regularisation in the paper's kernel.
  double alpha = 0.2;        ///< The weight of stretching; 1 turns weighting off.
  double stretch_limit = 2;  ///< Birth lengths, up to which a segment stretches in full.
  std::optional<Integrator> integrator =
      {};  ///< By default Adams-Bashforth; in the paper's model, Euler.

  double viscosity = 0;                     ///< m²/s
  std::optional<Diffusion> diffusion = {};  ///< By default spreading; in the paper's model, PSE.
  std::optional<double> pse_width = {};     ///< m; by default the mean core radius

  double tolerance = 1e-3;  ///< The relative error allowed in velocity; 0 is exact, and far slower.
  std::int64_t max_segments = 5'000'000;  ///< Each takes up to 1 kB.
  std::int64_t max_tracers = 50'000'000;  ///< Each takes 130 bytes in `float`, 240 in `double`.

  std::vector<TracerKind> kinds = {{"smoke", 1}, {"flame", 0.5}};
  std::vector<RingEmitter> rings = {};
  std::vector<TracerEmitter> tracers = {};
  std::vector<Fire> fires = {};
  std::vector<Solid> solids = {};

  int panels = 800;  ///< About how many cover the solids. Their cost goes as its square.
  /// If set, segments are split at `stretch_limit`, and merged or deleted to stay within this many.
  std::optional<std::int64_t> segment_budget = {};

  [[nodiscard]] Integrator chosen_integrator() const {
    return integrator.value_or(model == Model::paper ? Integrator::euler
                                                     : Integrator::adams_bashforth);
  }

  [[nodiscard]] Diffusion chosen_diffusion() const {
    return diffusion.value_or(model == Model::paper ? Diffusion::pse : Diffusion::spread);
  }

  /// The wind that carries tracers past the frozen field in a step. The vortices ride the wind, so
  /// the field is frozen in the wind's frame. The paper freezes it in the ground's, and so do
  /// solids, which stand still.
  [[nodiscard]] Vector3d passing_wind() const {
    return model == Model::paper || !solids.empty() ? wind : Vector3d::Zero();
  }

  /// The index in `kinds` of the one with this name. `key` is for the error.
  [[nodiscard]] std::uint8_t kind_index(std::string_view name,
                                        const std::string& key = "kind") const {
    const auto found = std::ranges::find(kinds, name, &TracerKind::name);
    if (found != kinds.end()) return static_cast<std::uint8_t>(found - kinds.begin());
    std::string known;
    for (const TracerKind& kind : kinds) known += (known.empty() ? "" : ", ") + kind.name;
    throw SettingError(key, "is \"" + std::string(name) + "\"; it must be one of " + known);
  }

  template <class Self, class Visit>
  static void for_each_setting(Self& self, Visit& visit) {
    visit("description", self.description);
    visit("dt", self.dt, Range{.low = 1e-12});
    visit("duration", self.duration, not_negative);
    visit("seed", self.seed);
    visit("wind", self.wind, any_value);
    visit("model", self.model);
    visit("R", self.R, not_negative);
    visit("alpha", self.alpha, Range{.low = 0, .high = 1});
    visit("stretch_limit", self.stretch_limit, Range{.low = 1});
    visit("integrator", self.integrator);
    visit("viscosity", self.viscosity, not_negative);
    visit("diffusion", self.diffusion);
    visit("pse_width", self.pse_width, positive);
    visit("tolerance", self.tolerance, tolerance_range);
    visit("max_segments", self.max_segments, not_negative);
    visit("max_tracers", self.max_tracers, not_negative);
    visit("segment_budget", self.segment_budget,
          Range{.low = 1, .high = static_cast<double>(self.max_segments)});
    visit("panels", self.panels, Range{.low = 50, .high = 5000});
    visit("kinds", self.kinds);
    visit("rings", self.rings);
    visit("tracers", self.tracers);
    visit("fires", self.fires);
    visit("solids", self.solids);
  }
};

/// `key` is a setting that the paper's equations have no place for.
inline void require_core_model(const Scene& scene, const std::string& key) {
  if (scene.model == Model::core) return;
  throw SettingError(key, R"(is not in the paper's model; it needs model = "core")");
}

inline void validate(const RingEmitter& emitter, const Scene& scene,
                     const std::string& prefix = {}) {
  validate(emitter, prefix);
  if (emitter.buoyancy != 0) require_core_model(scene, prefix + "buoyancy");
}

inline void validate(const TracerEmitter& emitter, const Scene& scene,
                     const std::string& prefix = {}) {
  validate(emitter, prefix);
  static_cast<void>(scene.kind_index(emitter.kind, prefix + "kind"));
}

inline void validate(const Fire& fire, const Scene& scene, const std::string& prefix = {}) {
  validate(fire, prefix);
  require_core_model(scene, prefix.empty() ? "a fire" : prefix.substr(0, prefix.size() - 1));
  static_cast<void>(scene.kind_index(fire.smoke_kind, prefix + "smoke_kind"));
  static_cast<void>(scene.kind_index(fire.flame_kind, prefix + "flame_kind"));
}

namespace detail {

inline void validate_solids(const Scene& scene) {
  if (!scene.solids.empty()) require_core_model(scene, "solids");
  std::size_t pieces = 0;
  std::size_t planes = 0;
  for (std::size_t i = 0; i < scene.solids.size(); ++i) {
    const Solid& solid = scene.solids[i];
    pieces += solid.shape == SolidShape::mesh ? solid.triangles.size() : 1;
    planes += solid.shape == SolidShape::plane ? 1 : 0;
    if (pieces > most_triangles || planes > most_planes) {
      throw SettingError(indexed("solids", i),
                         "passes the limit of " + std::to_string(most_planes) + " planes, and " +
                             std::to_string(most_triangles) + " other solids and triangles");
    }
    validate(solid, indexed("solids", i) + ".");
  }
  require_along_planes(scene.wind, scene.solids);
}

inline void validate_kinds(const Scene& scene) {
  if (scene.kinds.empty() || scene.kinds.size() > 256) {
    throw SettingError(
        "kinds", "has " + std::to_string(scene.kinds.size()) + " entries; it must have 1 to 256");
  }
  for (std::size_t i = 0; i < scene.kinds.size(); ++i) {
    const std::string prefix = indexed("kinds", i) + ".";
    const std::string& name = scene.kinds[i].name;
    check_ranges(scene.kinds[i], prefix);
    if (name.empty() || scene.kind_index(name) != i) {
      throw SettingError(prefix + "name", "is \"" + name + "\"; each kind needs a name of its own");
    }
  }
}

inline void validate_diffusion(const Scene& scene) {
  if (scene.viscosity == 0) return;
  if (scene.chosen_diffusion() == Diffusion::spread) {
    if (scene.model != Model::paper) return;
    throw SettingError("diffusion",
                       R"(is "spread", but the paper's kernel has no core to spread; use "pse")");
  }
  const auto bare = [](const RingEmitter& ring) { return ring.core_radius == 0.0; };
  if (scene.pse_width) {
    const double width2 = *scene.pse_width * *scene.pse_width;
    require("viscosity", scene.viscosity,
            {.low = 0, .high = most_substeps / 2.0 * width2 / (4 * scene.dt)});
  } else if (!scene.rings.empty() && std::ranges::all_of(scene.rings, bare)) {
    throw SettingError("rings[0].core_radius", "is 0, which leaves PSE no width; set pse_width");
  }
}

/// Counts what a scene's emitters will keep alive, and blames the setting that passes the limit.
struct Census {
  std::string elements;
  std::int64_t limit;
  double alive = 0;

  template <class Emitter>
  void add(const Scene& scene, const Emitter& emitter, double each, const std::string& prefix) {
    const double life = std::max(emitter.lifetime.value_or(scene.duration), scene.dt);
    hold(alive += each * emitter.initial, prefix + "initial");
    hold(alive += each * emitter.rate * life, prefix + "rate");
  }

  void hold(double count, const std::string& key) const {
    if (count <= static_cast<double>(limit)) return;
    throw SettingError(key, "would keep " + to_text(std::round(count)) + " " + elements +
                                " alive, but max_" + elements + " is " + std::to_string(limit) +
                                "; emit fewer, shorten their lifetime, or raise max_" + elements +
                                " if you have the memory");
  }
};

}  // namespace detail

/// Throws a `SettingError` for the first bad setting, or for a scene that would outgrow its limits.
inline void validate(const Scene& scene) {
  check_ranges(scene);
  detail::validate_kinds(scene);
  detail::validate_diffusion(scene);
  detail::validate_solids(scene);
  if (scene.segment_budget) require_core_model(scene, "segment_budget");
  detail::Census segments{"segments", scene.max_segments};
  for (std::size_t i = 0; i < scene.rings.size(); ++i) {
    const std::string prefix = indexed("rings", i) + ".";
    validate(scene.rings[i], scene, prefix);
    segments.hold(scene.rings[i].segments, prefix + "segments");
    RingEmitter counted = scene.rings[i];
    if (scene.segment_budget) counted.lifetime = scene.dt;
    segments.add(scene, counted, counted.segments, prefix);
  }
  detail::Census tracers{"tracers", scene.max_tracers};
  for (std::size_t i = 0; i < scene.tracers.size(); ++i) {
    const std::string prefix = indexed("tracers", i) + ".";
    validate(scene.tracers[i], scene, prefix);
    tracers.add(scene, scene.tracers[i], 1, prefix);
  }
  for (std::size_t i = 0; i < scene.fires.size(); ++i) {
    const std::string prefix = indexed("fires", i) + ".";
    validate(scene.fires[i], scene, prefix);
    tracers.hold(tracers.alive += scene.fires[i].smoke_tracers, prefix + "smoke_tracers");
    tracers.hold(tracers.alive += scene.fires[i].flame_tracers, prefix + "flame_tracers");
  }
}

}  // namespace vortica
