#pragma once

#include <span>

#include "scenery.hpp"

namespace vortica::drill {

/// Says what one view can see. It draws large boxes into a small buffer of depths on the processor,
/// so walls, decks, shut doors, engines and stacks all hide things by one rule, and in the same
/// frame.
class Visibility {
 public:
  /// Starts a view, in which nothing is hidden yet.
  void look(const Eigen::Matrix4d& world_to_clip, const Vector3d& eye);
  void hide_behind(std::span<const Boxf> occluders);

  [[nodiscard]] bool in_frustum(const Boxf& box) const;
  /// Whether some of it may show, allowing for the buffer's coarseness.
  [[nodiscard]] bool sees(const Boxf& box) const;
  /// Whether the sea or the sky may show.
  [[nodiscard]] bool sees_afar() const;

 private:
  static constexpr int width = 256;
  static constexpr int height = 144;

  void draw(const Boxf& box);
  /// Each corner is x and y in the buffer's pixels, times its depth, and then that depth.
  void draw(const std::array<Vector3f, 4>& quad);
  void fill(std::span<const Vector3f> polygon, const Vector3f& plane);

  Eigen::Matrix<float, 3, 4> to_buffer_;
  Eigen::Matrix<float, 4, 4> sides_;  ///< Of the frustum, as rows, facing in.
  Vector3f eye_;
  std::vector<float> nearness_;  ///< One over the depth.
};

}  // namespace vortica::drill
