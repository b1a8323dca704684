#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <utility>

#include "vortica/core/clock.hpp"
#include "vortica/vortex/emission.hpp"
#include "vortica/vortex/field.hpp"
#include "vortica/vortex/scene.hpp"
#include "vortica/vortex/segments.hpp"
#include "vortica/vortex/tracers.hpp"

namespace vortica {

/// What a simulation keeps besides its elements.
struct Ledger {
  Scene scene;
  std::uint64_t run = 0;  ///< From the first scene and the precision; it marks the run's frames.
  std::map<EmitterId, Emission<RingEmitter>> ring_emissions = {};
  std::map<EmitterId, TracerEmission> tracer_emissions = {};
  std::uint64_t next_emitter_id = 0;
  std::uint64_t next_segment_id = 0;
  std::uint64_t next_tracer_id = 0;
  std::int64_t step_count = 0;
  double carried_steps = 0;  ///< What `advance` has left over.

  /// Enters a valid emitter that has released nothing yet.
  Emission<RingEmitter>& enrol(EmitterId id, const RingEmitter& emitter) {
    const Emission<RingEmitter> emission{emitter, stream(id), 1, emitter.initial > 0 ? -1.0 : 0.0};
    return ring_emissions.emplace(id, emission).first->second;
  }

  TracerEmission& enrol(EmitterId id, const TracerEmitter& emitter) {
    TracerEmission emission{{emitter, stream(id)}, scene.kind_index(emitter.kind)};
    if (emitter.shape == Shape::mesh) emission.areas = cumulative_areas(emitter);
    return tracer_emissions.emplace(id, std::move(emission)).first->second;
  }

  [[nodiscard]] Random stream(EmitterId id) const {
    return Random(scene.seed).stream(static_cast<std::uint64_t>(id));
  }
};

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
