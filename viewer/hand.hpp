#pragma once

#include <optional>

#include "vortica/grid/simulation.hpp"

namespace vortica::viewer {

/// What the pointer did on a 2D grid, in m along x and z.
struct Touch {
  enum class Kind : std::uint8_t { press, drag, click } kind;
  Eigen::Vector2d place;
};

/// Explodes where it clicks. A drag moves the solid that it began on, or else stirs the air. It
/// trails the pointer a little, since frames and steps do not keep time with each other.
class Hand {
 public:
  void touch(const Touch& touch, GridSimulation<float>& grid) {
    const GridScene& scene = grid.scene();
    if (scene.dimensions() != 2) return;
    const Eigen::Vector2d size =
        scene.cell_size() * Eigen::Vector2d(scene.cells[0], scene.cells[1]);
    goal_ = touch.place.cwiseMax(0).cwiseMin(size);
    if (touch.kind == Touch::Kind::press) {
      place_ = goal_;
      inside_ = goal_ == touch.place;
      solid_ = grid.solid_at(coordinates(place_));
    } else if (touch.kind == Touch::Kind::click && inside_ && !solid_) {
      Explosion explosion = scene.explosions.empty() ? Explosion() : scene.explosions[0];
      explosion.position = coordinates(goal_);
      explosion.start = 0;
      grid.explode(explosion);
    }
  }

  /// Call it before each step.
  void move(GridSimulation<float>& grid) {
    const GridScene& scene = grid.scene();
    if ((goal_ - place_).norm() < scene.cell_size() / 4) return;
    const Eigen::Vector2d path = (goal_ - place_) / 5;
    place_ += path;
    if (solid_) {
      grid.move_solid(*solid_,
                      coordinates(Eigen::Vector2d(grid.solid_position(*solid_).data()) + path));
      return;
    }
    grid.add_source({.region = {.position = coordinates(place_), .radius = scene.width / 35},
                     .velocity = coordinates(path / scene.dt),
                     .duration = scene.dt / 2});
  }

 private:
  static Coordinates coordinates(const Eigen::Vector2d& place) { return {place.x(), place.y()}; }

  Eigen::Vector2d place_ = Eigen::Vector2d::Zero();
  Eigen::Vector2d goal_ = Eigen::Vector2d::Zero();
  bool inside_ = false;
  std::optional<std::size_t> solid_;
};

}  // namespace vortica::viewer
