#pragma once

#include <numbers>
#include <unordered_set>

#include "vortica/core/random.hpp"
#include "vortica/grid/air.hpp"
#include "vortica/grid/obstacles.hpp"

namespace vortica::grid {

/// Smooth patches with values from 0 to 1: a few plane waves that drift through each other.
class Patches {
 public:
  /// They are about `size` cells across.
  Patches(std::uint64_t seed, double size, double time) {
    Random random(seed);
    for (Wave& wave : waves_) {
      for (double& part : wave.number) part = 2 * random.uniform() - 1;
      wave.number *=
          (0.5 + random.uniform()) * std::numbers::pi / (size * wave.number.matrix().norm());
      const double frequency = 0.5 + 2 * random.uniform();  // Hz
      wave.phase = 2 * std::numbers::pi * (random.uniform() + frequency * time);
    }
  }

  double operator()(const Cell& cell) const {
    double total = 0;
    for (const Wave& wave : waves_)
      total += std::sin((wave.number * cell.cast<double>()).sum() + wave.phase);
    return std::clamp(0.5 + total / 5, 0.0, 1.0);
  }

 private:
  struct Wave {
    Place number = Place::Zero();
    double phase = 0;
  };
  std::array<Wave, 6> waves_;
};

/// A source at work.
class Spring {
 public:
  Spring(GridSource source, const GridScene& scene)
      : source_(std::move(source)), footprint_(source_.region, scene) {}

  [[nodiscard]] const GridSource& source() const { return source_; }
  [[nodiscard]] double end() const { return source_.start + source_.duration.value_or(HUGE_VAL); }

  /// Acts on the air for the step that starts at `time`.
  template <Real T>
  void feed(const GridScene& scene, double time, const Obstacles& obstacles, Air<T>& fields) const {
    const double active = std::min(end(), time + scene.dt) - std::max(source_.start, time);
    if (active <= 1e-6 * std::min(scene.dt, end() - source_.start)) return;
    const std::vector<Index> cells = air_inside(obstacles);
    if (source_.outflow != 0 && !cells.empty()) {  // Shared among the cells, so the total is exact.
      const double volume =
          static_cast<double>(cells.size()) * std::pow(scene.cell_size(), scene.dimensions());
      const double outflow = source_.outflow * active / scene.dt;
      const auto kept = static_cast<T>(std::exp(-std::max(outflow * scene.dt / volume, 0.0)));
      for (const Index at : cells) {
        fields.expansion[at] += static_cast<T>(outflow / volume);
        for (Array<T>& scalar : fields.scalars) scalar[at] *= kept;
      }
      fields.expanding = true;
      fields.outflow += std::abs(outflow);
    }

    const std::array held{source_.density, source_.temperature, source_.fuel};
    for (std::size_t i = 0; i < held.size(); ++i) fields.present[i] |= held[i].value_or(0) != 0;
    const double size = footprint_.size().head(scene.dimensions()).maxCoeff();
    const Patches patches(scene.seed, std::max(size / 5, 1.5), time);
    for (const Index at : cells) {
      const double share =
          source_.noise > 0 ? 1 - source_.noise * patches(fields.lattice.cell_at(at)) : 1;
      for (std::size_t i = 0; i < held.size(); ++i) {
        if (const auto& value = held[i]) fields.scalars[i][at] = static_cast<T>(*value * share);
      }
      for (std::size_t axis = 0; axis < source_.velocity.size(); ++axis) {
        fields.velocity[axis][at] = fields.velocity[axis][at + fields.lattice.stride[axis]] =
            static_cast<T>(source_.velocity[axis]);
      }
    }
  }

 private:
  /// A sphere spreads from the air that is nearest to its middle, and not through walls.
  [[nodiscard]] std::vector<Index> air_inside(const Obstacles& obstacles) const {
    const Lattice& lattice = obstacles.lattice;
    std::vector<Index> cells;
    std::pair<double, Index> nearest{HUGE_VAL, 0};
    bool all_air = true;
    footprint_.for_each(Place::Zero(), [&](const Cell& cell, Index at) {
      all_air = all_air && obstacles.matter[at] == air;
      if (obstacles.matter[at] != air) return;
      cells.push_back(at);
      nearest =
          std::min(nearest, {(cell.cast<double>() + 0.5 - footprint_.middle()).square().sum(), at});
    });
    if (all_air || cells.empty() || !source_.region.radius) return cells;

    std::vector<Index> reached{nearest.second};
    std::unordered_set<Index> waiting(cells.begin(), cells.end());
    waiting.erase(reached[0]);
    for (std::size_t i = 0; i < reached.size(); ++i) {
      for (int side = 0; side < 2 * lattice.dimensions; ++side) {
        const Index next = reached[i] + (side % 2 == 0 ? -1 : 1) * lattice.stride[side / 2];
        if (waiting.erase(next) > 0) reached.push_back(next);
      }
    }
    return reached;
  }

  GridSource source_;
  Footprint footprint_;
};

}  // namespace vortica::grid
