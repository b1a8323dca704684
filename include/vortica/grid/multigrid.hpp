#pragma once

#include <bit>
#include <numbers>

#include "vortica/grid/coarsening.hpp"

namespace vortica::grid {

/// Networks from the grid's own down to a single cell, where each body of air is one node.
template <Real T>
class Multigrid {
 public:
  void rebuild(const Threads& threads, const Obstacles& obstacles) {
    levels_.resize(1 +
                   std::bit_width(static_cast<unsigned>(obstacles.lattice.cells.maxCoeff() - 1)));
    levels_[0].net.connect(threads, obstacles);
    for (std::size_t i = 1; i < levels_.size(); ++i) {
      Level& level = levels_[i];
      const Coarsening<T> done(threads, levels_[i - 1].net, level.net);
      for (Array<T>* array : {&level.b, &level.x, &level.spare, &level.volume})
        array->resize(level.net.size());
    }
    measured_ = false;
  }

  [[nodiscard]] const Network<T>& finest() const { return levels_[0].net; }

  /// Sets `x` to about the solution of A x = b by one V-cycle, which is symmetric and positive
  /// definite. Returns b times x.
  double cycle(const Threads& threads, Array<T>& x, const Array<T>& b, Array<T>& spare) {
    const std::size_t top = levels_.size() - 1;
    const auto arrays = [&](std::size_t i) {
      return i == 0 ? std::tie(x, b, spare)
                    : std::tie(levels_[i].x, std::as_const(levels_[i].b), levels_[i].spare);
    };
    double product = 0;
    const auto smooth = [&](std::size_t i, bool from_zero) {
      auto [own_x, own_b, own_spare] = arrays(i);
      for (const T factor : factors(i)) {
        product = levels_[i].net.relax(threads, own_spare,
                                       std::exchange(from_zero, false) ? nullptr : own_x.data(),
                                       own_b, factor);
        std::swap(own_x, own_spare);
      }
    };
    for (std::size_t i = 0; i < top; ++i) {
      smooth(i, true);
      auto [own_x, own_b, own_spare] = arrays(i);
      levels_[i].net.residual(threads, own_spare, own_x, own_b);
      levels_[i].net.gather(threads, own_spare, levels_[i + 1].net, levels_[i + 1].b);
    }
    levels_[top].net.relax(threads, levels_[top].x, nullptr, levels_[top].b, 1);
    for (std::size_t i = top; i-- > 0;) {
      levels_[i].net.spread(threads, std::get<0>(arrays(i)), levels_[i + 1].net, levels_[i + 1].x);
      smooth(i, false);
    }
    return product;
  }

  /// Takes from `b` its mean over each body of air that no open side drains, since A x has none
  /// there. Returns the sum of the magnitudes taken.
  double level_sealed(const Threads& threads, Array<T>& b, Array<T>& spare) {
    if (!std::exchange(measured_, true)) {
      std::ranges::transform(finest().inverse, spare.begin(),
                             [](T inverse) { return static_cast<T>(inverse > 0); });
      gather_all(threads, spare, &Level::volume);
      sealed_ = false;
      for (Level& level : levels_) for_sealed(level, [&](Index) { sealed_ = true; });
    }
    if (!sealed_) return 0;
    gather_all(threads, b, &Level::b);
    double taken = 0;
    for (std::size_t i = levels_.size() - 1; i > 0; --i) {
      Level& level = levels_[i];
      std::ranges::fill(level.x, 0);
      for_sealed(level, [&](Index at) {
        level.x[at] = -level.b[at] / level.volume[at];
        taken += std::abs(level.b[at]);
      });
      if (i + 1 < levels_.size())
        level.net.spread(threads, level.x, levels_[i + 1].net, levels_[i + 1].x);
    }
    finest().spread(threads, b, levels_[1].net, levels_[1].x);
    return taken;
  }

 private:
  struct Level {
    Network<T> net;
    Array<T> b, x, spare;  ///< The finest level's are the caller's.
    Array<T> volume;       ///< In the finest cells.
  };

  /// Jacobi sweeps with these weights make a Chebyshev polynomial, which damps the modes from
  /// 1 / count up to 2, the fastest. Coarse levels are cheap, and more sweeps there keep the number
  /// of iterations from growing with the grid.
  [[nodiscard]] std::vector<T> factors(std::size_t level) const {
    const int on_finest = finest().lattice.dimensions == 2 ? 3 : 2;
    const int count = std::array{on_finest, 4, 6}[std::min<std::size_t>(level, 2)];
    const double slowest = 1.0 / count;
    std::vector<T> weights(count);
    for (int i = 0; i < count; ++i) {
      const double node = std::cos(std::numbers::pi * (i + 0.5) / count);
      weights[i] = static_cast<T>(2 / (2 + slowest + (2 - slowest) * node));
    }
    return weights;
  }

  void gather_all(const Threads& threads, Array<T>& finest_values, Array<T> Level::*sums) {
    for (std::size_t i = 1; i < levels_.size(); ++i) {
      levels_[i - 1].net.gather(threads, i == 1 ? finest_values : levels_[i - 1].*sums,
                                levels_[i].net, levels_[i].*sums);
    }
  }

  /// Visits the nodes that hold air but have no edges: each is a whole sealed body.
  template <class Visit>
  static void for_sealed(const Level& level, const Visit& visit) {
    for (Index at = 0; at < std::ssize(level.volume); ++at) {
      if (level.volume[at] > 0 && level.net.inverse[at] == 0) visit(at);
    }
  }

  std::vector<Level> levels_;
  bool measured_ = false;
  bool sealed_ = false;
};

}  // namespace vortica::grid
