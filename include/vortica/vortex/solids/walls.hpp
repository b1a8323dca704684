#pragma once

#include <memory>
#include <span>
#include <vector>

#include "vortica/vortex/solids/collider.hpp"
#include "vortica/vortex/solids/mirror.hpp"

namespace vortica {

/// A place near which the solids' panels should be small.
struct Focus {
  Vector3d position;
  double radius;  ///< m; nothing finer than this happens there

  /// The wind has no place: it meets all the bodies.
  static Focus of_wind() { return {Vector3d::Zero(), largest_value}; }
  [[nodiscard]] bool is_wind() const { return radius == largest_value; }
};

namespace solids {
class Geometry;
class Panels;
struct Openings;
}  // namespace solids

/// A scene's solids, made ready. The first plane with no name is a `Mirror`. The rest are covered
/// with panels, each a vortex ring whose strength lets no air through it. See docs/solids.md.
///
/// Copies share their heavy parts, which never change, so any number of threads may read one.
class Walls {
 public:
  Walls() = default;
  /// The solids must be valid. `panels` is about the most to use.
  Walls(std::span<const Solid> solids, int panels, std::span<const Focus> focus,
        const Threads& threads);

  [[nodiscard]] bool empty() const { return on_.empty(); }
  [[nodiscard]] bool has_panels() const { return panels_ != nullptr; }
  [[nodiscard]] std::size_t panel_count() const;
  [[nodiscard]] const Mirror& mirror() const { return mirror_; }

  /// It points into this object.
  [[nodiscard]] Collider collider() const;

  /// Takes the `on` of each of the solids that it was made from.
  void switch_as(std::span<const Solid> solids);

  /// Whether this focus asks for many more panels than there are near it.
  [[nodiscard]] bool too_coarse_for(std::span<const Focus> focus) const;
  void refocus(std::span<const Focus> focus, const Threads& threads);

  /// The edges of the panels, as strong as these segments and this wind make them.
  [[nodiscard]] Segments bound(const Segments& free, const Vector3d& wind,
                               const Threads& threads) const;

  /// All that induces a velocity: the free segments, then the bound ones, then their images.
  [[nodiscard]] Segments sources(const Segments& free, const Vector3d& wind,
                                 const Threads& threads) const;

 private:
  std::shared_ptr<const solids::Geometry> geometry_;
  std::shared_ptr<const solids::Panels> panels_;
  std::shared_ptr<const solids::Openings> openings_;
  std::vector<std::uint8_t> on_;
  Mirror mirror_;
  int budget_ = 0;
};

}  // namespace vortica
