#include "black_body.hpp"

#include <cmath>

namespace vortica::render {
namespace {

/// The CIE 1931 observer, as the sums of lopsided bells that Wyman, Sloan and Shirley fitted.
Vector3d colour_matching(double nanometres) {
  const auto bell = [&](double centre, double below, double above) {
    const double off = (nanometres - centre) / (nanometres < centre ? below : above);
    return std::exp(-off * off / 2);
  };
  return {1.056 * bell(599.8, 37.9, 31.0) + 0.362 * bell(442.0, 16.0, 26.7) -
              0.065 * bell(501.1, 20.4, 26.2),
          0.821 * bell(568.8, 46.9, 40.5) + 0.286 * bell(530.9, 16.3, 31.1),
          1.217 * bell(437.0, 11.8, 36.0) + 0.681 * bell(459.0, 26.0, 13.8)};
}

}  // namespace

Vector3d black_body_colour(double kelvin) {
  constexpr double second_radiation_constant = 1.438777e7;  // nm K
  Vector3d xyz = Vector3d::Zero();
  for (int step = 0; step <= 32; ++step) {
    const double nanometres = 380 + 10 * step;
    const double planck =
        std::pow(nanometres, -5) / std::expm1(second_radiation_constant / (nanometres * kelvin));
    xyz += planck * colour_matching(nanometres);
  }
  Eigen::Matrix3d to_rgb;
  to_rgb << 3.2406, -1.5372, -0.4986, -0.9689, 1.8758, 0.0415, 0.0557, -0.2040, 1.0570;
  return to_rgb * xyz / xyz.y();
}

}  // namespace vortica::render
