#pragma once

#include <memory>
#include <span>

#include "geometry.hpp"

struct btDbvt;  // NOLINT(readability-identifier-naming)

namespace vortica::drill {

/// Finds boxes by place, in Bullet's bounding-volume tree. Any number of threads may ask at once.
class BoxIndex {
 public:
  explicit BoxIndex(std::span<const Box> boxes = {});

  template <class Item>
  static BoxIndex of(const std::vector<Item>& items) {
    std::vector<Box> boxes;
    boxes.reserve(items.size());
    for (const Item& item : items) boxes.push_back(item.box);
    return BoxIndex(boxes);
  }

  /// The indices, in order, of the boxes that come within a millimetre or two of this one.
  [[nodiscard]] std::vector<std::size_t> near(const Box& box) const;
  /// Likewise for a line.
  [[nodiscard]] std::vector<std::size_t> along(const Vector3d& from, const Vector3d& to) const;

 private:
  std::shared_ptr<btDbvt> tree_;
};

}  // namespace vortica::drill
