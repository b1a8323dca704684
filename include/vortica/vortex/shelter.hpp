#pragma once

#include <memory>

#include "vortica/vortex/field.hpp"
#include "vortica/vortex/ledger.hpp"

namespace vortica {

/// Tells each fire how much of the wind the solids let through to it.
inline void feel_wind(Ledger& ledger, const Walls& walls, const Threads& threads) {
  if (ledger.fire_emissions.empty()) return;
  const Vector3d& wind = ledger.scene.wind;
  std::unique_ptr<Field<double>> air;
  if (walls.has_panels() && !wind.isZero(0)) {
    air = std::make_unique<Field<double>>(Segments(), FieldOptions{.threads = threads.count(),
                                                                   .wind = wind,
                                                                   .backend = BackendChoice::cpu,
                                                                   .walls = walls});
  }
  for (auto& [id, fire] : ledger.fire_emissions) {
    const Vector3d above = fire.settings.position + Vector3d(0, 0, fire.settings.diameter / 2);
    fire.wind = (air ? air->velocity({&above, 1})[0] : wind).head<2>().norm();
  }
}

}  // namespace vortica
