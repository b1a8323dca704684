#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "vortica/render/colouring.hpp"
#include "vortica/render/lighting.hpp"
#include "vortica/render/material.hpp"
#include "vortica/render/quality.hpp"
#include "vortica/render/view.hpp"
#include "vortica/vortex/simulation.hpp"

namespace vortica::render {

/// What the last frame cost the processor, in seconds on the wall clock.
struct FrameReport {
  std::size_t discs = 0;
  double packing_time = 0;
  double light_time = 0;     ///< With finding which way to lengthen the discs.
  double ordering_time = 0;  ///< Of all the frame's views.
  double upload_time = 0;

  [[nodiscard]] double total_time() const {
    return packing_time + light_time + ordering_time + upload_time;
  }
};

/// What a frame shows.
template <Real T>
struct Elements {
  const Tracers<T>& tracers;
  const Segments& segments;          ///< Their flow lengthens the discs; there may be none.
  double time = 0;                   ///< s
  Vector3d wind = Vector3d::Zero();  ///< m/s
};

/// Draws smoke and flames into a host's scene. Prepare once a frame; then draw any number of views.
///
/// Every call, and the destructor, needs the OpenGL context that the constructor had: version 3.3
/// or later. Calls leave its state as they found it, but for `bind_light`.
class SmokeRenderer {
 public:
  /// Throws a `RunError` if there is no such context. `threads` is at most how many to use; 0 takes
  /// all.
  explicit SmokeRenderer(GlLoader loader, int threads = 0);
  SmokeRenderer(SmokeRenderer&& other) noexcept;
  SmokeRenderer& operator=(SmokeRenderer&& other) noexcept;
  ~SmokeRenderer();

  /// These two take effect at the next `prepare`.
  void set_lighting(const Lighting& lighting);
  void set_quality(const Quality& quality);

  /// Lights and uploads the tracers, and keeps no reference to them. `materials` has one for each
  /// kind.
  template <Real T>
  void prepare(const Elements<T>& elements, std::span<const Material> materials,
               const Colouring& colouring = {});

  template <Real T>
  void prepare(const Snapshot<T>& snapshot, std::span<const Material> materials,
               const Colouring& colouring = {}) {
    prepare(Elements<T>{snapshot.tracers, snapshot.segments, snapshot.time, snapshot.flow.wind},
            materials, colouring);
  }

  /// With the `materials_of` its scene.
  template <Real T>
  void prepare(const Simulation<T>& simulation) {
    const Scene& scene = simulation.scene();
    prepare(Elements<T>{simulation.tracers(), simulation.segments(), simulation.time(), scene.wind},
            materials_of(scene, simulation.tracers()));
  }

  /// Blends the smoke over the viewport of the bound framebuffer. It writes no depth.
  void draw(const View& view);

  /// GLSL for a host's shaders, to follow their `#version` line. It defines
  ///
  ///     vec3 vortica_light(vec3 position, vec3 normal)  // sun, sky and fire on a matt surface
  ///     float vortica_sun_share(vec3 position)          // what the smoke lets through, 0 to 1
  ///     vec3 vortica_firelight(vec3 position, vec3 normal)
  static std::string_view light_glsl();

  /// Gives a program with that code the prepared frame's light. The program must be in use, and its
  /// positions are in m from `origin`. It takes the 3D textures of `first_unit` and the next unit.
  void bind_light(unsigned program, int first_unit, const Vector3d& origin = Vector3d::Zero());

  [[nodiscard]] const FrameReport& report() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace vortica::render
