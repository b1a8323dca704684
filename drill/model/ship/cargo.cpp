#include "cargo.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "vortica/core/random.hpp"

namespace vortica::drill {
namespace {

// ISO 668, with the gap that a twistlock leaves.
constexpr double short_container = 6.058;
constexpr double container_width = 2.438;
constexpr double container_height = 2.591;
constexpr double tier_pitch = container_height + 0.03;

/// `place` counts from the starboard side.
double row_offset(int place, int rows) { return (place - (rows - 1) / 2.0) * row_pitch; }

int row_number(int place, int rows) {
  const int halves = 2 * place - (rows - 1);  // Of a row, to port of the centre line.
  const int outwards = (std::abs(halves) + 1) / 2;
  return halves < 0 ? 2 * outwards - 1 : 2 * outwards;
}

class Stevedore {
 public:
  explicit Stevedore(const Cargo& cargo)
      : cargo_(cargo), random_(static_cast<std::uint64_t>(cargo.seed)) {
    for (const Livery& livery : cargo.liveries) shares_.push_back(total_share_ += livery.share);
  }

  void stow_bay(const Bay& bay, int number, double hatch) {
    int shortfall = 0;
    for (int place = 0; place < bay.rows; ++place) {
      if (random_.uniform() < 0.3) shortfall = static_cast<int>(2.4 * random_.uniform());
      stack({number, row_number(place, bay.rows), 82}, {bay.x, row_offset(place, bay.rows), hatch},
            bay.tiers > 3 ? bay.tiers - shortfall : bay.tiers);
    }
    for (int place = 0; place < bay.hold_rows; ++place) {
      const int row = row_number(place, bay.hold_rows);
      if (std::ranges::count(bay.empty_rows, row) > 0) continue;
      stack({number, row, 2}, {bay.x, row_offset(place, bay.hold_rows), bay.hold_floor},
            bay.hold_tiers);
    }
  }

  std::vector<Container> containers;

 private:
  /// Twenty-foot containers go at the bottom, since a long one cannot bear them.
  void stack(Slot slot, Vector3d base, int tiers) {
    const int pairs = random_.uniform() < 0.2 ? 1 + static_cast<int>(3 * random_.uniform()) : 0;
    const Vector3d apart((long_container - short_container) / 2, 0, 0);
    for (int tier = 0; tier < tiers; ++tier, slot.tier += 2, base.z() += tier_pitch) {
      if (tier >= pairs) {
        load(slot, base, long_container);
        continue;
      }
      load({slot.bay - 1, slot.row, slot.tier}, base + apart, short_container);
      load({slot.bay + 1, slot.row, slot.tier}, base - apart, short_container);
    }
  }

  /// Neighbours often belong to one line.
  void load(const Slot& slot, const Vector3d& base, double length) {
    if (random_.uniform() < 0.75) {
      const auto drawn = std::ranges::lower_bound(shares_, total_share_ * random_.uniform());
      livery_ =
          std::min(static_cast<std::size_t>(drawn - shares_.begin()), cargo_.liveries.size() - 1);
    }
    const Vector3d half(length / 2, container_width / 2, 0);
    containers.push_back({slot, {base - half, base + half + upwards(container_height)}, livery_});
  }

  const Cargo& cargo_;
  Random random_;
  double total_share_ = 0;
  std::vector<double> shares_;
  std::size_t livery_ = 0;
};

void add_hatch(Shape& whole, const Cargo& cargo, const Bay& bay, int number, double deck) {
  Shape& hatch = whole.add(Kind::group);
  hatch.origin = bay.origin;
  hatch.at = {bay.x, 0, deck};
  const Vector3d half(long_container / 2 + 0.1, (bay.rows - 2) * row_pitch / 2, 0);
  const Vector3d seal = upwards(cargo.hatch_height - 0.8);
  const Vector3d lip(0.12, 0.12, 0);
  hatch.add_box(-half, half + seal).paint = cargo.coaming_paint;
  hatch.add_box(seal - half - lip, half + lip + upwards(cargo.hatch_height - 0.03)).paint =
      cargo.cover_paint;

  Shape& rows = hatch.add(Kind::part);
  rows.name = cargo.row_part;
  rows.at.y() = row_offset(1, bay.rows);
  rows.repeat.each = {{bay.rows - 2, {0, row_pitch, 0}}};
  Shape& sides = hatch.add(Kind::part);
  sides.name = cargo.side_part;
  sides.at.y() = row_offset(bay.rows - 1, bay.rows);
  sides.mirror = true;
  sides.label = fmt::format("{:02}", number);
}

/// One hidden box for each run of stacks of one height, to stop walkers, light and sight. Its dark
/// core is what shows between the containers.
void add_blocks(Shape& whole, std::span<const Container* const> containers) {
  std::vector<Box> stacks;
  for (const Container* container : containers) {
    const bool on_top = !stacks.empty() && overlap(grown(stacks.back(), 0.08), container->box);
    (on_top ? stacks.back() : stacks.emplace_back()).extend(container->box);
  }
  std::vector<Box> blocks;
  for (const Box& stack : stacks) {
    const bool beside = !blocks.empty() && overlap(grown(blocks.back(), 0.1), stack) &&
                        std::abs(blocks.back().max().z() - stack.max().z()) < 0.1;
    (beside ? blocks.back() : blocks.emplace_back()).extend(stack);
  }
  for (const Box& block : blocks) {
    Shape& solid = whole.add_box(block.min(), block.max());
    solid.paint = no_paint;
    solid.screens = true;
    Shape& core = whole.add_box(grown(block, -0.3).min(), grown(block, -0.3).max());
    core.paint = "darkness";
    core.solid = false;
  }
}

}  // namespace

std::vector<Container> stow(const Cargo& cargo, double deck) {
  if (cargo.bays.empty()) return {};
  if (cargo.liveries.empty()) throw InputError(cargo.origin + ": the cargo needs some liveries");
  Stevedore stevedore(cargo);
  for (std::size_t i = 0; i < cargo.bays.size(); ++i) {
    const Bay& bay = cargo.bays[i];
    if (i > 0 && bay.x > cargo.bays[i - 1].x - long_container)
      throw InputError(bay.origin + ": a bay must be at least 12.2 m aft of the one before it");
    if (bay.hold_floor + bay.hold_tiers * tier_pitch > deck + cargo.hatch_height)
      throw InputError(bay.origin + ": hold_tiers is more than fits under the hatch cover");
    stevedore.stow_bay(bay, bay_number(i), deck + cargo.hatch_height);
  }
  return std::move(stevedore.containers);
}

Shape shapes_of(const Cargo& cargo, double deck, std::span<const Container> containers,
                std::span<const Box> rooms) {
  Shape whole{.kind = Kind::group, .origin = cargo.origin};
  for (std::size_t i = 0; i < cargo.bays.size(); ++i)
    add_hatch(whole, cargo, cargo.bays[i], bay_number(i), deck);
  std::vector<const Container*> seen;
  for (const Container& container : containers) {
    const auto holds = [&](const Box& room) { return room.contains(container.box.center()); };
    if (!container.slot.on_deck() && std::ranges::none_of(rooms, holds)) continue;
    seen.push_back(&container);
    Shape& shape = whole.add(Kind::part);
    shape.name = container.teu() == 2 ? cargo.forty_foot : cargo.twenty_foot;
    shape.at = levelled(container.box.center()) + upwards(container.box.min().z());
    shape.paint = cargo.liveries[container.livery].paint;
    shape.label = cargo.liveries[container.livery].label;
    shape.solid = false;
  }
  add_blocks(whole, seen);
  return whole;
}

}  // namespace vortica::drill
