#pragma once

// Clusters of segments, and the choice of what stands in for them at a box of points.

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <memory>
#include <span>
#include <vector>

#include "vortica/core/channels.hpp"
#include "vortica/vortex/smoothness.hpp"

namespace vortica::cpu {

/// The values of d² among some segments.
template <Real T>
struct Cores {
  T least = 0;
  T most = 0;
  Eigen::Array3d sums = Eigen::Array3d::Zero();  ///< Of 1, d² and d⁴, weighted by the moments.

  void weigh(double smoothing, double moment) {
    sums += moment * Eigen::Array3d(1, smoothing, smoothing * smoothing);
  }

  [[nodiscard]] T mean() const {
    return sums[0] > 0 ? std::clamp(static_cast<T>(sums[1] / sums[0]), least, most) : least;
  }

  /// Two values to interpolate between. The errors of that cancel on average, whereas between the
  /// least and the greatest they would all have one sign.
  [[nodiscard]] std::array<T, 2> nodes() const {
    const double middle = mean();
    const double variance = sums[2] / sums[0] - middle * middle;
    const double reach2 = variance / ((middle - least) * (most - middle));
    const double reach = reach2 < 1 ? std::sqrt(std::max(reach2, 0.1)) : 1;
    return {static_cast<T>(std::lerp(middle, least, reach)),
            static_cast<T>(std::lerp(middle, most, reach))};
  }
};

/// How well a particle at the midpoint of each of some segments stands in for it.
template <Real T>
struct Midpoints {
  double coarseness2 = 0;            ///< The sum of the squares of their moments times l.l,
  Vector3d bias = Vector3d::Zero();  ///< and the plain sum of those.
  T coarseness = 0;
  T nearest2 = 0;  ///< Nearer than the root of this, many clusters could err together.

  void add(const lanes::Source<T>& source) {
    const Vector3d coarse =
        source.length2 / 2 * Vector3d(source.moment.x, source.moment.y, source.moment.z);
    coarseness2 += coarse.squaredNorm();
    bias += coarse;
  }

  /// `moment` is the sum of the sizes of their moments.
  void conclude(double moment, double tolerance) {
    coarseness = static_cast<T>(std::sqrt(coarseness2));
    nearest2 = static_cast<T>(bias.norm() / (200 * tolerance * moment));
  }
};

/// Segments that lie together, and the particles that stand in for them from afar.
template <Real T>
struct Cluster {
  Run members;  ///< Columns of the tree's candidates, as `particles` are.
  Run particles = {};
  Bounds<T> bounds = {};
  lanes::Interpolation<T> box = {};
  Cores<T> cores = {};
  T strength = 0;  ///< What the error of its particles is in proportion to.
  Midpoints<T> midpoints = {};
  std::unique_ptr<std::array<Cluster, 2>> halves = {};

  /// The columns that stand for it most cheaply.
  [[nodiscard]] Run summary() const { return particles.size() > 0 ? particles : members; }

  /// The square of the least distance to `points`, cores included.
  [[nodiscard]] T distance2(const Bounds<T>& points) const {
    const Vector3<T> gap = (bounds.min() - points.max()).cwiseMax(points.min() - bounds.max());
    return gap.cwiseMax(0).squaredNorm() + cores.least;
  }

  [[nodiscard]] T particle_error(T distance2, lanes::Quantity quantity) const {
    const bool two_cores = particles.size() > box.order * box.order * box.order;
    return strength *
           lanes::particle_error(distance2, cores.most - cores.least, two_cores, box, quantity);
  }

  [[nodiscard]] T midpoint_error(T distance2, lanes::Quantity quantity) const {
    if (distance2 < midpoints.nearest2) return std::numeric_limits<T>::infinity();
    return midpoints.coarseness * lanes::midpoint_error(distance2, box, quantity);
  }
};

/// Clusters that between them hold each of some segments once.
template <Real T>
using Front = std::span<const Cluster<T>* const>;

/// How clusters divide for a box of points.
template <Real T>
struct Approach {
  struct Demand {
    Bounds<T> box;
    lanes::Quantity quantity;
    T allowed;     ///< The error that one cluster may add.
    T finest = 0;  ///< One that is too near waits if its diagonal is under this, or else is opened.
  };

  std::vector<Run> segments;               ///< Columns that are to be summed as they are,
  std::vector<Run> particles;              ///< and as particles. A member's is at its midpoint.
  std::vector<const Cluster<T>*> waiting;  ///< Left to smaller boxes.
  std::size_t taken_count = 0;
  std::size_t waiting_count = 0;  ///< About how many columns those will bring.

  void find(Front<T> front, const Demand& demand) {
    segments.clear();
    particles.clear();
    waiting.clear();
    taken_count = waiting_count = 0;
    for (const Cluster<T>* cluster : front) sort_out(*cluster, demand);
  }

 private:
  // NOLINTNEXTLINE(misc-no-recursion): the tree's depth is limited.
  void sort_out(const Cluster<T>& cluster, const Demand& demand) {
    const T distance2 = cluster.distance2(demand.box);
    const auto midpoints_do = [&] {
      return cluster.midpoint_error(distance2, demand.quantity) <= demand.allowed;
    };
    const bool has_particles = cluster.particles.size() > 0;
    if (cluster.members.size() <= cluster.particles.size() && midpoints_do()) {
      take(cluster.members, particles);
    } else if (has_particles &&
               cluster.particle_error(distance2, demand.quantity) <= demand.allowed) {
      take(cluster.particles, particles);
    } else if (cluster.bounds.sizes().squaredNorm() < demand.finest * demand.finest) {
      waiting.push_back(&cluster);
      waiting_count += std::min(cluster.members.size(), 4 * cluster.summary().size());
    } else if (has_particles && cluster.halves) {
      for (const Cluster<T>& half : *cluster.halves) sort_out(half, demand);
    } else {
      take(cluster.members, midpoints_do() ? particles : segments);
    }
  }

  void take(Run columns, std::vector<Run>& list) {
    list.push_back(columns);
    taken_count += columns.size();
  }
};

}  // namespace vortica::cpu
