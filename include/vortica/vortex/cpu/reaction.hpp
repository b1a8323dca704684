#pragma once

#include "vortica/vortex/backend.hpp"

namespace vortica::cpu {

/// Adds what the solids induce to the free segments, and keeps its memory between calls.
class Reaction {
 public:
  /// It holds until the next call.
  const Segments& sources(const Segments& free, const Conditions& conditions) {
    if (conditions.walls.empty()) return free;
    conditions.walls.mirror().gather(free, conditions.bound, all_);
    return all_;
  }
  const Segments& sources(const Segments&& free, const Conditions& conditions) = delete;

 private:
  Segments all_;
};

}  // namespace vortica::cpu
