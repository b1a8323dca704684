#pragma once

#include <functional>
#include <span>

#include "hilbert.hpp"
#include "level_fit.hpp"
#include "spot_check.hpp"
#include "vortica/vortex/integrators.hpp"

namespace vortica::device {

template <Real T>
struct SumRequest {
  std::span<const Vector3<T>> points;
  std::span<Index> chosen;  ///< Which of the points to evaluate. The sum may reorder them.
  Vector3d origin;          ///< Subtracted from the points to make them local to the sources.
  std::span<T> result;      ///< Takes the components of point `i` at `i * component_count`.
  lanes::Quantity quantity = lanes::Quantity::velocity;
  double tolerance = 0;
  /// If not zero, the result is the mean induced velocity over an RK3 step of this length.
  double dt = 0;
  Vector3d wind = Vector3d::Zero();  ///< Carries the points past the segments during that step.
  Progress* progress = nullptr;      ///< Counts the points as they are finished.

  [[nodiscard]] std::size_t evaluations() const { return dt == 0 ? 1 : rk3_stages.size(); }
};

/// The chosen points, local to the sources, in scratch memory.
template <Real T>
std::span<const Vector3<T>> gather_points(Gpu& gpu, const SumRequest<T>& request) {
  const std::span<Vector3<T>> points = gpu.scratch<Vector3<T>>(request.chosen.size());
  const Vector3<T> origin = request.origin.template cast<T>();
  for_each(gpu, points.size(), [=] VORTICA_HOST_DEVICE(std::size_t i) {
    points[i] = request.points[request.chosen[i]] - origin;
  });
  return points;
}

/// Turns the `velocity` at `start` into the mean over one RK3 step. `field(points)` sets it anew.
template <Real T>
void average_over_step(Gpu& gpu, const SumRequest<T>& request, std::span<const Vector3<T>> start,
                       std::span<T> velocity,
                       const std::function<void(std::span<const Vector3<T>>)>& field) {
  const auto frame = gpu.frame();
  const std::span<Vector3<T>> probes = gpu.scratch<Vector3<T>>(start.size());
  const std::span<Vector3<T>> so_far = gpu.scratch<Vector3<T>>(start.size());
  const Vector3<T> wind = request.wind.template cast<T>();
  for (std::size_t stage = 0; stage < rk3_stages.size(); ++stage) {
    const auto weight = static_cast<T>(rk3_stages[stage].weight);
    const auto ahead = static_cast<T>(rk3_stages[stage].lookahead * request.dt);
    const bool last = stage + 1 == rk3_stages.size();
    for_each(gpu, start.size(), [=] VORTICA_HOST_DEVICE(std::size_t i) {
      Eigen::Map<Vector3<T>> u(&velocity[3 * i]);
      const Vector3<T> mean =
          stage == 0 ? Vector3<T>(weight * u) : Vector3<T>(so_far[i] + weight * u);
      if (last) {
        u = mean;
        return;
      }
      so_far[i] = mean;
      probes[i] = start[i] + ahead * (u + wind);
    });
    if (!last) field(probes);
  }
}

/// Writes the results, given the `values` of a field at the gathered `points`.
template <Real T>
void finish_sum(Gpu& gpu, const SumRequest<T>& request, std::span<const Vector3<T>> points,
                std::span<T> values,
                const std::function<void(std::span<const Vector3<T>>)>& field) {
  if (request.dt != 0) average_over_step(gpu, request, points, values, field);
  const std::size_t components = lanes::component_count(request.quantity);
  for_each(gpu, points.size(), [=] VORTICA_HOST_DEVICE(std::size_t i) {
    for (std::size_t c = 0; c < components; ++c) {
      request.result[request.chosen[i] * components + c] = values[i * components + c];
    }
  });
}

/// A tree takes some fifty launches. Their time is estimated, not measured, at that of a million
/// pairs on each multiprocessor.
template <Real T>
bool fast_sum_pays(const Gpu& gpu, std::size_t sources, const SumRequest<T>& request) {
  const std::size_t pairs_per_point = sources * request.evaluations();
  return above_rounding<T>(request.tolerance) && request.chosen.size() >= 4 * SpotCheck<T>::size &&
         pairs_per_point >= 128 &&
         pairs_per_point * request.chosen.size() >= 1'000'000 * gpu.multiprocessors();
}

/// Tries ever stricter trees until one passes the spot check. The points are in the curve's order.
template <Real T>
bool sum_fast(Gpu& gpu, const Sources<T>& sources, const SumRequest<T>& request,
              std::span<const Vector3<T>> points, std::span<T> values) {
  const auto frame = gpu.frame();
  const SpotCheck<T> check = take_sample(gpu, sources, request.quantity, points);
  const std::size_t order = orders[strictness(request.tolerance)];
  const TreeLayout layout(gpu, points.size(), sources.all.size(), order, request.evaluations());
  // A polynomial holds a little way outside its box, so the margin need not cover all the travel.
  const double margin =
      0.75 * rk3_stages[1].lookahead * request.dt * (check.high_value + request.wind.norm());
  const BoxTree<T> tree =
      place_boxes(gpu, layout, sources, request.quantity, order, points, static_cast<T>(margin));

  // A point may be off by ten tolerances, but the error between probes can be twice theirs.
  return tighten_until_within(3 * request.tolerance * check.scale, [&](double allowance) {
    const auto attempt = gpu.frame();
    const bool of_velocity = request.quantity <= lanes::Quantity::velocity_and_spin;
    const Sources<T> quick =
        with_less_care(gpu, sources, static_cast<T>(of_velocity ? allowance / 8 : 0));
    fit_polynomials(gpu, tree, layout, quick, static_cast<T>(allowance));
    const auto field = [&](std::span<const Vector3<T>> at) {
      evaluate(gpu, tree, quick, at, values, request.progress);
    };
    if (request.progress != nullptr) request.progress->restart();
    field(points);
    const double excess = check.error_bound(gpu, values) / request.tolerance;
    if (excess <= 1) finish_sum<T>(gpu, request, points, values, field);
    return excess;
  });
}

/// Sums segments at points, exactly or within a tolerance. Returns whether the fast sum was used.
template <Real T>
bool sum(Gpu& gpu, const Sources<T>& sources, const SumRequest<T>& request) {
  const auto frame = gpu.frame();
  const bool try_fast = fast_sum_pays(gpu, sources.all.size(), request);
  if (try_fast) sort_along_curve(gpu, request.points, request.chosen);
  const std::span<const Vector3<T>> points = gather_points(gpu, request);
  const std::span<T> values =
      gpu.scratch<T>(points.size() * lanes::component_count(request.quantity));
  if (try_fast && sum_fast(gpu, sources, request, points, values)) return true;

  const auto field = [&](std::span<const Vector3<T>> at) {
    sum_pairs<T>(gpu, sources, request.quantity, {}, at, values, request.progress);
  };
  if (request.progress != nullptr) request.progress->restart();
  field(points);
  finish_sum<T>(gpu, request, points, values, field);
  return false;
}

}  // namespace vortica::device
