#pragma once

#include <memory>

#include "vortica/render/camera.hpp"
#include "vortica/render/smoke_renderer.hpp"

namespace vortica::render {

struct StudioOptions {
  Quality quality = {};
  Lighting lighting = {};
  double exposure = 1;
  bool ground = true;
  bool smoke = true;
  bool segments = false;  ///< They are drawn over the smoke, and always if there is none.

  bool operator==(const StudioOptions&) const = default;
};

/// Whole pictures of a simulation, for those with no scene of their own: a sky, a ground that takes
/// the shadow and the firelight, the solids, the smoke and the segments. It needs its context as
/// `SmokeRenderer` does.
class Studio {
 public:
  explicit Studio(GlLoader loader, int threads = 0);
  Studio(Studio&& other) noexcept;
  Studio& operator=(Studio&& other) noexcept;
  ~Studio();

  template <Real T>
  void prepare(const Scene& scene, const Snapshot<T>& snapshot, const StudioOptions& options = {},
               const Colouring& colouring = {});

  /// A 2D grid is an image in the plane y = 0, and a 3D one a volume with its near walls cut away.
  /// `ground` draws the walls, and `colouring` has a value for each cell.
  template <Real T>
  void prepare(const GridScene& scene, const GridSnapshot<T>& snapshot,
               const StudioOptions& options = {}, const Colouring& colouring = {});

  /// The camera that `aim` gives for the prepared frame. It looks straight at a 2D grid.
  [[nodiscard]] Camera camera(Aim aim, double aspect) const;

  /// The prepared frame's `outline_of`, or its grid's corners, for `Camera::framing`.
  [[nodiscard]] std::span<const Vector3d> outline() const;

  /// Fills the viewport of the bound framebuffer.
  void draw(const Camera& camera);

  [[nodiscard]] const FrameReport& report() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace vortica::render
