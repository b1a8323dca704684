#include "box_index.hpp"

#include <BulletCollision/BroadphaseCollision/btDbvt.h>

#include <algorithm>
#include <numeric>
#include <random>

namespace vortica::drill {
namespace {

btVector3 to_bullet(const Vector3d& point) {
  const Vector3<btScalar> near = point.cast<btScalar>();
  return {near.x(), near.y(), near.z()};
}

btDbvtVolume volume_of(const Box& box) {
  return btDbvtVolume::FromMM(to_bullet(box.min()), to_bullet(box.max()));
}

struct Gatherer : btDbvt::ICollide {
  using btDbvt::ICollide::Process;
  void Process(const btDbvtNode* leaf) override {
    found.push_back(static_cast<std::size_t>(leaf->dataAsInt));
  }

  std::vector<std::size_t> sorted() {
    std::ranges::sort(found);
    return std::move(found);
  }

  std::vector<std::size_t> found;
};

}  // namespace

BoxIndex::BoxIndex(std::span<const Box> boxes) : tree_(std::make_shared<btDbvt>()) {
  // Boxes that came in a row, or that coincided, would make the tree a list.
  std::vector<std::size_t> order(boxes.size());
  std::iota(order.begin(), order.end(), std::size_t{0});
  std::minstd_rand random(static_cast<unsigned>(boxes.size()));
  std::ranges::shuffle(order, random);
  for (const std::size_t i : order) {
    const Vector3d shift =
        Vector3d::NullaryExpr([&] { return 5e-7 * static_cast<double>(random() % 1000); });
    tree_->insert(volume_of(grown(boxes[i], 1.5e-3).translate(shift)), nullptr)->dataAsInt =
        static_cast<int>(i);
  }
}

std::vector<std::size_t> BoxIndex::near(const Box& box) const {
  Gatherer gatherer;
  tree_->collideTV(tree_->m_root, volume_of(box), gatherer);
  return gatherer.sorted();
}

std::vector<std::size_t> BoxIndex::along(const Vector3d& from, const Vector3d& to) const {
  if ((to - from).norm() < 1) return near(box_between(from, to));
  Gatherer gatherer;
  btDbvt::rayTest(tree_->m_root, to_bullet(from), to_bullet(to), gatherer);
  return gatherer.sorted();
}

}  // namespace vortica::drill
