#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "vortica/core/fingerprint.hpp"
#include "vortica/core/stopwatch.hpp"
#include "vortica/vortex/backend.hpp"
#include "vortica/vortex/field.hpp"
#include "vortica/vortex/state.hpp"

namespace vortica {

struct SimulationOptions {
  int threads = 0;  ///< At most this many; 0 takes all. Results do not depend on it.
  BackendChoice backend = BackendChoice::automatic;
};

/// What one step did. Times are in seconds on the wall clock.
struct StepReport {
  std::size_t segments = 0;  ///< How many were moved.
  std::size_t tracers = 0;
  int substeps = 0;
  double emission_time = 0;
  double tracer_time = 0;  ///< Sorting included.
  double segment_time = 0;
  double diffusion_time = 0;
  double deletion_time = 0;

  [[nodiscard]] double total_time() const {
    return emission_time + tracer_time + segment_time + diffusion_time + deletion_time;
  }
};

/// Smoke and fire on vortex segments. One thread at a time may change it.
///
/// A call that throws `InputError` has changed nothing. After a `RunError` the state can be read
/// but not stepped, unless the error was only that `max_segments` or `max_tracers` was reached.
template <Real T = float>
class Simulation {
 public:
  using Points = std::span<const Vector3<T>>;

  explicit Simulation(Scene scene = {}, const SimulationOptions& options = {})
      : ledger_{std::move(scene)}, threads_(options.threads), choice_(options.backend) {
    validate(ledger_.scene);
    backend_ = make_backend<T>(choice_, threads_);
    ledger_.run = fingerprint(ledger_.scene) + sizeof(T);
    for (const RingEmitter& emitter : ledger_.scene.rings) add_emitter(emitter);
    for (const TracerEmitter& emitter : ledger_.scene.tracers) add_emitter(emitter);
  }

  /// Goes on from a `state()`: on the same back end, with the same bits as the run that it came
  /// from.
  static Simulation resume(State<T> state, const SimulationOptions& options = {}) {
    validate(state);
    Simulation simulation(Scene(), options);
    simulation.ledger_ = std::move(state.ledger);
    simulation.history_ = state.history;
    simulation.backend_->restore(std::move(state.segments), std::move(state.tracers));
    return simulation;
  }

  /// Advances by the scene's `dt`.
  StepReport step() {
    if (failure_) throw RunError(*failure_);
    require_room_for_emission();
    StepReport report;
    Stopwatch watch;
    try {
      emit();
      report = {.segments = segment_count(), .tracers = tracer_count()};
      report.emission_time = watch.lap();
      backend_->advect_tracers(scene());
      report.tracer_time = watch.lap();
      report.substeps = advect_segments();
      report.segment_time = watch.lap();
      backend_->diffuse(scene());
      report.diffusion_time = watch.lap();
      backend_->expire(time() + 1.5 * scene().dt);  // Lifetimes round to the nearest step.
      report.deletion_time = watch.lap();
    } catch (const std::exception& error) {
      failure_ = in_this_step(error.what());
      throw RunError(*failure_);
    }
    ++ledger_.step_count;
    return report;
  }

  /// Takes `count` steps, and reports the last.
  StepReport step(std::int64_t count) {
    if (count < 0) refuse("count", static_cast<double>(count), not_negative);
    StepReport report;
    for (std::int64_t i = 0; i < count; ++i) report = step();
    return report;
  }

  /// Takes the whole steps that fit into a host's frame time, and returns how many. The remainder
  /// is carried to the next call.
  std::int64_t advance(double seconds) {
    const std::int64_t count = claim_steps(seconds);
    step(count);
    return count;
  }

  /// The bookkeeping of `advance`, for a host that takes the steps itself.
  std::int64_t claim_steps(double seconds) {
    return whole_steps(seconds, scene().dt, ledger_.carried_steps);
  }

  /// `lifetime` is in seconds; by default they live for ever.
  void add_segments(const Segments& segments, std::optional<double> lifetime = {}) {
    validate(segments);
    if (lifetime) require("lifetime", *lifetime, positive);
    require_room<InputError>(static_cast<double>(segments.size()), 0);
    const std::size_t count = segments.size();  // They may be our own, about to grow.
    backend_->add_segments(segments, birth(ledger_.next_segment_id, lifetime));
    ledger_.next_segment_id += count;
  }

  void add_tracers(Points points, std::string_view kind = "smoke",
                   std::optional<double> lifetime = {}) {
    require_each("points", points, any_value);
    const std::uint8_t index = scene().kind_index(kind);
    if (lifetime) require("lifetime", *lifetime, positive);
    require_room<InputError>(0, static_cast<double>(points.size()));
    backend_->add_tracers(points, index, birth(ledger_.next_tracer_id, lifetime));
    ledger_.next_tracer_id += points.size();
  }

  /// Releases the emitter's `initial` rings now. Without any, the next step releases one.
  EmitterId add_emitter(const RingEmitter& emitter) {
    validate(emitter);
    require_room<InputError>(1.0 * emitter.initial * emitter.segments, 0);
    return start(emitter);
  }

  /// Releases the emitter's `initial` tracers now.
  EmitterId add_emitter(const TracerEmitter& emitter) {
    validate(emitter);
    static_cast<void>(scene().kind_index(emitter.kind));
    require_room<InputError>(0, emitter.initial);
    return start(emitter);
  }

  /// The emitters in order of addition, which starts with the scene's rings and then its tracers.
  [[nodiscard]] std::vector<EmitterId> emitters() const {
    std::vector<EmitterId> ids;
    ids.reserve(ledger_.ring_emissions.size() + ledger_.tracer_emissions.size());
    for (const auto& entry : ledger_.ring_emissions) ids.push_back(entry.first);
    for (const auto& entry : ledger_.tracer_emissions) ids.push_back(entry.first);
    std::ranges::sort(ids);
    return ids;
  }

  void move_emitter(EmitterId id, const Vector3d& position,
                    const std::optional<Vector3d>& direction = {}) {
    require("position", position, any_value);
    if (direction) require_direction("direction", *direction);
    with_emission(id, [&](auto& emission) {
      emission.settings.position = position;
      if (direction) emission.settings.direction = *direction;
    });
  }

  /// Emits at `share` of the emitter's own rate: 0 stops it, 1 restores it.
  void throttle_emitter(EmitterId id, double share) {
    require("share", share, not_negative);
    with_emission(id, [&](auto& emission) { emission.throttle = share; });
  }

  /// What it has emitted lives on.
  void remove_emitter(EmitterId id) {
    if (ledger_.ring_emissions.erase(id) + ledger_.tracer_emissions.erase(id) == 0)
      refuse_emitter(id);
    backend_->forget(id);
  }

  void set_wind(const Vector3d& wind) {
    require("wind", wind, any_value);
    ledger_.scene.wind = wind;
  }

  /// The velocity of the air in m/s, wind included, in the scene's model and to its tolerance.
  [[nodiscard]] std::vector<Vector3<T>> velocity(Points points) const {
    return field().velocity(points);
  }

  [[nodiscard]] std::vector<Matrix3<T>> velocity_gradient(Points points) const {
    return field().gradient(points);
  }

  [[nodiscard]] std::vector<Vector3<T>> vorticity(Points points) const {
    return field().vorticity(points);
  }

  [[nodiscard]] std::vector<T> q_criterion(Points points) const {
    return field().q_criterion(points);
  }

  /// The options with which the calls above sample the flow.
  [[nodiscard]] FieldOptions flow() const {
    return {scene().model, scene().R, scene().tolerance, threads(), scene().wind, choice_};
  }

  /// These two references hold until the simulation is next changed. A GPU's elements are copied.
  [[nodiscard]] const LiveSegments& segments() const { return backend_->segments(); }
  [[nodiscard]] const Tracers<T>& tracers() const { return backend_->tracers(); }

  /// The same elements with no copy, on the GPU if that is where they are. It holds as long.
  [[nodiscard]] DeviceView<T> device_view() const { return backend_->view(); }

  [[nodiscard]] std::size_t segment_count() const { return backend_->segment_count(); }
  [[nodiscard]] std::size_t tracer_count() const { return backend_->tracer_count(); }

  [[nodiscard]] Snapshot<T> snapshot() const {
    return {time(), segments(), tracers(), moment(), scene().kinds, flow()};
  }

  /// A copy of all that `resume` needs. A simulation that has blown up has none, and throws.
  [[nodiscard]] State<T> state() const {
    if (failure_) throw RunError("there is no state to go on from after " + *failure_);
    return {ledger_, segments(), tracers(), history_};
  }

  /// The settings in force. Its emitters are those that the run began with.
  [[nodiscard]] const Scene& scene() const { return ledger_.scene; }
  [[nodiscard]] std::int64_t step_count() const { return ledger_.step_count; }
  [[nodiscard]] Moment moment() const { return {ledger_.run, ledger_.step_count}; }
  [[nodiscard]] double time() const { return static_cast<double>(ledger_.step_count) * scene().dt; }
  [[nodiscard]] int threads() const { return threads_.count(); }

  /// "cpu" or "cuda".
  [[nodiscard]] std::string backend() const { return backend_->name(); }
  /// The GPU's name, or else the CPU's instruction set and why `automatic` took no GPU.
  [[nodiscard]] std::string backend_detail() const { return backend_->detail(); }

 private:
  void emit() {
    for (auto& [id, emission] : ledger_.ring_emissions)
      release(id, emission, emission.advance(scene().dt));
    for (auto& [id, emission] : ledger_.tracer_emissions)
      release(id, emission, emission.advance(scene().dt));
  }

  /// Returns the number of sub-steps.
  int advect_segments() {
    Pace pace{.history = history_, .remaining = scene().dt};
    while (pace.remaining > 0 && segment_count() > 0)
      pace = backend_->advect_segments(scene(), pace);
    history_ = pace.history;
    return pace.substeps;
  }

  void release(EmitterId /*id*/, Emission<RingEmitter>& emission, std::size_t count) {
    if (count == 0) return;
    const RingBatch batch = next_batch(emission, count);
    backend_->emit_rings(batch, birth(ledger_.next_segment_id, emission.settings.lifetime));
    emission.released += count;
    ledger_.next_segment_id += batch.segment_count();
  }

  void release(EmitterId id, TracerEmission& emission, std::size_t count) {
    if (count == 0) return;
    backend_->emit_tracers(id, next_batch(emission, count), emission.kind,
                           birth(ledger_.next_tracer_id, emission.settings.lifetime));
    emission.released += count;
    ledger_.next_tracer_id += count;
  }

  [[nodiscard]] Birth birth(std::uint64_t first_id, std::optional<double> lifetime) const {
    return {first_id, time(), time() + lifetime.value_or(std::numeric_limits<double>::infinity())};
  }

  void require_room_for_emission() const {
    double segments = 0;
    double tracers = 0;
    for (const auto& [id, emission] : ledger_.ring_emissions) {
      segments += emission.due(scene().dt) * emission.settings.segments;
    }
    for (const auto& [id, emission] : ledger_.tracer_emissions) tracers += emission.due(scene().dt);
    require_room<RunError>(segments, tracers);
  }

  template <class Failure>
  void require_room(double segments, double tracers) const {
    const auto hold = [&](const std::string& elements, double count, std::int64_t limit) {
      if (count <= static_cast<double>(limit)) return;
      throw Failure(in_this_step(to_text(count) + " " + elements + " would be alive, but max_" +
                                 elements + " is " + std::to_string(limit)));
    };
    hold("segments", segments + static_cast<double>(segment_count()), scene().max_segments);
    hold("tracers", tracers + static_cast<double>(tracer_count()), scene().max_tracers);
  }

  [[nodiscard]] std::string in_this_step(const std::string& problem) const {
    return "step " + std::to_string(ledger_.step_count + 1) + ": " + problem;
  }

  template <class Emitter>
  EmitterId start(const Emitter& emitter) {
    const EmitterId id{ledger_.next_emitter_id};
    try {
      release(id, ledger_.enrol(id, emitter), static_cast<std::size_t>(emitter.initial));
    } catch (const RunError&) {
      remove_emitter(id);
      throw;
    }
    ++ledger_.next_emitter_id;
    return id;
  }

  template <class Change>
  void with_emission(EmitterId id, const Change& change) {
    if (ledger_.ring_emissions.contains(id)) return change(ledger_.ring_emissions.at(id));
    if (ledger_.tracer_emissions.contains(id)) return change(ledger_.tracer_emissions.at(id));
    refuse_emitter(id);
  }

  [[noreturn]] static void refuse_emitter(EmitterId id) {
    throw InputError("emitter " + std::to_string(static_cast<std::uint64_t>(id)) +
                     " was removed or never added");
  }

  [[nodiscard]] Field<T> field() const { return Field<T>(segments(), flow()); }

  Ledger ledger_;
  Threads threads_;
  BackendChoice choice_;
  std::unique_ptr<Backend<T>> backend_;
  StepHistory history_;
  std::optional<std::string> failure_;
};

extern template class Simulation<float>;
extern template class Simulation<double>;

}  // namespace vortica
