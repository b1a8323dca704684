#pragma once

#include <variant>

#include "hand.hpp"
#include "vortica/io/scene_file.hpp"
#include "vortica/render/studio.hpp"

namespace vortica::viewer {

struct VortexFrame {
  Scene scene;
  Snapshot<float> snapshot;
  StepReport report;
  std::string backend;
};

struct GridFrame {
  GridScene scene;
  GridSnapshot<float> snapshot;
  GridReport report;
};

/// A moment of a run, to draw.
struct Frame {
  double time = 0;
  std::int64_t step = 0;
  std::variant<VortexFrame, GridFrame> contents = {};

  [[nodiscard]] bool is_grid() const { return contents.index() == 1; }
  [[nodiscard]] bool is_flat() const {
    return is_grid() && std::get<GridFrame>(contents).snapshot.is_flat();
  }
  [[nodiscard]] render::Colouring colouring(render::ColourBy quantity) const;
  void prepare(render::Studio& studio, const render::StudioOptions& options,
               const render::Colouring& colouring) const;
};

/// A simulation by either solver.
class Run {
 public:
  /// It throws as the simulation does.
  Run(const AnyScene& scene, const SimulationOptions& options);

  void step();
  /// See `retuned`.
  void retune(const AnyScene& scene);
  /// Only a 2D grid feels it.
  void touch(const Touch& touch);

  /// False once it has blown up.
  [[nodiscard]] bool can_step() const;
  [[nodiscard]] Frame frame() const;
  [[nodiscard]] std::int64_t step_count() const;
  [[nodiscard]] double dt() const;

 private:
  SimulationOptions options_;
  std::variant<Simulation<float>, GridSimulation<float>> simulation_;
  StepReport vortex_report_;
  GridReport grid_report_;
  Hand hand_;
};

}  // namespace vortica::viewer
