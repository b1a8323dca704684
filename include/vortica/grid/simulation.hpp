#pragma once

#include <memory>
#include <span>

#include "vortica/core/threads.hpp"
#include "vortica/grid/report.hpp"
#include "vortica/grid/state.hpp"

namespace vortica {
namespace grid {
template <Real T>
class Solver;
}

struct GridOptions {
  int threads = 0;  ///< At most this many; 0 takes all. Results do not depend on it.
};

/// The values at the cells' centres. The first three can be set.
enum class GridField : std::uint8_t {
  density,      ///< 1/m
  temperature,  ///< K above the air
  fuel,
  pressure,    ///< m²/s²: over the air's density, and less its weight
  divergence,  ///< 1/s, with what fire and sources prescribe
  solid,       ///< 1 or 0. In a solid, the other fields are 0.
};

constexpr auto names_of(GridField /*any*/) {
  return std::array<std::string_view, 6>{"density",  "temperature", "fuel",
                                         "pressure", "divergence",  "solid"};
}

/// Smoke, fire and explosions on a staggered grid, in 2D or 3D. One thread at a time may change it.
/// grid/solver.hpp holds the step.
///
/// Arrays have no gaps, and x runs fastest in them. A call that throws `InputError` has changed
/// nothing. After a `RunError` the fields can be read but not stepped.
template <Real T = float>
class GridSimulation {
 public:
  /// A grid that is too large for the memory is refused, with the size that it would need.
  explicit GridSimulation(const GridScene& scene = {}, const GridOptions& options = {});
  GridSimulation(GridSimulation&& other) noexcept;
  GridSimulation& operator=(GridSimulation&& other) noexcept;
  ~GridSimulation();

  /// Goes on from a `state()`, with the same bits as the run that it came from.
  static GridSimulation resume(const GridState<T>& state, const GridOptions& options = {});

  /// Takes `count` steps of the scene's `dt`, and reports the last.
  GridReport step(std::int64_t count = 1);

  /// Takes the whole steps that fit into a host's frame time, and returns how many. The remainder
  /// is carried to the next call.
  std::int64_t advance(double seconds);
  /// The bookkeeping of `advance`, for a host that takes the steps itself.
  std::int64_t claim_steps(double seconds);

  /// Frees a velocity that was set by hand of divergence, and of flow into walls. No time passes.
  ProjectionReport project();

  /// The `start` of these two counts from now.
  void add_source(GridSource source);
  void explode(const Explosion& explosion);

  /// Takes the middle of one of the scene's solids to `position` during the next step, at the speed
  /// which that needs. Its own motion goes on from there.
  void move_solid(std::size_t solid, const Coordinates& position);
  [[nodiscard]] Coordinates solid_position(std::size_t solid) const;
  /// The first solid that fills the cell at this place, if any does.
  [[nodiscard]] std::optional<std::size_t> solid_at(const Coordinates& position) const;

  [[nodiscard]] std::vector<T> field(GridField which) const;
  void set_field(GridField which, std::span<const T> values);

  /// m/s along one of the grid's axes, on the faces across it: one more than there are cells.
  [[nodiscard]] std::vector<T> face_velocity(int axis) const;
  void set_face_velocity(int axis, std::span<const T> values);

  /// m/s at the centres. In 2D its y is 0.
  [[nodiscard]] std::vector<Vector3<T>> velocity() const;

  [[nodiscard]] GridSnapshot<T> snapshot() const;
  /// A copy of all that `resume` needs. A simulation that has blown up has none, and throws.
  [[nodiscard]] GridState<T> state() const;

  /// False once it has blown up.
  [[nodiscard]] bool can_step() const;

  [[nodiscard]] const GridScene& scene() const;
  [[nodiscard]] Moment moment() const;
  [[nodiscard]] std::int64_t step_count() const { return moment().step; }
  [[nodiscard]] double time() const { return static_cast<double>(step_count()) * scene().dt; }
  [[nodiscard]] int threads() const;

 private:
  GridSimulation(const GridOptions& options, const GridState<T>& state);

  std::unique_ptr<grid::Solver<T>> solver_;
};

}  // namespace vortica
