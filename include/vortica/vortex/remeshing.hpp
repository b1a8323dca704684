#pragma once

// Keeps a long run resolved and within its budget of segments. docs/method.md gives the rules.

#include <cstdint>

#include "vortica/vortex/segments.hpp"
#include "vortica/vortex/solids/collider.hpp"

namespace vortica {

struct Remeshing {
  std::size_t budget;
  double stretch_limit;  ///< Birth lengths, past which a segment is split.
  Collider collider = {};
};

struct RemeshReport {
  std::size_t split = 0;
  std::size_t merged = 0;  ///< How many pairs.
  std::size_t deleted = 0;
};

bool needs_remeshing(const LiveSegments& segments, const Remeshing& rules);

/// Splits the long segments of closed lines. If there are then too many, it merges, reconnects or
/// deletes those whose loss changes the flow least. Only deletion changes the sum of the strengths,
/// or of the buoyancy.
RemeshReport remesh(LiveSegments& segments, const Remeshing& rules, std::uint64_t& next_id,
                    const Threads& threads);

}  // namespace vortica
