#pragma once

#include <cmath>

#include "vortica/grid/lattice.hpp"
#include "vortica/grid/scene.hpp"

namespace vortica::grid {

inline Lattice lattice_of(const GridScene& scene) {
  return {scene.dimensions(), along_axes(scene.cells, {1, 1, 1})};
}

/// Finds the cells of a valid region, wherever it has moved.
class Footprint {
 public:
  Footprint(const Region& region, const GridScene& scene)
      : lattice_(lattice_of(scene)),
        round_(region.radius.has_value()),
        pattern_(region.mask.empty() ? Pattern() : parse_mask(region.mask)) {
    const double cell = scene.cell_size();
    const Place whole = lattice_.cells.cast<double>() * cell;
    middle_ = along_axes(region.position, Place(whole / 2)) / cell;
    size_ = region.radius ? Place::Constant(2 * *region.radius / cell)
                          : Place(along_axes(region.size, whole) / cell);
  }

  [[nodiscard]] const Place& middle() const { return middle_; }
  [[nodiscard]] const Place& size() const { return size_; }

  /// Calls `visit(cell, index)` with the region moved by `shift` cells.
  template <class Visit>
  void for_each(const Place& shift, const Visit& visit) const {
    // What is centred on a high side belongs to the last cell, as on a low side to the first.
    const Place sides = lattice_.cells.cast<double>();
    const Place middle =
        ((middle_ + shift - sides).abs() < nudge).select(sides - 4 * nudge, middle_ + shift);
    const Place corner = middle - size_ / 2;
    const auto within = [&](const Place& place) -> Cell {
      return place.max(0).min(sides).cast<int>();
    };
    const Cell low = within(corner);
    const Cell high = within(corner + size_ + 1 + nudge);
    if (round_) {
      lattice_.for_each(low, high, [&](const Cell& cell, Index at) {
        const Place off = cell.cast<double>() + 0.5 - middle;
        const bool central = (cell.cast<double>() == middle.floor()).all();
        if (central || 4 * off.square().sum() <= size_[0] * size_[0]) visit(cell, at);
      });
      return;
    }
    std::array<std::vector<Blocks>, 3> blocks;
    for (int axis = 0; axis < 3; ++axis) {
      for (int i = low[axis]; i < high[axis]; ++i)
        blocks[axis].push_back(blocks_in(axis, i - corner[axis]));
    }
    lattice_.for_each(low, high, [&](const Cell& cell, Index at) {
      const Cell i = cell - low;
      if (any_filled(blocks[0][i[0]], blocks[1][i[1]], blocks[2][i[2]])) visit(cell, at);
    });
  }

 private:
  /// Keeps edges that lie on a cell's centre or side from falling one way or the other by rounding.
  static constexpr double nudge = 1e-6;

  struct Blocks {
    int first;
    int end;
  };

  /// Those that count for the cell that starts this far past the region's corner: the one at its
  /// centre, or if they are no larger than cells, all whose centres it holds.
  [[nodiscard]] Blocks blocks_in(int axis, double start) const {
    const double count = pattern_.size[axis];
    const double width = std::max(size_[axis] / count, 1e-12);
    const auto within = [&](double block) {
      return static_cast<int>(std::clamp(block, 0.0, count));
    };
    if (width > 1 + nudge) {
      const double block = std::floor((start + 0.5 - nudge) / width);
      return {within(block), within(block + 1)};
    }
    const auto first_past = [&](double edge) {
      return within(std::ceil((edge - nudge) / width - 0.5));
    };
    return {first_past(start), first_past(start + 1)};
  }

  [[nodiscard]] bool any_filled(Blocks xs, Blocks ys, Blocks zs) const {
    for (int z = zs.first; z < zs.end; ++z) {
      for (int y = ys.first; y < ys.end; ++y) {
        for (int x = xs.first; x < xs.end; ++x) {
          if (pattern_.holds({x, y, z})) return true;
        }
      }
    }
    return false;
  }

  Lattice lattice_;
  bool round_;
  Pattern pattern_;
  Place middle_;
  Place size_;
};

}  // namespace vortica::grid
