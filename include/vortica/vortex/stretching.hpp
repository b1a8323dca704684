#pragma once

#include "vortica/core/lanes.hpp"

namespace vortica {

/// Weighted stretching. A segment that was `old_length` long has moved and turned in full; of its
/// growth beyond `limit` (m), it keeps only the share `alpha`.
VORTICA_HOST_DEVICE inline void weight_growth(Vector3d& left, Vector3d& right, double old_length,
                                              double limit, double alpha) {
  const Vector3d edge = right - left;
  const double length = edge.norm();
  const double excess = length - lanes::greater(old_length, limit);
  if (excess <= 0) return;
  const Vector3d trim = (1 - alpha) * excess / (2 * length) * edge;
  left += trim;
  right -= trim;
}

}  // namespace vortica
