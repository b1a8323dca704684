#pragma once

#include "vortica/core/lanes.hpp"

namespace vortica {

/// Weighted stretching. A segment that was `old_length` long has moved and turned in full; of its
/// growth beyond `limit` (m), it keeps only the share `alpha`. Returns the share of its length that
/// was trimmed.
VORTICA_HOST_DEVICE inline double weight_growth(Vector3d& left, Vector3d& right, double old_length,
                                                double limit, double alpha) {
  const Vector3d edge = right - left;
  const double length = edge.norm();
  const double excess = length - lanes::greater(old_length, limit);
  if (excess <= 0) return 0;
  const double share = (1 - alpha) * excess / length;
  left += share / 2 * edge;
  right -= share / 2 * edge;
  return share;
}

/// Under a budget, the birth lengths at which a segment that was not split stops growing.
inline double longest_under_budget(double stretch_limit) { return 1.5 * stretch_limit; }

}  // namespace vortica
