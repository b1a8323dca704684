#include "run.hpp"

#include "cli/start.hpp"
#include "tuning.hpp"

namespace vortica::viewer {

render::Colouring Frame::colouring(render::ColourBy quantity) const {
  return std::visit(
      [&](const auto& frame) { return render::colouring_of(frame.snapshot, quantity); }, contents);
}

void Frame::prepare(render::Studio& studio, const render::StudioOptions& options,
                    const render::Colouring& colouring) const {
  std::visit(
      [&](const auto& frame) { studio.prepare(frame.scene, frame.snapshot, options, colouring); },
      contents);
}

Run::Run(const AnyScene& scene, const SimulationOptions& options)
    : options_(options),
      simulation_(std::visit(
          [&](const auto& chosen) -> decltype(simulation_) {
            return cli::start<float>(chosen, options);
          },
          scene)) {}

void Run::step() {
  if (auto* grid = std::get_if<GridSimulation<float>>(&simulation_)) {
    hand_.move(*grid);
    grid_report_ = grid->step();
  } else {
    vortex_report_ = std::get<Simulation<float>>(simulation_).step();
  }
}

void Run::retune(const AnyScene& scene) {
  if (const auto* grid = std::get_if<GridSimulation<float>>(&simulation_)) {
    simulation_ = retuned(*grid, std::get<GridScene>(scene), options_);
  } else {
    simulation_ =
        retuned(std::get<Simulation<float>>(simulation_), std::get<Scene>(scene), options_);
  }
}

void Run::touch(const Touch& touch) {
  if (auto* grid = std::get_if<GridSimulation<float>>(&simulation_)) hand_.touch(touch, *grid);
}

bool Run::can_step() const {
  return std::visit([](const auto& simulation) { return simulation.can_step(); }, simulation_);
}

Frame Run::frame() const {
  if (const auto* grid = std::get_if<GridSimulation<float>>(&simulation_))
    return {grid->time(), grid->step_count(),
            GridFrame{grid->scene(), grid->snapshot(), grid_report_}};
  const auto& vortex = std::get<Simulation<float>>(simulation_);
  return {vortex.time(), vortex.step_count(),
          VortexFrame{vortex.scene(), vortex.snapshot(), vortex_report_, vortex.backend()}};
}

std::int64_t Run::step_count() const {
  return std::visit([](const auto& simulation) { return simulation.step_count(); }, simulation_);
}

double Run::dt() const {
  return std::visit([](const auto& simulation) { return simulation.scene().dt; }, simulation_);
}

}  // namespace vortica::viewer
