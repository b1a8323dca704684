#pragma once

#include "vortica/render/quality.hpp"

namespace vortica::drill {

/// What a preset lets the effects cost.
struct EffectsBudget {
  std::size_t plumes;  ///< Simulations at once.
  double tracers;      ///< In all of them, when they are near.
  int panels;          ///< In each.
  int segments;        ///< In each.
  double step;         ///< s
  double particles;    ///< In the air from held streams, and as many from all else.
  double grain;        ///< The share of each stream's particles that is drawn.
  double resolution;   ///< Of the veil, as a share of the view's.
  int fog_steps;
};

constexpr EffectsBudget effects_budget(render::Preset preset) {
  constexpr std::array budgets{EffectsBudget{2, 6'000, 100, 300, 1.0 / 30, 1000, 0.3, 0.34, 2},
                               EffectsBudget{3, 30'000, 200, 400, 1.0 / 45, 3000, 0.6, 0.6, 4},
                               EffectsBudget{4, 80'000, 300, 500, 1.0 / 60, 6000, 1, 1, 8}};
  return budgets.at(static_cast<std::size_t>(preset));
}

}  // namespace vortica::drill
