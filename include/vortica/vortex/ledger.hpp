#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "vortica/vortex/emission.hpp"
#include "vortica/vortex/scene.hpp"
#include "vortica/vortex/solids/walls.hpp"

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
  std::map<EmitterId, FireEmission> fire_emissions = {};
  std::vector<Focus> focus = {};  ///< What the solids' panels were laid for.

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

  FireEmission& enrol(EmitterId id, const Fire& fire) {
    const FireEmission emission{fire,
                                {{}, stream(id).stream(0)},
                                {{{}, stream(id).stream(1)}, scene.kind_index(fire.smoke_kind)},
                                {{{}, stream(id).stream(2)}, scene.kind_index(fire.flame_kind)}};
    return fire_emissions.emplace(id, emission).first->second;
  }

  void remove(EmitterId id) {
    if (ring_emissions.erase(id) + tracer_emissions.erase(id) + fire_emissions.erase(id) == 0)
      refuse_emitter(id, "was removed or never added");
  }

  /// In order of addition.
  [[nodiscard]] std::vector<EmitterId> emitters() const {
    std::vector<EmitterId> ids;
    const auto list = [&](const auto& emissions) {
      for (const auto& entry : emissions) ids.push_back(entry.first);
    };
    list(ring_emissions);
    list(tracer_emissions);
    list(fire_emissions);
    std::ranges::sort(ids);
    return ids;
  }

  template <class Change>
  void with_emission(EmitterId id, const Change& change) {
    if (ring_emissions.contains(id)) return change(ring_emissions.at(id));
    if (tracer_emissions.contains(id)) return change(tracer_emissions.at(id));
    if (fire_emissions.contains(id)) return change(fire_emissions.at(id));
    refuse_emitter(id, "was removed or never added");
  }

  template <class Self>
  static auto& fire_of(Self& self, EmitterId id) {
    if (!self.fire_emissions.contains(id)) refuse_emitter(id, "is no fire, or was removed");
    return self.fire_emissions.at(id);
  }

  /// Calls `visit(id, emission)` for all that releases rings or tracers, the parts of fires too.
  template <class Visit>
  void for_each_outlet(const Visit& visit) {
    for (auto& [id, emission] : ring_emissions) visit(id, emission);
    for (auto& [id, emission] : tracer_emissions) visit(id, emission);
    for (auto& [id, fire] : fire_emissions) {
      visit(id, fire.puffs);
      visit(id, fire.smoke);
      visit(id, fire.flame);
    }
  }

  /// Into how many slices the coming step is cut, so that tracers can follow the quickest fire.
  [[nodiscard]] double slices() const {
    double count = 1;
    for (const auto& [id, fire] : fire_emissions) {
      const double longest = output_of(fire.settings, fire.power(scene.dt)).longest_step();
      count = std::max(count, std::ceil(scene.dt / longest));
    }
    return count;
  }

  [[nodiscard]] Random stream(EmitterId id) const {
    return Random(scene.seed).stream(static_cast<std::uint64_t>(id));
  }

 private:
  [[noreturn]] static void refuse_emitter(EmitterId id, const std::string& problem) {
    throw InputError("emitter " + std::to_string(static_cast<std::uint64_t>(id)) + " " + problem);
  }
};

}  // namespace vortica
