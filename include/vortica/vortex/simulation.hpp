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
#include "vortica/vortex/chains.hpp"
#include "vortica/vortex/field.hpp"
#include "vortica/vortex/focus.hpp"
#include "vortica/vortex/hearth.hpp"
#include "vortica/vortex/shelter.hpp"
#include "vortica/vortex/state.hpp"
#include "vortica/vortex/step_report.hpp"

namespace vortica {

struct SimulationOptions {
  int threads = 0;  ///< At most this many; 0 takes all. Results do not depend on it.
  BackendChoice backend = BackendChoice::automatic;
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
    for (const Fire& fire : ledger_.scene.fires) add_emitter(fire);
    if (ledger_.scene.solids.empty()) return;
    ledger_.focus = present_focus(ledger_, segments());
    build_walls();
  }

  /// Goes on from a `state()`: on the same back end, with the same bits as the run that it came
  /// from.
  static Simulation resume(State<T> state, const SimulationOptions& options = {}) {
    validate(state);
    Simulation simulation(Scene(), options);
    simulation.ledger_ = std::move(state.ledger);
    simulation.history_ = state.history;
    simulation.build_walls();
    simulation.backend_->restore(std::move(state.segments), std::move(state.tracers));
    return simulation;
  }

  /// Advances by the scene's `dt`.
  StepReport step() {
    if (failure_) throw RunError(*failure_);
    const int slices = plan_step();
    StepReport report;
    try {
      Conditions conditions{scene(), scene().dt / slices};
      for (int i = 0; i < slices; ++i) take_slice(conditions, i, report);
      Stopwatch watch;
      report.remeshing = keep_budget();
      report.deletion_time += watch.lap();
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

  /// `lifetime` is in seconds; by default they live for ever. `buoyancy` has one value for each
  /// segment, in m⁴/s², or is empty.
  void add_segments(const Segments& segments, std::optional<double> lifetime = {},
                    std::span<const double> buoyancy = {}) {
    validate(segments);
    if (lifetime) require("lifetime", *lifetime, positive);
    if (!buoyancy.empty()) require_buoyancy(buoyancy, segments.size());
    require_room<InputError>(static_cast<double>(segments.size()), 0);
    const ChainedSegments chained = chain(segments, ledger_.next_segment_id, buoyancy);
    backend_->add_segments(chained, birth(ledger_.next_segment_id, lifetime, time()));
    ledger_.next_segment_id += chained.size();
    follow_flow();
  }

  void add_tracers(Points points, std::string_view kind = "smoke",
                   std::optional<double> lifetime = {}) {
    require_each("points", points, any_value);
    const std::uint8_t index = scene().kind_index(kind);
    if (lifetime) require("lifetime", *lifetime, positive);
    require_room<InputError>(0, static_cast<double>(points.size()));
    backend_->add_tracers(points, index, 0, birth(ledger_.next_tracer_id, lifetime, time()));
    ledger_.next_tracer_id += points.size();
  }

  /// Releases the emitter's `initial` rings now. Without any, the next step releases one.
  EmitterId add_emitter(const RingEmitter& emitter) {
    validate(emitter, scene());
    require_room<InputError>(1.0 * emitter.initial * emitter.segments, 0);
    return start(emitter);
  }

  /// Releases the emitter's `initial` tracers now.
  EmitterId add_emitter(const TracerEmitter& emitter) {
    validate(emitter, scene());
    require_room<InputError>(0, emitter.initial);
    return start(emitter);
  }

  /// It is lit now.
  EmitterId add_emitter(const Fire& fire) {
    validate(fire, scene());
    const EmitterId id{ledger_.next_emitter_id++};
    ledger_.enrol(id, fire);
    return id;
  }

  /// The emitters in order of addition, which starts with the scene's rings, tracers and fires.
  [[nodiscard]] std::vector<EmitterId> emitters() const { return ledger_.emitters(); }

  void move_emitter(EmitterId id, const Vector3d& position,
                    const std::optional<Vector3d>& direction = {}) {
    require("position", position, any_value);
    if (direction) require_direction("direction", *direction);
    ledger_.with_emission(id, [&](auto& emission) {
      if constexpr (requires { emission.settings.direction; }) {
        if (direction) emission.settings.direction = *direction;
      } else if (direction) {
        throw SettingError("direction", "is given, but a fire always burns upward");
      }
      emission.settings.position = position;
    });
  }

  /// Emits at `share` of the emitter's own rate, or a fire's own power: 0 stops it, 1 restores it.
  void throttle_emitter(EmitterId id, double share) {
    require("share", share, not_negative);
    ledger_.with_emission(id, [&](auto& emission) { emission.throttle = share; });
  }

  /// Gives a fire this power in kW from now on, in place of any growth. 0 puts it out.
  void set_power(EmitterId fire, double power) {
    Fire& settings = Ledger::fire_of(ledger_, fire).settings;
    require_pool_power("power", power, settings.diameter);
    settings.power = power;
    settings.growth.reset();
  }

  /// A fire's heat release now, in kW.
  [[nodiscard]] double power(EmitterId fire) const {
    return Ledger::fire_of(ledger_, fire).power();
  }

  /// What it has emitted lives on.
  void remove_emitter(EmitterId id) {
    ledger_.remove(id);
    backend_->forget(id);
  }

  void set_wind(const Vector3d& wind) {
    require("wind", wind, any_value);
    require_along_planes(wind, scene().solids);
    ledger_.scene.wind = wind;
    follow_flow();
  }

  /// Switches all the solids of this name, such as a door. What is inside one that comes on is
  /// deleted in the next step.
  void switch_solid(std::string_view name, bool on) {
    switch_solids(ledger_.scene.solids, name, on);
    walls_.switch_as(scene().solids);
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
    return {scene().model, scene().R, scene().tolerance, threads(), scene().wind, choice_, walls_};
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

  /// False after a `RunError` from which there is no going on.
  [[nodiscard]] bool can_step() const { return !failure_; }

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
  /// Returns into how many slices the step is cut. If it throws, the run can still go on.
  int plan_step() {
    const double slices = ledger_.slices();
    if (slices > most_substeps) {
      throw RunError(in_this_step("a fire needs " + to_text(slices) + " sub-steps where " +
                                  std::to_string(most_substeps) +
                                  " are allowed; try a smaller dt"));
    }
    double segments = 0;
    double tracers = 0;
    feel_wind(ledger_, walls_, threads_);
    for (auto& [id, fire] : ledger_.fire_emissions) fire.prepare(scene().dt);
    ledger_.for_each_outlet([&](EmitterId, const auto& emission) {
      if constexpr (requires { emission.settings.segments; }) {
        segments += emission.due(scene().dt) * emission.settings.segments;
      } else {
        tracers += emission.due(scene().dt);
      }
    });
    require_room<RunError>(segments, tracers);
    return static_cast<int>(slices);
  }

  void take_slice(Conditions& conditions, int number, StepReport& report) {
    const double start = time() + number * conditions.dt;
    Stopwatch watch;
    emit(start, conditions.dt);
    report.segments = segment_count();
    report.tracers = tracer_count();
    report.emission_time += watch.lap();
    meet_solids(conditions, number == 0 && step_count() % steps_between_looks == 0);
    report.solid_time += watch.lap();
    backend_->advect_tracers(conditions);
    report.tracer_time += watch.lap();
    report.substeps += advect_segments(conditions);
    report.segment_time += watch.lap();
    backend_->diffuse(conditions);
    report.diffusion_time += watch.lap();
    backend_->expire(start + 1.5 * conditions.dt);  // Lifetimes round to the nearest slice.
    report.deletion_time += watch.lap();
  }

  void emit(double now, double dt) {
    for (auto& [id, fire] : ledger_.fire_emissions) {
      fire.prepare(dt);
      fire.age += dt;
    }
    ledger_.for_each_outlet(
        [&](EmitterId id, auto& emission) { release(id, emission, emission.advance(dt), now); });
  }

  void meet_solids(Conditions& conditions, bool look_around) {
    if (look_around) follow_flow();
    conditions.walls = walls_;
    if (walls_.has_panels()) conditions.bound = walls_.bound(segments(), scene().wind, threads_);
  }

  void build_walls() { walls_ = Walls(scene().solids, scene().panels, ledger_.focus, threads_); }

  void follow_flow() {
    if (walls_.has_panels()) vortica::follow_flow(walls_, ledger_, segments(), threads_);
  }

  /// Returns the number of sub-steps.
  int advect_segments(const Conditions& conditions) {
    Pace pace{.history = history_, .remaining = conditions.dt};
    while (pace.remaining > 0 && segment_count() > 0)
      pace = backend_->advect_segments(conditions, pace);
    history_ = pace.history;
    return pace.substeps;
  }

  RemeshReport keep_budget() {
    const std::optional<std::int64_t> budget = scene().segment_budget;
    if (!budget) return {};
    const Remeshing rules{static_cast<std::size_t>(*budget), scene().stretch_limit,
                          walls_.collider()};
    if (!needs_remeshing(segments(), rules)) return {};
    LiveSegments changed = segments();
    const RemeshReport report = remesh(changed, rules, ledger_.next_segment_id, threads_);
    backend_->replace_segments(std::move(changed));
    return report;
  }

  /// None unless the emitter is a fire among solids.
  [[nodiscard]] std::optional<Hearth> hearth_of(EmitterId id) const {
    if (walls_.empty() || !ledger_.fire_emissions.contains(id)) return {};
    return Hearth(ledger_.fire_emissions.at(id).settings, walls_.collider());
  }

  void release(EmitterId id, Emission<RingEmitter>& emission, std::size_t count, double now) {
    if (count == 0) return;
    const RingBatch batch = next_batch(emission, count);
    const Birth born = birth(ledger_.next_segment_id, emission.settings.lifetime, now);
    if (const std::optional<Hearth> hearth = hearth_of(id)) {
      backend_->add_segments(hearth->rings(batch, born.first_id), born);
    } else {
      backend_->emit_rings(batch, born);
    }
    emission.released += count;
    ledger_.next_segment_id += batch.segment_count();
  }

  void release(EmitterId id, TracerEmission& emission, std::size_t count, double now) {
    if (count == 0) return;
    const TracerBatch batch = next_batch(emission, count);
    const Birth born = birth(ledger_.next_tracer_id, emission.settings.lifetime, now);
    if (const std::optional<Hearth> hearth = hearth_of(id)) {
      backend_->add_tracers(hearth->points<T>(batch), emission.kind, batch.soot, born);
    } else {
      backend_->emit_tracers(id, batch, emission.kind, born);
    }
    emission.released += count;
    ledger_.next_tracer_id += count;
  }

  static Birth birth(std::uint64_t first_id, std::optional<double> lifetime, double now) {
    return {first_id, now, now + lifetime.value_or(std::numeric_limits<double>::infinity())};
  }

  void require_buoyancy(std::span<const double> buoyancy, std::size_t count) const {
    if (buoyancy.size() != count) {
      throw SettingError("buoyancy", "has " + std::to_string(buoyancy.size()) +
                                         " values; it must have one for each segment, " +
                                         std::to_string(count));
    }
    require_each("buoyancy", buoyancy, any_value);
    if (std::ranges::any_of(buoyancy, [](double each) { return each != 0; }))
      require_core_model(scene(), "buoyancy");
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
      release(id, ledger_.enrol(id, emitter), static_cast<std::size_t>(emitter.initial), time());
    } catch (const RunError&) {
      remove_emitter(id);
      throw;
    }
    ++ledger_.next_emitter_id;
    return id;
  }

  [[nodiscard]] Field<T> field() const { return Field<T>(segments(), flow()); }

  static constexpr std::int64_t steps_between_looks = 8;  ///< At whether the panels still suit.

  Ledger ledger_;
  Threads threads_;
  BackendChoice choice_;
  std::unique_ptr<Backend<T>> backend_;
  Walls walls_;
  StepHistory history_;
  std::optional<std::string> failure_;
};

extern template class Simulation<float>;
extern template class Simulation<double>;

}  // namespace vortica
