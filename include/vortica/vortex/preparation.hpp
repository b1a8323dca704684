#pragma once

// How segments are made ready for the kernels.

#include <cmath>
#include <limits>
#include <numbers>

#include "vortica/vortex/kernels.hpp"

namespace vortica {

/// Which kernel segments act through.
struct KernelChoice {
  Model model = Model::core;
  double R = 0;           ///< The paper's regularisation.
  double core_scale = 1;  ///< Multiplies core radii, or R.

  /// d², or the paper's R.
  [[nodiscard]] VORTICA_HOST_DEVICE double smoothing(double core_radius) const {
    const double core = core_scale * core_radius;
    return model == Model::paper ? core_scale * R : core * core;
  }
};

template <Real T>
VORTICA_HOST_DEVICE bool induces_nothing(double length2, double circulation) {
  return circulation == 0 || length2 < std::numeric_limits<T>::min();
}

/// The relative error of the short form of the core kernel, before it cancels.
template <Real T>
inline constexpr double short_form_rounding = 8 * std::numeric_limits<T>::epsilon();

/// No tolerance lets a segment take the short form if l.l / d² is over this.
inline constexpr double most_slender_short_form2 = 8192;

/// The square of the most speed that a relative error of 1 can cost in the short form.
VORTICA_HOST_DEVICE inline double short_form_sensitivity2(double length2, double smoothing,
                                                          double circulation) {
  const double slenderness2 = length2 / smoothing;
  const double loss = (1 + slenderness2 / 4) * circulation / (4 * std::numbers::pi);
  return loss * loss * lanes::lesser(slenderness2, 4.0) / smoothing;
}

/// What sums work relative to: the point of the segments' bounds that is nearest to zero, so that
/// no coordinate there grows, cut to so few bits that subtracting it from a `float` nearby is
/// exact.
inline Vector3d origin_near(const Bounds<double>& bounds) {
  if (bounds.isEmpty()) return Vector3d::Zero();
  const Vector3d nearest = Vector3d::Zero().cwiseMax(bounds.min()).cwiseMin(bounds.max());
  int exponent = 0;
  std::frexp(bounds.min().cwiseAbs().cwiseMax(bounds.max().cwiseAbs()).maxCoeff(), &exponent);
  const double grain = std::ldexp(1.0, exponent - 20);
  return (nearest.array() / grain).unaryExpr([](double x) { return std::trunc(x); }) * grain;
}

}  // namespace vortica
