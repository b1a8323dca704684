#pragma once

#include <cmath>
#include <cstddef>
#include <numbers>
#include <utility>
#include <vector>

namespace vortica {

struct GaussPoint {
  double along;
  double weight;
};

/// The Gauss-Legendre rule on [0, 1], by Newton's method on Legendre's polynomial.
inline std::vector<GaussPoint> gauss_rule(std::size_t points) {
  const auto n = static_cast<double>(points);
  std::vector<GaussPoint> rule;
  for (std::size_t i = 0; i < points; ++i) {
    double x = std::cos(std::numbers::pi * (static_cast<double>(i) + 0.75) / (n + 0.5));
    double slope = 1;
    for (int round = 0; round < 6; ++round) {
      double value = 1;
      double lower = 0;
      for (std::size_t degree = 1; degree <= points; ++degree) {
        const auto k = static_cast<double>(degree);
        lower = std::exchange(value, ((2 * k - 1) * x * value - (k - 1) * lower) / k);
      }
      slope = n * (x * value - lower) / (x * x - 1);
      x -= value / slope;
    }
    rule.push_back({(1 - x) / 2, 1 / ((1 - x * x) * slope * slope)});
  }
  return rule;
}

}  // namespace vortica
