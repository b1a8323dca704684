#pragma once

#include "client/scene/scenery.hpp"
#include "model/state.hpp"
#include "shader_row.hpp"
#include "vortica/render/gl.hpp"

namespace vortica::drill {

/// Each flame as a flickering ball of light, for firelight.glsl.
class Firelights {
 public:
  /// Those that light the eye most come first.
  void place(const Layout& layout, const State& state, const std::optional<Vector3d>& eye) {
    balls_.clear();
    for (const Fuel& fuel : state.fuels) {
      if (fuel.burns()) balls_.push_back(ball_of(fuel, state.time(), layout.rooms.size()));
    }
    std::ranges::stable_sort(balls_, std::greater(), [&](const Ball& ball) {
      return ball.power / (1 + (eye.value_or(ball.middle) - ball.middle).squaredNorm());
    });
  }

  [[nodiscard]] bool reach(Space space) const {
    return std::ranges::count(balls_, space, &Ball::space) > 0;
  }

  /// Those of one space, or else of all.
  void lend(render::Uniforms& uniforms, std::optional<Space> space = {}) const {
    constexpr std::size_t fire_count = 3;  // As in firelight.glsl.
    const Vector3d colour(1, 0.4, 0.09);
    std::vector<Eigen::Vector4f> places;
    std::vector<Eigen::Vector4f> powers;
    for (const Ball& ball : balls_) {
      if (space && space != ball.space) continue;
      places.push_back(shader_row(ball.middle, ball.radius * ball.radius));
      powers.push_back(
          shader_row(ball.power * ball.flicker * colour, static_cast<double>(ball.space)));
    }
    places.resize(fire_count, Eigen::Vector4f::UnitW());
    powers.resize(fire_count, Eigen::Vector4f::Zero());
    uniforms.set("fire_places", places).set("fire_powers", powers);
  }

 private:
  struct Ball {
    Vector3d middle;
    double radius;  ///< m
    double power;   ///< The mean light at 1 m.
    double flicker;
    Space space;
  };

  /// It beats at about the rate of the fire's puffs, and never quite repeats.
  static Ball ball_of(const Fuel& fuel, double time, Space open_air) {
    const double rate = Fire{.diameter = fuel.load.diameter}.puff_rate();
    const double phase = 2 * std::numbers::pi * rate * time + fuel.load.at.sum();
    const double beat =
        0.5 * std::sin(phase) + 0.3 * std::sin(1.73 * phase + 1) + 0.2 * std::sin(3.19 * phase);
    const double height = std::min(fuel.flame().sizes().z(), 4.0);
    return {fuel.load.at + upwards(height * (0.4 + 0.06 * beat)),
            0.3 * (height + fuel.flame_width()), 0.035 * std::pow(fuel.power, 0.8), 1 + 0.25 * beat,
            fuel.room.value_or(open_air)};
  }

  std::vector<Ball> balls_;
};

}  // namespace vortica::drill
