#pragma once

// The field that segments induce. The points' type, `Vector3f` or `Vector3d`, sets the precision.

#include <algorithm>
#include <memory>
#include <ranges>
#include <span>
#include <vector>

#include "vortica/vortex/field_sum.hpp"
#include "vortica/vortex/scene.hpp"
#include "vortica/vortex/solids/walls.hpp"

namespace vortica {

struct FieldOptions {
  Model model = Model::core;
  double R = 1e-3;  ///< The regularisation in the paper's kernel.
  /// The L2 error allowed over the points, relative to the exact sum; no one point is off by more
  /// than ten times this share of the RMS value. 0 is exact.
  double tolerance = 0;
  int threads = 0;                   ///< 0 takes all.
  Vector3d wind = Vector3d::Zero();  ///< m/s; added to the velocity
  /// `automatic` keeps calls of under a billion pairs on the CPU.
  BackendChoice backend = BackendChoice::automatic;
  Walls walls = {};  ///< The solids that the flow goes around, as `Simulation::flow` gives them.

  template <class Self, class Visit>
  static void for_each_setting(Self& self, Visit& visit) {
    visit("model", self.model);
    visit("R", self.R, not_negative);
    visit("tolerance", self.tolerance, tolerance_range);
    visit("threads", self.threads, not_negative);
    visit("wind", self.wind, any_value);
    visit("backend", self.backend);
  }
};

/// Q = (rotation² - strain²) / 2 in Frobenius norms, in 1/s². It is positive in vortex cores.
template <Real T>
VORTICA_HOST_DEVICE T q_criterion(const Matrix3<T>& gradient) {
  return -gradient.cwiseProduct(gradient.transpose()).sum() / 2;
}

/// The curl of the velocity, in 1/s.
template <Real T>
VORTICA_HOST_DEVICE Vector3<T> vorticity(const Matrix3<T>& gradient) {
  return {gradient(2, 1) - gradient(1, 2), gradient(0, 2) - gradient(2, 0),
          gradient(1, 0) - gradient(0, 1)};
}

/// Keeps the prepared segments and the working memory, for repeated calls from one thread. Each
/// call takes a `Watcher`, to follow it or to stop it.
template <Real T = float>
class Field {
 public:
  using Points = std::span<const Vector3<T>>;

  explicit Field(const Segments& segments, const FieldOptions& options = {}) : options_(options) {
    validate(segments);
    check_ranges(options);
    const Threads threads(options.threads);
    const auto prepare = [&](const Segments& sources) {
      sum_ = make_field_sum<T>(options.backend, sources, {options.model, options.R}, threads);
    };
    options.walls.empty() ? prepare(segments)
                          : prepare(options.walls.sources(segments, options.wind, threads));
  }

  /// m/s
  std::vector<Vector3<T>> velocity(Points points, const Watcher& watcher = {}) {
    auto values = sum<Vector3<T>>(lanes::Quantity::velocity, points, watcher);
    if (options_.wind.isZero(0)) return values;
    for (Vector3<T>& value : values) value += options_.wind.cast<T>();
    return values;
  }

  /// 1/s; element (i, j) is du_i/dx_j.
  std::vector<Matrix3<T>> gradient(Points points, const Watcher& watcher = {}) {
    return sum<Matrix3<T>>(lanes::Quantity::gradient, points, watcher);
  }

  /// 1/s. The tolerance applies to the gradient that it is made from.
  std::vector<Vector3<T>> vorticity(Points points, const Watcher& watcher = {}) {
    return of_gradient(&vortica::vorticity<T>, points, watcher);
  }

  /// 1/s². The tolerance applies to the gradient that it is made from.
  std::vector<T> q_criterion(Points points, const Watcher& watcher = {}) {
    return of_gradient(&vortica::q_criterion<T>, points, watcher);
  }

  /// m²/s; the vector potential of the core kernel, whose curl is that kernel's velocity.
  std::vector<Vector3<T>> potential(Points points, const Watcher& watcher = {}) {
    if (options_.model != Model::core) {
      throw SettingError("model", "is \"paper\", whose kernel has no potential");
    }
    return sum<Vector3<T>>(lanes::Quantity::potential, points, watcher);
  }

  /// Whether the last call found the fast sum quicker than the exact one, and accurate enough.
  [[nodiscard]] bool used_fast_sum() const { return used_fast_sum_; }

 private:
  template <class Value>
  std::vector<Value> sum(lanes::Quantity quantity, Points points, const Watcher& watcher) {
    require("the number of points", static_cast<double>(points.size()), not_negative);
    require_each("points", points, any_value);
    std::vector<Value> values(points.size());
    if (points.empty()) return values;
    Progress progress(watcher, points.size());
    used_fast_sum_ = sum_->run(
        {.quantity = quantity,
         .points = points,
         .result = {values.front().data(), points.size() * lanes::component_count(quantity)},
         .tolerance = options_.tolerance,
         .progress = watcher ? &progress : nullptr});
    if (!std::ranges::all_of(values, [](const Value& value) { return value.allFinite(); })) {
      throw RunError("the field overflows this precision; use double, or a smaller unit of length");
    }
    return values;
  }

  template <class Value>
  std::vector<Value> of_gradient(Value (*formula)(const Matrix3<T>&), Points points,
                                 const Watcher& watcher) {
    std::vector<Value> values(points.size());
    std::ranges::transform(gradient(points, watcher), values.begin(), formula);
    return values;
  }

  FieldOptions options_;
  std::unique_ptr<FieldSum<T>> sum_;
  bool used_fast_sum_ = false;
};

template <std::ranges::contiguous_range Points>
using FieldFor = Field<typename std::ranges::range_value_t<Points>::Scalar>;

template <std::ranges::contiguous_range Points>
auto velocity(const Segments& segments, const Points& points, const FieldOptions& options = {}) {
  return FieldFor<Points>(segments, options).velocity(points);
}

template <std::ranges::contiguous_range Points>
auto velocity_gradient(const Segments& segments, const Points& points,
                       const FieldOptions& options = {}) {
  return FieldFor<Points>(segments, options).gradient(points);
}

template <std::ranges::contiguous_range Points>
auto vorticity(const Segments& segments, const Points& points, const FieldOptions& options = {}) {
  return FieldFor<Points>(segments, options).vorticity(points);
}

template <std::ranges::contiguous_range Points>
auto q_criterion(const Segments& segments, const Points& points, const FieldOptions& options = {}) {
  return FieldFor<Points>(segments, options).q_criterion(points);
}

}  // namespace vortica
