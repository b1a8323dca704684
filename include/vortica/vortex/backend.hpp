#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "vortica/vortex/emission.hpp"
#include "vortica/vortex/scene.hpp"
#include "vortica/vortex/segments.hpp"
#include "vortica/vortex/tracers.hpp"

namespace vortica {

/// What the elements of one batch start with.
struct Birth {
  std::uint64_t first_id;
  double time;    ///< s
  double expiry;  ///< s
};

/// Holds a simulation's elements and carries out the stages of its step.
///
/// Only settings and new rings cross this seam in a step, so a back end can keep the elements on a
/// device and copy them when `segments()` or `tracers()` is called. Every back end uses the
/// formulas in kernels.hpp, quantities.hpp, smoothness.hpp, integrators.hpp, stretching.hpp,
/// diffusion.hpp and shapes.hpp. Arguments are already validated. A stage throws `RunError` if the
/// flow has blown up.
template <Real T>
class Backend {
 public:
  Backend() = default;
  Backend(const Backend&) = delete;
  Backend& operator=(const Backend&) = delete;
  virtual ~Backend() = default;

  [[nodiscard]] virtual std::string name() const = 0;

  virtual void add_segments(const Segments& segments, const Birth& birth) = 0;
  virtual void add_tracers(std::span<const Vector3<T>> points, std::uint8_t kind,
                           const Birth& birth) = 0;
  virtual void emit_tracers(const TracerBatch& batch, std::uint8_t kind, const Birth& birth) = 0;

  virtual void advect_tracers(const Scene& scene) = 0;
  /// Moves and stretches the segments, and returns the number of sub-steps.
  virtual int advect_segments(const Scene& scene) = 0;
  virtual void diffuse(const Scene& scene) = 0;
  /// Deletes the elements whose expiry is at or before `time`.
  virtual void expire(double time) = 0;

  [[nodiscard]] virtual std::size_t segment_count() const = 0;
  [[nodiscard]] virtual std::size_t tracer_count() const = 0;
  [[nodiscard]] virtual const LiveSegments& segments() const = 0;
  [[nodiscard]] virtual const Tracers<T>& tracers() const = 0;
  [[nodiscard]] virtual StepHistory history() const = 0;

  /// Replaces all that the three calls above return.
  virtual void restore(LiveSegments segments, Tracers<T> tracers, StepHistory history) = 0;
};

/// Reports an element that has left the range of `any_value`.
[[noreturn]] inline void blow_up(std::string_view element, std::uint64_t id) {
  throw RunError(std::string(element) + " " + std::to_string(id) +
                 " is no longer finite and within " + to_text(largest_value) +
                 " m; try a smaller dt or alpha, or a larger core radius or R");
}

}  // namespace vortica
