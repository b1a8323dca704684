#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <memory>
#include <numeric>
#include <span>
#include <utility>

#include "vortica/vortex/cpu/cluster.hpp"
#include "vortica/vortex/cpu/particle_grid.hpp"

namespace vortica::cpu {

/// A k-d tree over the sources. Each cluster shares its strength among a `ParticleGrid`. If its
/// cores differ, it has two grids, and interpolates in d² too.
template <Real T>
class SourceTree {
 public:
  /// A segment's tag is its index in `sources`, and a particle's is their number plus its column.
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
    particles_.resize(columns);
    candidates_.reshape(candidate_tag_row + 1, columns);
    summarise(*root_, job);
    items_ = RawVector<Item>();
    source_count_ = sources.size();
    top_ = root_.get();
  }

  void clear() { top_ = nullptr; }

  /// What the largest box starts from; empty if there is no tree.
  [[nodiscard]] Front<T> top() const { return {&top_, top_ == nullptr ? 0U : 1U}; }
  [[nodiscard]] const lanes::Particle<T>* particles() const { return particles_.data(); }

  /// Sets `to` to `count` candidates of `before` and then those taken.
  void append(const Approach<T>& found, Rows<T> before, std::size_t count, RowBuffer<T>& to) const {
    to.reshape(candidate_tag_row + 1, count + found.taken_count);
    const auto up_to_particles = [&](std::size_t row) {
      if (count > 0) std::copy_n(before[row], count, to.rows()[row]);
      return copy_runs(found.segments, row, to.rows()[row] + count);
    };
    for (std::size_t row = 0; row < candidate_tag_row; ++row)
      copy_runs(found.particles, row, up_to_particles(row));
    tag_particles(found, up_to_particles(candidate_tag_row));
  }

  /// These two write the tags of what was taken, and up to a register more. They return the end.
  T* tag_segments(const Approach<T>& found, T* to) const {
    return copy_runs(found.segments, candidate_tag_row, to);
  }

  T* tag_particles(const Approach<T>& found, T* to) const {
    for (const Run run : found.particles) {
      for (std::size_t i = 0; i < run.size(); i += widest_register) {
        std::array<Tag<T>, widest_register> tags;
        std::iota(tags.begin(), tags.end(), static_cast<Tag<T>>(source_count_ + run.begin + i));
        std::memcpy(to + i, tags.data(), sizeof tags);
      }
      to += run.size();
    }
    return to;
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

  T* copy_runs(std::span<const Run> runs, std::size_t row, T* to) const {
    for (const Run run : runs) {
      const T* from = candidates_.rows()[row] + run.begin;
      for (std::size_t i = 0; i < run.size(); i += widest_register) {  // One size is inlined.
        std::memcpy(to + i, from + i, widest_register * sizeof(T));
      }
      to += run.size();
    }
    return to;
  }

  // NOLINTBEGIN(misc-no-recursion): at most `deepest` levels.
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
    cluster.cores = {least, most};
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
      const auto& [first, second] = *cluster.halves;
      cluster.bounds = first.bounds.merged(second.bounds);
      cluster.cores.sums = first.cores.sums + second.cores.sums;
      cluster.midpoints = {first.midpoints.coarseness2 + second.midpoints.coarseness2,
                           first.midpoints.bias + second.midpoints.bias};
    } else {
      for (std::size_t i = cluster.members.begin; i < cluster.members.end; ++i)
        enrol(i, cluster, job);
    }
    cluster.box = job.grid.box_around(cluster.bounds);
    cluster.midpoints.conclude(cluster.cores.sums[0], job.tolerance);
    if (cluster.particles.size() > 0) make_particles(cluster, job);
  }
  // NOLINTEND(misc-no-recursion)

  /// Fills a member's column, and counts it into its leaf.
  void enrol(std::size_t column, Cluster<T>& leaf, const Job& job) {
    const std::size_t index = items_[column].index;
    const lanes::Source<T>& source = job.sources[index];
    put_candidate(source, index, candidates_.rows().from(column));
    particles_[column] = lanes::particle_on(source, T(0.5), T(1));
    leaf.bounds.extend(Vector3<T>(source.left.x, source.left.y, source.left.z));
    leaf.bounds.extend(Vector3<T>(source.right.x, source.right.y, source.right.z));
    leaf.cores.weigh(source.smoothing, source.spin / 3);
    leaf.midpoints.add(source);
  }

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
    const auto own = particles_in(cluster.particles);
    if (own.size() == job.grid.size()) {
      job.grid.place(cluster.box, cluster.cores.mean(), own);
    } else {
      const auto [lesser, greater] = cluster.cores.nodes();
      job.grid.place(cluster.box, lesser, own.first(job.grid.size()));
      job.grid.place(cluster.box, greater, own.last(job.grid.size()));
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
      const double moment = put_candidate(particle, length, candidates_.rows().from(column));
      strength2 += moment * moment;
      net += Vector3d(particle.moment.x, particle.moment.y, particle.moment.z);
      ++column;
    }
    // A cluster whose particles agree is smoother, and errs less.
    const double agreement = std::min(16.0, std::max(1.0, net.squaredNorm() / strength2));
    cluster.strength = static_cast<T>(std::sqrt(strength2 / agreement));
  }

  std::span<lanes::Particle<T>> particles_in(Run columns) {
    return std::span(particles_).subspan(columns.begin, columns.size());
  }

  RawVector<Item> items_;  ///< Only while it is being built.
  std::size_t source_count_ = 0;
  std::unique_ptr<Cluster<T>> root_ = std::make_unique<Cluster<T>>();
  const Cluster<T>* top_ = nullptr;
  RawVector<lanes::Particle<T>> particles_;
  RowBuffer<T> candidates_;
};

}  // namespace vortica::cpu
