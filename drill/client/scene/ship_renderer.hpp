#pragma once

#include <memory>

#include "model/state.hpp"
#include "scenery.hpp"
#include "vortica/render/quality.hpp"
#include "vortica/render/view.hpp"

namespace vortica::drill {

/// All that the renderer needs and that takes no OpenGL to make.
struct Artwork {
  Scenery scenery;
  std::vector<Layer> layers;
};

Artwork draw_artwork(const Layout& layout, const Text& text, std::span<const unsigned char> font);

struct Mark {
  Marker marker = Marker::arrow;
  Pose pose = Pose::Identity();
};

/// Of the last view.
struct DrawReport {
  std::size_t draw_calls = 0;
  std::size_t triangles = 0;

  /// One draw call, unless it was empty.
  void add(std::size_t drawn) {
    triangles += drawn;
    draw_calls += drawn > 0 ? 1 : 0;
  }
};

/// What is left out unseen. Less is only for checking and for measuring what culling saves.
enum class Culling : std::uint8_t { none, frustum, occlusion };

constexpr auto names_of(Culling /*any*/) {
  return std::array<std::string_view, 3>{"none", "frustum", "occlusion"};
}

/// An eye with z up. `field_of_view` is in degrees from the bottom of the picture to its top.
render::View view_from(const Vector3d& eye, double heading, double pitch, double field_of_view,
                       double aspect);

/// Draws the ship, the sea, the sky, and the effects of fire and of fighting it. Prepare once a
/// frame; then draw any number of views. Every call needs the OpenGL context that the constructor
/// had.
class ShipRenderer {
 public:
  /// The world must outlive it.
  ShipRenderer(render::GlLoader loader, const World& world, Artwork artwork);
  ~ShipRenderer();

  /// The effects follow the state's clock, and are finest near the eye of the last view.
  void prepare(const State& state, render::Preset preset, std::span<const Mark> marks = {},
               std::span<const Placement> props = {});

  /// For a still picture: starts the effects afresh, and runs them for some seconds on this state.
  /// Then prepare it as usual.
  void settle(const State& state, render::Preset preset = render::Preset::high);

  /// Fills the bound framebuffer's viewport, which must start at its corner.
  DrawReport draw(const render::View& view, Culling culling = Culling::occlusion);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace vortica::drill
