#pragma once

#include <vector>

#include "vortica/vortex/ledger.hpp"

namespace vortica {

/// Where things are happening: the emitters, the wind, and a sample of the segments.
inline std::vector<Focus> present_focus(const Ledger& ledger, const Segments& segments) {
  constexpr std::size_t most_emitters = 64;
  constexpr std::size_t sample_size = 64;
  std::vector<Focus> focus;
  const auto add = [&](const Vector3d& position, double radius) {
    if (radius > 0) focus.push_back({position, std::min(radius, largest_value / 2)});
  };
  for (const auto& [id, fire] : ledger.fire_emissions)
    add(fire.settings.position, fire.settings.diameter);
  for (const auto& [id, rings] : ledger.ring_emissions) {
    if (rings.settings.rate > 0) add(rings.settings.position, rings.settings.radius);
  }
  for (const auto& [id, tracers] : ledger.tracer_emissions) {
    const TracerEmitter& settings = tracers.settings;
    if (settings.rate > 0)
      add(settings.position,
          settings.shape == Shape::box ? settings.size.norm() : 2 * settings.radius);
  }
  focus.resize(std::min(focus.size(), most_emitters));
  if (!ledger.scene.wind.isZero(0)) focus.push_back(Focus::of_wind());

  Random random(static_cast<std::uint64_t>(ledger.step_count));
  const std::size_t count = std::min(sample_size, segments.size());
  for (std::size_t part = 0; part < count; ++part) {
    const double stride = static_cast<double>(segments.size()) / static_cast<double>(count);
    const auto i =
        static_cast<std::size_t>((static_cast<double>(part) + 0.999 * random.uniform()) * stride);
    add((segments.left[i] + segments.right[i]) / 2,
        segments.core_radius[i] + (segments.right[i] - segments.left[i]).norm() / 2);
  }
  return focus;
}

/// Lays the panels anew if the flow has moved to where they are coarse. Half of the last focus is
/// kept, so that a wavering plume soon has panels for all its ways.
inline void follow_flow(Walls& walls, Ledger& ledger, const Segments& segments,
                        const Threads& threads) {
  std::vector<Focus> focus = present_focus(ledger, segments);
  if (!walls.too_coarse_for(focus)) return;
  for (std::size_t i = 1; i < ledger.focus.size(); i += 2) focus.push_back(ledger.focus[i]);
  walls.refocus(focus, threads);
  ledger.focus = std::move(focus);
}

}  // namespace vortica
