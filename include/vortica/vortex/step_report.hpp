#pragma once

#include <cstddef>

#include "vortica/vortex/remeshing.hpp"

namespace vortica {

/// What one step did. Times are in seconds on the wall clock.
struct StepReport {
  std::size_t segments = 0;  ///< How many were moved.
  std::size_t tracers = 0;
  int substeps = 0;
  double emission_time = 0;
  double tracer_time = 0;  ///< Sorting and collisions included.
  double segment_time = 0;
  double diffusion_time = 0;
  double deletion_time = 0;  ///< Splitting and merging included.
  double solid_time = 0;     ///< Laying and solving the panels.
  RemeshReport remeshing = {};

  [[nodiscard]] double total_time() const {
    return emission_time + tracer_time + segment_time + diffusion_time + deletion_time + solid_time;
  }
};

}  // namespace vortica
