#pragma once

#include "shaders.hpp"
#include "vortica/render/gl.hpp"
#include "vortica/render/studio.hpp"

namespace vortica::render {

/// Draws a grid over the whole viewport in linear light: a 2D one as an image, and a 3D one by
/// marching rays. Both of its calls need a `HostState`.
class GridPainter {
 public:
  GridPainter(const Gl& gl, int threads) : gl_(gl), threads_(threads) {}

  template <Real T>
  void prepare(const GridScene& scene, const GridSnapshot<T>& snapshot,
               const StudioOptions& options, const Colouring& colouring);

  void draw(const View& view) const;

  /// The grid's corners, in m.
  [[nodiscard]] std::vector<Vector3d> outline() const;
  [[nodiscard]] bool is_flat() const { return flat_; }
  [[nodiscard]] const FrameReport& report() const { return report_; }

 private:
  template <Real T>
  void pack(const GridSnapshot<T>& snapshot, const Colouring& colouring);
  void light();

  const Gl& gl_;
  Threads threads_;
  FrameReport report_;

  StudioOptions options_;
  std::optional<ColourScale> scale_;
  Vector3d smoke_colour_ = Vector3d::Zero();
  double air_temperature_ = 0;
  std::array<Eigen::Array3i, 2> walls_{};  ///< 1 for each low and high side that is one.

  bool flat_ = false;
  Eigen::Array3i cells_ =
      Eigen::Array3i::Ones();  ///< Fewer than the grid's, if OpenGL takes no more.
  double cell_size_ = 1;
  Bounds<float> smoke_box_;
  Bounds<float> solid_box_;
  std::vector<Vector3f> fields_;
  std::vector<float> solid_;
  std::array<std::vector<float>, 5> shares_;  ///< Of the sun, and of four parts of the sky.
  std::vector<Vector3f> daylight_;

  TextureFilter linear_{gl_, GL_LINEAR};
  Volume field_texture_{gl_};
  Volume solid_texture_{gl_};
  Volume daylight_texture_{gl_};
  Program sheet_{gl_, {shaders::tone, shaders::grid, shaders::sheet_fragment}};
  Program volume_{gl_, {shaders::tone, shaders::grid, shaders::volume_fragment}};
};

}  // namespace vortica::render
