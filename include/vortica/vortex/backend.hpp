#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "vortica/vortex/backend_choice.hpp"
#include "vortica/vortex/emission.hpp"
#include "vortica/vortex/scene.hpp"
#include "vortica/vortex/segments.hpp"
#include "vortica/vortex/solids/walls.hpp"
#include "vortica/vortex/substep.hpp"
#include "vortica/vortex/tracers.hpp"

namespace vortica {

/// What the elements of one batch start with.
struct Birth {
  std::uint64_t first_id;
  double time;    ///< s
  double expiry;  ///< s

  /// These complete element `number` of those `added` to a table, once it has been placed.
  template <class Table>
  VORTICA_HOST_DEVICE void start_segment(Table& segments, Run added, std::size_t number) const {
    const std::size_t i = start(segments, added, number);
    segments.birth_length[i] = (segments.right[i] - segments.left[i]).norm();
    segments.last_velocity[i] = segments.older_velocity[i] = EndVelocities();
    segments.remembered[i] = 0;
  }

  template <class Table>
  VORTICA_HOST_DEVICE void start_tracer(Table& tracers, Run added, std::size_t number,
                                        std::uint8_t kind, float soot) const {
    const std::size_t i = start(tracers, added, number);
    tracers.kind[i] = kind;
    tracers.soot[i] = soot;
    tracers.remainder[i].setZero();
  }

 private:
  template <class Table>
  [[nodiscard]] VORTICA_HOST_DEVICE std::size_t start(Table& table, Run added,
                                                      std::size_t number) const {
    const std::size_t i = added.begin + number;
    table.id[i] = first_id + number;
    table.birth[i] = time;
    table.expiry[i] = expiry;
    return i;
  }
};

/// What the stages work under, for a step or for a slice of one.
struct Conditions {
  const Scene& scene;
  double dt = scene.dt;  ///< s
  Walls walls = {};
  Segments bound = {};  ///< `walls.bound` at the start.
};

/// The elements where their back end keeps them.
template <Real T>
struct DeviceView {
  /// The CUDA device that the spans point into; none for the host's memory.
  std::optional<int> gpu;
  LiveSegmentTable<ChannelView> segments;
  Tracers<T, ChannelView> tracers;
};

/// Holds a simulation's elements and carries out the stages of its step.
///
/// Only settings and a few totals cross this seam in a step, so a back end can keep the elements on
/// a device and copy them when `segments()` or `tracers()` is called. The host does call
/// `segments()` in a step if there are panels to solve or a budget to keep. Every back end uses the
/// formulas in this folder. Arguments are already validated. A call returns when its work is done.
/// It throws `RunError` if the flow has blown up, and can be repeated after `OutOfDeviceMemory`.
template <Real T>
class Backend {
 public:
  Backend() = default;
  Backend(const Backend&) = delete;
  Backend& operator=(const Backend&) = delete;
  virtual ~Backend() = default;

  [[nodiscard]] virtual std::string name() const = 0;
  /// The hardware, and why it is not a GPU if one was wanted.
  [[nodiscard]] virtual std::string detail() const = 0;

  virtual void add_segments(const ChainedSegments& segments, const Birth& birth) = 0;
  virtual void add_tracers(std::span<const Vector3<T>> points, std::uint8_t kind, float soot,
                           const Birth& birth) = 0;
  virtual void emit_rings(const RingBatch& batch, const Birth& birth) = 0;
  /// An emitter's mesh never changes, so a copy of it can be kept until `forget(emitter)`.
  virtual void emit_tracers(EmitterId emitter, const TracerBatch& batch, std::uint8_t kind,
                            const Birth& birth) = 0;
  virtual void forget(EmitterId /*emitter*/) {}

  virtual void advect_tracers(const Conditions& conditions) = 0;
  /// Moves and stretches the segments, of which there are some, by one sub-step.
  virtual Pace advect_segments(const Conditions& conditions, const Pace& before) = 0;
  virtual void diffuse(const Conditions& conditions) = 0;
  /// Deletes the elements whose expiry is at or before `time`.
  virtual void expire(double time) = 0;
  /// If it throws, nothing has changed.
  virtual void replace_segments(LiveSegments&& segments) = 0;

  [[nodiscard]] virtual std::size_t segment_count() const = 0;
  [[nodiscard]] virtual std::size_t tracer_count() const = 0;
  [[nodiscard]] virtual const LiveSegments& segments() const = 0;
  [[nodiscard]] virtual const Tracers<T>& tracers() const = 0;
  [[nodiscard]] virtual DeviceView<T> view() const = 0;

  /// Gives a back end that has no elements these. If it throws, they are still whole.
  virtual void restore(LiveSegments&& segments, Tracers<T>&& tracers) = 0;
};

/// Throws a `SettingError` if the choice is `cuda` and no GPU can be used.
template <Real T>
std::unique_ptr<Backend<T>> make_backend(BackendChoice choice, const Threads& threads);

/// Reports an element that has left the range of `any_value`.
[[noreturn]] inline void blow_up(std::string_view element, std::uint64_t id) {
  throw RunError(std::string(element) + " " + std::to_string(id) +
                 " is no longer finite and within " + to_text(largest_value) +
                 " m; try a smaller dt or alpha, or a larger core radius or R");
}

}  // namespace vortica
