#include "vortica/vortex/solids/walls.hpp"

#include "solids/octree.hpp"
#include "solids/panels.hpp"

namespace vortica {

Walls::Walls(std::span<const Solid> solids, int panels, std::span<const Focus> focus,
             const Threads& threads)
    : budget_(panels) {
  if (solids.empty()) return;
  geometry_ = std::make_shared<solids::Geometry>(solids);
  mirror_ = geometry_->mirror();
  switch_as(solids);
  if (geometry_->has_other_planes() || !geometry_->bounds().isEmpty()) refocus(focus, threads);
}

std::size_t Walls::panel_count() const { return has_panels() ? panels_->net().panels.size() : 0; }

Collider Walls::collider() const {
  if (empty()) return {};
  Collider collider = geometry_->collider();
  collider.on = on_;
  return collider;
}

void Walls::switch_as(std::span<const Solid> solids) {
  std::vector<std::uint8_t> on(solids.size());
  std::ranges::transform(solids, on.begin(), &Solid::on);
  if (has_panels()) openings_ = std::make_shared<solids::Openings>(panels_->openings(on));
  on_ = std::move(on);
}

bool Walls::too_coarse_for(std::span<const Focus> focus) const {
  if (!has_panels() || focus.empty()) return false;
  const solids::Net& net = panels_->net();
  if (net.cells.empty()) return geometry_->has_other_planes();
  double wanted = 0;
  for (const Bounds<double>& cell : net.cells) {
    const double excess =
        solids::Octree::look_of(cell, focus, geometry_->bounds()) / net.coarseness;
    wanted += std::max(excess * excess - 1, 0.0);
  }
  return wanted > 0.06 * static_cast<double>(net.cells.size());
}

void Walls::refocus(std::span<const Focus> focus, const Threads& threads) {
  auto panels = std::make_shared<solids::Panels>(
      solids::cast_net(*geometry_, focus, static_cast<std::size_t>(budget_)), mirror_, threads);
  openings_ = std::make_shared<solids::Openings>(panels->openings(on_));
  panels_ = std::move(panels);
}

Segments Walls::bound(const Segments& free, const Vector3d& wind, const Threads& threads) const {
  return has_panels() ? panels_->bound(*openings_, free, wind, threads) : Segments();
}

Segments Walls::sources(const Segments& free, const Vector3d& wind, const Threads& threads) const {
  Segments all;
  mirror_.gather(free, bound(free, wind, threads), all);
  return all;
}

}  // namespace vortica
