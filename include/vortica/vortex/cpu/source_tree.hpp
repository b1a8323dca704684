#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <memory>
#include <span>
#include <vector>

#include "vortica/core/channels.hpp"
#include "vortica/vortex/cpu/particle_grid.hpp"

namespace vortica::cpu {

/// Segments that lie together, and the particles that stand in for them from afar.
template <Real T>
struct Cluster {
  Run members;  ///< Columns of the tree's candidates, as `particles` are.
  Run particles = {};
  Bounds<T> bounds = {};
  lanes::Interpolation<T> box = {};
  T least_smoothing = 0;
  T most_smoothing = 0;
  T strength = 0;  ///< What the error of its particles is in proportion to.
  std::unique_ptr<std::array<Cluster, 2>> halves = {};

  /// The columns that stand for it most cheaply.
  [[nodiscard]] Run summary() const { return particles.size() > 0 ? particles : members; }
};

/// How the clusters divide for a box of points.
template <Real T>
struct Approach {
  std::vector<Run> taken;                  ///< Columns that are accurate enough for the box.
  std::vector<const Cluster<T>*> waiting;  ///< Too near for it, and left to smaller boxes.
  std::size_t taken_count = 0;
  std::size_t waiting_count = 0;  ///< About how many columns those will bring.
};

/// A k-d tree over the sources. Each cluster shares its strength among a `ParticleGrid`. If its
/// cores differ, it has one grid for the least and one for the greatest, and interpolates in d²
/// too.
template <Real T>
class SourceTree {
 public:
  using Front = std::span<const Cluster<T>* const>;

  /// A particle's tag is its column, which follows those of the `sources`.
  void build(std::span<const lanes::Source<T>> sources, std::size_t order, double tolerance,
             const Threads& threads) {
    const Job job{sources, ParticleGrid<T>(order), static_cast<T>(tolerance), threads};
    items_.resize(sources.size());
    threads.for_pieces(sources.size(), 16'384, [&](std::size_t begin, std::size_t end) {
      for (std::size_t i = begin; i < end; ++i) items_[i] = Item(sources[i], i);
    });
    *root_ = {.members = {0, sources.size()}};
    divide(*root_, 0, job);
    const std::size_t columns = number_particles(*root_, sources.size());
    particles_.resize(columns - sources.size());
    candidates_.reshape(candidate_tag_row + 1, columns);
    summarise(*root_, job);
    top_ = root_.get();
  }

  void clear() { top_ = nullptr; }

  /// What the largest box starts from; empty if there is no tree.
  [[nodiscard]] Front top() const { return {&top_, top_ == nullptr ? 0U : 1U}; }
  [[nodiscard]] const lanes::Particle<T>* particles() const { return particles_.data(); }

  /// Takes particles where they add an error of `allowed` at most within `box`. Other clusters
  /// wait if their diagonal is under `finest`, and otherwise are opened.
  static void approach(Front front, const Bounds<T>& box, lanes::Quantity quantity, T allowed,
                       T finest, Approach<T>& found) {
    found.taken.clear();
    found.waiting.clear();
    found.taken_count = found.waiting_count = 0;
    const Demand demand{box, quantity, allowed, finest * finest};
    for (const Cluster<T>* cluster : front) sort_out(*cluster, demand, found);
  }

  /// Sets `to` to `count` columns of `before` and then those taken, from `first_row` on.
  void append(const Approach<T>& found, Rows<T> before, std::size_t count, std::size_t first_row,
              RowBuffer<T>& to) const {
    const std::size_t rows = candidate_tag_row + 1 - first_row;
    to.reshape(rows, count + found.taken_count);
    for (std::size_t row = 0; row < rows; ++row) {
      T* end = count == 0 ? to.rows()[row] : std::copy_n(before[row], count, to.rows()[row]);
      const T* from = candidates_.rows()[first_row + row];
      for (const Run run : found.taken) {
        for (std::size_t i = 0; i < run.size(); i += widest_register) {  // One size is inlined.
          std::memcpy(end + i, from + run.begin + i, widest_register * sizeof(T));
        }
        end += run.size();
      }
    }
  }

 private:
  static constexpr std::size_t deepest = 200;
  static constexpr std::size_t members_worth_a_task = 4096;

  /// What clusters are cut by: the midpoint, the length and d².
  struct Item {
    Eigen::Array<T, 4, 1> place;
    T smoothing;
    std::uint32_t index;

    Item() = default;
    Item(const lanes::Source<T>& source, std::size_t i)
        : place(source.left.x + source.edge.x / 2, source.left.y + source.edge.y / 2,
                source.left.z + source.edge.z / 2, std::sqrt(source.length2)),
          smoothing(source.smoothing),
          index(static_cast<std::uint32_t>(i)) {}
  };

  struct Job {
    std::span<const lanes::Source<T>> sources;
    ParticleGrid<T> grid;
    T tolerance;
    const Threads& threads;
  };

  struct Demand {
    Bounds<T> box;
    lanes::Quantity quantity;
    T allowed;
    T finest2;
  };

  // NOLINTBEGIN(misc-no-recursion): at most `deepest` levels.
  static void sort_out(const Cluster<T>& cluster, const Demand& demand, Approach<T>& found) {
    const auto take = [&](Run columns) {
      found.taken.push_back(columns);
      found.taken_count += columns.size();
    };
    if (cluster.particles.size() > 0 && error(cluster, demand) <= demand.allowed) {
      return take(cluster.particles);
    }
    if (cluster.bounds.sizes().squaredNorm() < demand.finest2) {
      found.waiting.push_back(&cluster);
      found.waiting_count += std::min(cluster.members.size(), 4 * cluster.summary().size());
    } else if (cluster.halves && cluster.particles.size() > 0) {
      for (const Cluster<T>& half : *cluster.halves) sort_out(half, demand, found);
    } else {
      take(cluster.members);
    }
  }

  template <class Visit>
  static void for_halves(Cluster<T>& cluster, const Job& job, const Visit& visit) {
    if (!cluster.halves) return;
    job.threads.for_pieces(2, cluster.members.size() < members_worth_a_task ? 2 : 1,
                           [&](std::size_t begin, std::size_t end) {
                             for (std::size_t i = begin; i < end; ++i) visit((*cluster.halves)[i]);
                           });
  }

  /// Cuts in the middle of whatever varies most: a coordinate, the length or the core.
  void divide(Cluster<T>& cluster, std::size_t depth, const Job& job) {
    const auto items = std::span(items_).subspan(cluster.members.begin, cluster.members.size());
    Eigen::Array<T, 4, 1> low = items[0].place;
    Eigen::Array<T, 4, 1> high = low;
    T least = items[0].smoothing;
    T most = least;
    for (const Item& item : items) {
      low = low.min(item.place);
      high = high.max(item.place);
      least = std::min(least, item.smoothing);
      most = std::max(most, item.smoothing);
    }
    cluster.least_smoothing = least;
    cluster.most_smoothing = most;
    Eigen::Index axis = 0;
    const T widest = (high - low).maxCoeff(&axis);
    const T spread = (most - least) / (widest * widest + least);  // NaN if all are alike and bare.
    const std::size_t count = (spread > job.tolerance ? 2 : 1) * job.grid.size();
    if (2 * items.size() > count) cluster.particles = {0, count};
    if (items.size() <= 2 * count || depth == deepest) return;

    const bool by_core = spread > 10 * std::sqrt(job.tolerance);
    const T middle = by_core ? (least + most) / 2 : (low[axis] + high[axis]) / 2;
    const std::size_t below = partition(items, [&](const Item& item) {
      return (by_core ? item.smoothing : item.place[axis]) < middle;
    });
    if (below == 0 || below == items.size()) return;
    cluster.halves = std::make_unique<std::array<Cluster<T>, 2>>();
    (*cluster.halves)[0].members = {cluster.members.begin, cluster.members.begin + below};
    (*cluster.halves)[1].members = {cluster.members.begin + below, cluster.members.end};
    for_halves(cluster, job, [&](Cluster<T>& half) { divide(half, depth + 1, job); });
  }

  /// Returns the column after the last.
  static std::size_t number_particles(Cluster<T>& cluster, std::size_t next) {
    cluster.particles = {next, next + cluster.particles.size()};
    next = cluster.particles.end;
    if (!cluster.halves) return next;
    for (Cluster<T>& half : *cluster.halves) next = number_particles(half, next);
    return next;
  }

  /// Fills the columns of a cluster and of all below it.
  void summarise(Cluster<T>& cluster, const Job& job) {
    for_halves(cluster, job, [&](Cluster<T>& half) { summarise(half, job); });
    if (cluster.halves) {
      cluster.bounds = (*cluster.halves)[0].bounds.merged((*cluster.halves)[1].bounds);
    } else {
      for (std::size_t i = cluster.members.begin; i < cluster.members.end; ++i) {
        const lanes::Source<T>& source = job.sources[items_[i].index];
        put_candidate(source, items_[i].index, candidates_.rows().from(i));
        cluster.bounds.extend(Vector3<T>(source.left.x, source.left.y, source.left.z));
        cluster.bounds.extend(Vector3<T>(source.right.x, source.right.y, source.right.z));
      }
    }
    if (cluster.particles.size() > 0) make_particles(cluster, job);
  }
  // NOLINTEND(misc-no-recursion)

  /// Without a branch, because the test is a toss-up. Returns how many pass.
  template <class Test>
  static std::size_t partition(std::span<Item> items, const Test& test) {
    std::size_t passed = 0;
    for (Item& item : items) {
      const bool passes = test(item);
      std::swap(item, items[passed]);
      passed += static_cast<std::size_t>(passes);
    }
    return passed;
  }

  void make_particles(Cluster<T>& cluster, const Job& job) {
    cluster.box = job.grid.box_around(cluster.bounds);
    const auto own = particles_in(cluster.particles);
    const T span = cluster.most_smoothing - cluster.least_smoothing;
    if (own.size() == job.grid.size()) {
      job.grid.place(cluster.box, cluster.least_smoothing + span / 2, own);
    } else {
      job.grid.place(cluster.box, cluster.least_smoothing, own.first(job.grid.size()));
      job.grid.place(cluster.box, cluster.most_smoothing, own.last(job.grid.size()));
    }

    std::array<lanes::Particle<T>, block_size> batch;
    std::size_t count = 0;
    const auto flush = [&] {
      job.grid.share_out(cluster.box, std::span(batch).first(std::exchange(count, 0)), own);
    };
    const auto add = [&](const lanes::Particle<T>& particle) {
      if (count == batch.size()) flush();
      batch[count++] = particle;
    };
    const auto add_members = [&](Run members) {
      for (std::size_t i = members.begin; i < members.end; ++i) {
        for (const auto [along, weight] : job.grid.along_segment()) {
          add(lanes::particle_on(job.sources[items_[i].index], T(along), T(weight)));
        }
      }
    };
    if (!cluster.halves) add_members(cluster.members);
    for (std::size_t i = 0; cluster.halves && i < 2; ++i) {
      const Cluster<T>& half = (*cluster.halves)[i];
      if (half.particles.size() == 0) add_members(half.members);
      std::ranges::for_each(particles_in(half.particles), add);
    }
    flush();

    const T length =
        std::max({cluster.box.half_size.x, cluster.box.half_size.y, cluster.box.half_size.z});
    double strength2 = 0;
    Vector3d net = Vector3d::Zero();
    for (std::size_t column = cluster.particles.begin; const lanes::Particle<T>& particle : own) {
      const double moment =
          put_candidate(particle, length, column, candidates_.rows().from(column));
      strength2 += moment * moment;
      net += Vector3d(particle.moment.x, particle.moment.y, particle.moment.z);
      ++column;
    }
    // A cluster whose particles agree is smooth, and errs less.
    const double agreement = std::max(1.0, net.squaredNorm() / strength2);
    cluster.strength = static_cast<T>(std::sqrt(strength2 / agreement));
  }

  std::span<lanes::Particle<T>> particles_in(Run columns) {
    return std::span(particles_).subspan(columns.begin - items_.size(), columns.size());
  }

  static T error(const Cluster<T>& cluster, const Demand& demand) {
    const T gap2 = (cluster.bounds.min() - demand.box.max())
                       .cwiseMax(demand.box.min() - cluster.bounds.max())
                       .cwiseMax(0)
                       .squaredNorm();
    const std::size_t order = cluster.box.order;
    return cluster.strength *
           lanes::particle_error(
               gap2 + cluster.least_smoothing, cluster.most_smoothing - cluster.least_smoothing,
               cluster.particles.size() > order * order * order, cluster.box, demand.quantity);
  }

  RawVector<Item> items_;
  std::unique_ptr<Cluster<T>> root_ = std::make_unique<Cluster<T>>();
  const Cluster<T>* top_ = nullptr;
  RawVector<lanes::Particle<T>> particles_;
  RowBuffer<T> candidates_;
};

}  // namespace vortica::cpu
