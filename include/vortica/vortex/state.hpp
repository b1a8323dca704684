#pragma once

#include <span>
#include <vector>

#include "vortica/core/clock.hpp"
#include "vortica/vortex/field.hpp"
#include "vortica/vortex/ledger.hpp"
#include "vortica/vortex/segments.hpp"
#include "vortica/vortex/tracers.hpp"

namespace vortica {

/// Everything that the next step depends on.
template <Real T>
struct State {
  Ledger ledger;
  LiveSegments segments;
  Tracers<T> tracers;
  StepHistory history;
};

template <Real T>
void validate(const State<T>& state) {
  validate(state.ledger.scene);
  require_clock(state.ledger.step_count, state.ledger.carried_steps);
  require_equal_lengths(state.segments);
  require_equal_lengths(state.tracers);
  validate(state.segments);
  require_each("buoyancy", std::span(state.segments.buoyancy), any_value);
  for (const Focus& each : state.ledger.focus) {
    require("focus", each.position, any_value);
    require("focus", each.radius, positive);
  }
  require_each("position", std::span(state.tracers.position), any_value);
  require_each("kind", std::span(state.tracers.kind),
               {.low = 0, .high = static_cast<double>(state.ledger.scene.kinds.size()) - 1});
}

/// A copy of the elements, for one thread to draw or export while another steps.
template <Real T>
struct Snapshot {
  double time = 0;  ///< s
  LiveSegments segments;
  Tracers<T> tracers;
  Moment moment = {0, 0};
  std::vector<TracerKind> kinds = {};
  FieldOptions flow = {};  ///< `Field<T>(segments, flow)` samples the air as the simulation does.
};

}  // namespace vortica
