#pragma once

namespace vortica {

/// Divergences are root mean squares over the cells, in 1/s, less what is prescribed.
struct ProjectionReport {
  int iterations = 0;  ///< Of conjugate gradients, or Jacobi's sweeps.
  double divergence_before = 0;
  double divergence_after = 0;  ///< Measured on the new velocity.
  /// m³/s, or m²/s in 2D: gas that sealed air could not let out or draw in. It compresses that air
  /// evenly, and so counts as prescribed.
  double trapped = 0;

  /// The share of the divergence that is left.
  [[nodiscard]] double residual() const {
    return divergence_before > 0 ? divergence_after / divergence_before : 0;
  }
};

/// What one step of a grid did. Times are in seconds on the wall clock.
struct GridReport : ProjectionReport {
  double cells_per_step = 0;  ///< The furthest that air moved along an axis: the Courant number.
  double advection_time = 0;
  double solid_time = 0;   ///< Moving them.
  double source_time = 0;  ///< Burning included.
  double force_time = 0;   ///< Viscosity included.
  double projection_time = 0;

  [[nodiscard]] double total_time() const {
    return advection_time + solid_time + source_time + force_time + projection_time;
  }
};

}  // namespace vortica
