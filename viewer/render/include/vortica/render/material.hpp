#pragma once

#include <vector>

#include "vortica/vortex/scene.hpp"
#include "vortica/vortex/tracers.hpp"

namespace vortica::render {

/// How one kind of tracer is drawn.
struct Material {
  /// The share of red, green and blue light that it scatters.
  Vector3d colour = Vector3d::Constant(0.8);
  double disc_radius = 0.05;    ///< m, at birth
  double cross_section = 1e-3;  ///< m²; the light that one tracer stops
  double temperature = 0;       ///< K at birth, of a flame; 0 for smoke
  /// s; a flame burns out in this time, and smoke has done half its swelling.
  double ageing_time = 3;
  double swelling = 1.8;  ///< The radius of old smoke over its radius at birth.
  /// s; smoke that has a lifetime appears over this time, so that soot spares its flame.
  double onset = 0;
  double fading = 0.4;  ///< It fades out over this last share of its lifetime.
  double streak = 3;    ///< Discs are lengthened along the flow by this many radii.
  double shading = 1;   ///< Multiplies the depth of the shadows on it, to bring out thin smoke.
  /// From 0 to 1, how far smoke is drawn as veils: densest along a sheet, or down a vortex.
  double veiling = 0;
  /// m; the size of a pattern of billows, or of tongues in a flame, for detail that the flow does
  /// not resolve. It moves no tracer. 0 for none.
  double detail_size = 0;
  Vector3d detail_drift = Vector3d::Zero();  ///< m/s; how that pattern moves through the air

  /// kg; `cross_section` is that of a tracer with this much soot. 0 ignores tracers' soot.
  double soot = 0;
  /// From 0 to 1, how far a flame has dimmed and reddened when it burns out.
  double cooling = 1;

  [[nodiscard]] bool burns() const { return temperature > 0; }

  template <class Self, class Visit>
  static void for_each_setting(Self& self, Visit& visit) {
    visit("colour", self.colour, Range{.low = 0, .high = 1});
    visit("disc_radius", self.disc_radius, positive);
    visit("cross_section", self.cross_section, not_negative);
    visit("temperature", self.temperature, Range{.low = 0, .high = 1e4});
    visit("ageing_time", self.ageing_time, positive);
    visit("swelling", self.swelling, positive);
    visit("onset", self.onset, not_negative);
    visit("fading", self.fading, Range{.low = 0, .high = 1, .excludes_low = true});
    visit("streak", self.streak, Range{.low = 0, .high = 100});
    visit("shading", self.shading, not_negative);
    visit("veiling", self.veiling, Range{.low = 0, .high = 1});
    visit("detail_size", self.detail_size, not_negative);
    visit("detail_drift", self.detail_drift, any_value);
    visit("soot", self.soot, not_negative);
    visit("cooling", self.cooling, Range{.low = 0, .high = 1});
  }
};

/// A material for each of the scene's kinds. What a kind leaves unset is estimated from its
/// emitters or, if it has none, from its `tracers`, so that their number sets the grain of the
/// picture and not its opacity. The kind called "flame" burns, and smoke beside flames is sooty.
/// The smoke of a `Fire` stops the light that its soot would.
template <Real T = float>
std::vector<Material> materials_of(const Scene& scene, const Tracers<T>& tracers = {});

}  // namespace vortica::render
