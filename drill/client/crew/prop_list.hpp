#pragma once

#include <span>

#include "frames.hpp"
#include "model/ship/layout.hpp"

namespace vortica::drill {

/// Gathers props by name, and passes over those that the ship does not define.
class PropList {
 public:
  explicit PropList(const Layout& layout) : layout_(layout) {}

  /// Returns whether the ship defines it.
  bool add(std::string_view name, const Pose& pose);

  /// A smooth tube through the points, from copies of a prop that runs 1 m along x. `girth`
  /// multiplies its width.
  void add_tube(std::string_view name, std::span<const Vector3d> points, double girth = 1);

  std::vector<Placement> placements;

 private:
  const Layout& layout_;
};

}  // namespace vortica::drill
