#pragma once

#include <GLFW/glfw3.h>

#include "vortica/render/studio.hpp"
#include "window.hpp"

namespace vortica::viewer {

/// A camera that follows the scene until the user pans or zooms it.
class Operator {
 public:
  explicit Operator(render::Aim aim) : aim_(std::move(aim)) {}

  /// Returns whether the camera is still on its way.
  bool update(const Input& input, const render::Studio& studio, bool flat, double aspect,
              double seconds) {
    const auto pressed = [&](int key) {
      return static_cast<double>(std::ranges::count(input.keys, key));
    };
    const auto typed = [&](char letter) {
      return static_cast<double>(std::ranges::count(input.typed, letter));
    };
    if (std::exchange(flat_, flat) != flat || !camera_) camera_ = studio.camera(aim_, aspect);
    if (!flat)
      camera_->orbit(
          -180 * input.turn.x() + 10 * (pressed(GLFW_KEY_RIGHT) - pressed(GLFW_KEY_LEFT)),
          -180 * input.turn.y() + 10 * (pressed(GLFW_KEY_UP) - pressed(GLFW_KEY_DOWN)));
    const double closer = input.scroll + typed('+') + typed('=') - typed('-');
    if (closer != 0 || !input.shift.isZero(0)) following_ = false;
    camera_->pan(input.shift.x(), input.shift.y());
    camera_->zoom(std::pow(1.15, closer));
    if (!following_) return false;

    if (!flat) {
      aim_.azimuth = camera_->azimuth;
      aim_.elevation = camera_->elevation;
    }
    const render::Camera goal = studio.camera(aim_, aspect);
    camera_->follow(goal, seconds);
    const double gap =
        (goal.target - camera_->target).norm() + std::abs(goal.distance - camera_->distance);
    if (gap > 2e-3 * goal.distance) return true;
    camera_ = goal;
    return false;
  }

  void frame() {
    following_ = true;
    aim_ = {.azimuth = aim_.azimuth, .elevation = aim_.elevation};
  }

  [[nodiscard]] render::Camera camera() const { return camera_.value_or(render::Camera()); }

 private:
  render::Aim aim_;
  std::optional<render::Camera> camera_;
  bool following_ = true;
  bool flat_ = false;  ///< A 2D grid is seen only from the front.
};

}  // namespace vortica::viewer
