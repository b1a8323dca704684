#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <span>
#include <utility>
#include <vector>

#include "vortica/core/channels.hpp"
#include "vortica/core/progress.hpp"
#include "vortica/core/threads.hpp"
#include "vortica/vortex/cpu/spot_check.hpp"
#include "vortica/vortex/cpu/target_tree.hpp"
#include "vortica/vortex/integrators.hpp"

namespace vortica::cpu {

/// From what size the tree of each order beats the exact sum. These are measured.
struct TreeDesign {
  std::size_t fewest_sources;
  std::size_t fewest_evaluations;
  std::size_t fewest_clustered;  ///< From this many sources, they have a tree too.
  double easy_tolerance;  ///< Below this more boxes add to a point's error, so each may add less.

  /// What a small box may add to the error, in tolerances. Few boxes come near it.
  [[nodiscard]] double allowance(double tolerance) const {
    return 4 * std::clamp(std::pow(tolerance / easy_tolerance, 0.27), 0.25, 1.0);
  }
};

inline constexpr std::array<TreeDesign, orders.size()> tree_designs{
    {{40, 4096, 10'000, 1e-2}, {200, 9216, 30'000, 5e-4}, {300, 16'384, 80'000, 1e-4}}};

template <Real T>
struct SumRequest {
  std::span<const Vector3<T>> points;  ///< Fewer than `SpotCheck::flag`.
  std::span<const Run> runs;           ///< Which of the points to evaluate.
  Vector3d origin;  ///< Subtracted from the points to make them local to the sources.
  T* result;        ///< Takes the components of point `i` at `i * component_count`.
  lanes::Quantity quantity = lanes::Quantity::velocity;
  double tolerance = 0;
  /// If not zero, the result is the mean induced velocity over an RK3 step of this length.
  double dt = 0;
  Vector3d wind = Vector3d::Zero();  ///< Carries the points past the segments during that step.
  Progress* progress = nullptr;      ///< Counts the points as they are finished.
};

/// Sums segments at points, exactly or within a tolerance, and keeps its memory between calls.
template <Real T>
class Summation {
 public:
  /// Returns whether the fast sum was used.
  bool run(Sources<T>& sources, const SumRequest<T>& request, const Threads& threads) {
    load(sources, request, threads);
    if (fast_sum_pays(sources, request) && sum_fast(sources, request, threads)) return true;

    const LocalField<T> exact{sources, request.quantity};
    constexpr std::size_t pairs_worth_a_task = 100'000;
    constexpr std::size_t grain = 2 * widest_register;
    const std::size_t piece = (pairs_worth_a_task / (sources.size() + 16) / grain + 1) * grain;
    threads.for_pieces(count_, piece, [&](std::size_t begin, std::size_t end) {
      evaluate(exact, request, points_.rows().from(begin), end - begin, nullptr);
    });
    return false;
  }

 private:
  static constexpr std::size_t point_rows = point_tag_row + 1;

  static std::size_t evaluations(const SumRequest<T>& request) {
    return request.dt == 0 ? 1 : rk3_stages.size();
  }

  [[nodiscard]] bool fast_sum_pays(const Sources<T>& sources, const SumRequest<T>& request) const {
    const TreeDesign& design = tree_designs[strictness(request.tolerance)];
    const std::size_t fewest = design.fewest_evaluations / (clusters(sources, design) ? 3 : 1);
    return above_rounding<T>(request.tolerance) && sources.size() >= design.fewest_sources &&
           count_ * evaluations(request) >= fewest;
  }

  /// The paper's kernel is no integral of a point's, so particles cannot stand in for it.
  static bool clusters(const Sources<T>& sources, const TreeDesign& design) {
    return sources.model() == Model::core && sources.size() >= design.fewest_clustered;
  }

  /// Tries ever stricter trees until one passes the spot check.
  bool sum_fast(Sources<T>& sources, const SumRequest<T>& request, const Threads& threads) {
    SpotCheck<T> check({sources, request.quantity}, points_.rows(), count_, threads);
    const typename TargetTree<T>::Visit visit = [&](const LocalField<T>& field, Rows<T> points,
                                                    std::size_t count) {
      evaluate(field, request, points, count, &check);
    };
    const Rows<T> spare{points_.rows()[point_rows], points_.rows().stride};

    const TreeDesign& design = tree_designs[strictness(request.tolerance)];
    if (clusters(sources, design)) {
      sources.cluster(request.tolerance, threads);
    } else {
      sources.list();
    }
    // Where a small part of the cloud holds most of the field, the errors of box within box pile up
    // there. These numbers keep the worst point of the tests' "nested" clouds within its bound.
    const double caution = std::clamp(std::pow(1.5 / check.unevenness(), 2.5), 0.25, 1.0);
    const double first_allowance =
        design.allowance(request.tolerance) * (caution * request.tolerance * check.scale());
    // The more levels their tree has, the more clusters add to a point's error.
    const double cluster_share =
        2.5 * std::min(1.0, std::pow(1e5 / static_cast<double>(sources.size()), 0.15));
    const bool of_velocity = request.quantity <= lanes::Quantity::velocity_and_spin;
    // A leaf's polynomial holds a little way outside its box, so the margin need not cover all.
    const double margin =
        0.6 * rk3_stages[1].lookahead * request.dt * (check.high_value() + request.wind.norm());
    return tighten_until_within(first_allowance, [&](double allowance) {
      Care care = sources.care(of_velocity ? allowance / 2 : 0);
      care.rough_particles = 2 * sources.loops().rough_error * check.scale() < allowance;
      // Errors of clusters that pull together yield slowly, so a retry tightens them twice over.
      const double cluster_error = cluster_share * allowance * allowance / first_allowance;
      const TreeSettings<T> settings{.quantity = request.quantity,
                                     .order = orders[strictness(request.tolerance)],
                                     .allowance = static_cast<T>(allowance),
                                     .cluster_error = static_cast<T>(cluster_error),
                                     .margin = static_cast<T>(margin),
                                     .evaluations = evaluations(request),
                                     .care = care};
      check.flag_sample(points_.rows());
      TargetTree<T>(sources, settings, threads, scratch_, visit)
          .walk(points_.rows(), spare, count_, bounds_);
      const double excess = check.error_bound(request.tolerance) / request.tolerance;
      if (!(excess <= 1)) load(sources, request, threads);  // The walk has shuffled them.
      return excess;
    });
  }

  /// Copies the requested points into rows.
  void load(const Sources<T>& sources, const SumRequest<T>& request, const Threads& threads) {
    if (request.progress != nullptr) request.progress->restart();
    starts_.clear();
    count_ = 0;
    for (const Run run : request.runs) {
      starts_.push_back(std::exchange(count_, count_ + run.size()));
    }
    points_.reshape(2 * point_rows, count_);

    constexpr std::size_t piece = 16'384;
    std::vector<Bounds<T>> bounds(count_ / piece + 1);
    threads.for_pieces(count_, piece, [&](std::size_t begin, std::size_t end) {
      auto run =
          static_cast<std::size_t>(std::ranges::upper_bound(starts_, begin) - starts_.begin());
      for (std::size_t column = begin; column < end; ++run) {
        const std::size_t first = request.runs[run - 1].begin + column - starts_[run - 1];
        const std::size_t size = std::min(request.runs[run - 1].end - first, end - column);
        bounds[begin / piece].extend(sources.loops().load_points(
            request.points.subspan(first, size), lanes::to_triple<T>(request.origin), first,
            points_.rows().from(column)));
        column += size;
      }
    });
    bounds_.setEmpty();
    for (const Bounds<T>& part : bounds) bounds_.extend(part);
  }

  /// Writes the results for `count` tagged points that share a field.
  static void evaluate(const LocalField<T>& field, const SumRequest<T>& request, Rows<T> points,
                       std::size_t count, SpotCheck<T>* check) {
    const std::size_t components = lanes::component_count(request.quantity);
    Block<T, 3> start;
    Block<T, most_components> values;
    for (std::size_t done = 0; done < count; done += block_size) {
      const std::size_t size = std::min(block_size, count - done);
      T* tags = points[point_tag_row] + done;
      copy_points(points.from(done), size, start.rows());
      // A leaf's results are strewn about; fetch their places while it is being summed.
      for (std::size_t i = 0; i < size; ++i) {
        VORTICA_PREFETCH(request.result + (from_tag(tags[i]) & ~SpotCheck<T>::flag) * components);
      }
      field(start.rows(), size, values.rows());
      if (check != nullptr) check->record(tags, values.rows(), size);
      if (request.dt != 0) average_over_step(field, request, start.rows(), size, values.rows());
      switch (components) {
        case 3: scatter<3>(values.rows(), tags, size, request.result); break;
        case 4: scatter<4>(values.rows(), tags, size, request.result); break;
        default: scatter<most_components>(values.rows(), tags, size, request.result);
      }
      if (request.progress != nullptr) request.progress->add(size);
    }
  }

  /// Turns the `velocity` at `start` into the mean over one RK3 step.
  static void average_over_step(const LocalField<T>& field, const SumRequest<T>& request,
                                Rows<T> start, std::size_t count, Rows<T> velocity) {
    const auto combine = [&](double scale, Rows<T> from, const Vector3d& offset, Rows<T> base,
                             Rows<T> to) {
      field.sources.loops().combine(lanes::to_triple<T>(Vector3d::Constant(scale)), from,
                                    lanes::to_triple<T>(offset), base, count, to);
    };
    Block<T, 3> probe;
    Block<T, 3> sum;
    Rows<T> so_far;
    for (const Stage stage : std::span(rk3_stages).first(rk3_stages.size() - 1)) {
      const double ahead = stage.lookahead * request.dt;
      combine(stage.weight, velocity, Vector3d::Zero(), so_far, sum.rows());
      so_far = sum.rows();
      combine(ahead, velocity, ahead * request.wind, start, probe.rows());
      field(probe.rows(), count, velocity);
    }
    combine(rk3_stages.back().weight, velocity, Vector3d::Zero(), so_far, velocity);
  }

  template <std::size_t components>
  static void scatter(Rows<T> values, const T* tags, std::size_t count, T* result) {
    for (std::size_t i = 0; i < count; ++i) {
      std::array<T, components> value;
      for (std::size_t c = 0; c < components; ++c) value[c] = values[c][i];
      std::memcpy(result + from_tag(tags[i]) * components, value.data(), sizeof value);
    }
  }

  RowBuffer<T> points_;  ///< Twice over, for the tree to shuffle them to and fro.
  Pool<TreeScratch<T>> scratch_;
  std::vector<std::size_t> starts_;  ///< The column at which each run begins.
  std::size_t count_ = 0;
  Bounds<T> bounds_;
};

extern template class Summation<float>;
extern template class Summation<double>;

}  // namespace vortica::cpu
