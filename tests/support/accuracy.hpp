#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <vector>

#include "support/catch.hpp"
#include "support/clouds.hpp"
#include "vortica/vortex/field.hpp"

namespace vortica::test {

/// The exact sum that every back end is held to.
inline const FieldOptions on_cpu{.backend = BackendChoice::cpu};

/// The documented allowance for rounding at each point, in units of epsilon: for velocity, or with
/// `power` 1.5 for its gradient.
inline std::vector<double> rounding_scale(const Cloud& cloud, double power = 1) {
  std::vector<double> scale(cloud.points.size());
  const Segments& segments = cloud.segments;
  for (std::size_t j = 0; j < segments.size(); ++j) {
    const Vector3d edge = segments.right[j] - segments.left[j];
    const double strength =
        10 * std::abs(segments.circulation[j]) * edge.norm() / (4 * std::numbers::pi);
    for (std::size_t i = 0; i < scale.size(); ++i) {
      const Vector3d offset = cloud.points[i] - segments.left[j];
      const double along = std::clamp(offset.dot(edge) / edge.squaredNorm(), 0.0, 1.0);
      const double size2 =
          (offset - along * edge).squaredNorm() + segments.core_radius[j] * segments.core_radius[j];
      scale[i] += strength / (power == 1 ? size2 : size2 * std::sqrt(size2));
    }
  }
  return scale;
}

/// Errors relative to the RMS of the exact values.
struct Errors {
  double l2 = 0;
  double worst = 0;
};

/// `rounding`, if given, is from `rounding_scale`, and is forgiven.
template <class Value, class Exact>
Errors errors_of(const std::vector<Value>& values, const std::vector<Exact>& exact,
                 const std::vector<double>& rounding = {}) {
  constexpr double epsilon = std::numeric_limits<typename Value::Scalar>::epsilon();
  Errors errors;
  double size2 = 0;
  for (std::size_t i = 0; i < exact.size(); ++i) {
    const double miss =
        (values.at(i).template cast<double>() - exact[i].template cast<double>()).norm();
    const double error = std::max(miss - (rounding.empty() ? 0 : epsilon * rounding[i]), 0.0);
    errors.l2 += error * error;
    errors.worst = std::max(error, errors.worst);
    size2 += exact[i].squaredNorm();
  }
  return {std::sqrt(errors.l2 / size2),
          errors.worst / std::sqrt(size2 / static_cast<double>(exact.size()))};
}

inline void check_within(const Errors& errors, double tolerance) {
  CHECK(errors.l2 <= tolerance);
  CHECK(errors.worst <= 10 * tolerance);
}

}  // namespace vortica::test
