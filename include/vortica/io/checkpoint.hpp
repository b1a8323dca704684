#pragma once

// A simulation in a file, to go on from with the same bits. docs/checkpoints.md gives the format.

#include <cstdint>
#include <filesystem>
#include <optional>
#include <ostream>
#include <string>
#include <string_view>
#include <utility>
#include <variant>

#include "vortica/grid/simulation.hpp"
#include "vortica/vortex/simulation.hpp"

namespace vortica {

inline constexpr std::uint32_t checkpoint_format_version = 2;

/// How a checkpoint starts. The first byte keeps it from passing for text.
inline constexpr std::string_view checkpoint_signature = "\x89VORTICA";

/// How the run was meant to go on. `vortica run --resume` keeps to it.
struct Schedule {
  std::optional<std::int64_t> last_step = {};
  std::optional<std::int64_t> steps_between_frames = {};

  template <class Self, class Visit>
  static void for_each_setting(Self& self, Visit& visit) {
    visit("last_step", self.last_step);
    visit("steps_between_frames", self.steps_between_frames);
  }
};

struct Checkpoint {
  std::variant<State<float>, State<double>, GridState<float>, GridState<double>> state;
  Schedule schedule = {};
};

void write_checkpoint(std::ostream& stream, const Checkpoint& checkpoint);

/// The file appears whole or not at all, even across a power cut. A failure throws `RunError`.
void write_checkpoint(const std::filesystem::path& path, const Checkpoint& checkpoint);

/// Throws an `InputError` that names `source` if the bytes are cut, damaged, or of a later version.
Checkpoint parse_checkpoint(std::string_view bytes, const std::string& source = "checkpoint");

Checkpoint read_checkpoint(const std::filesystem::path& path);

template <Real T>
void save_simulation(const std::filesystem::path& path, const Simulation<T>& simulation) {
  write_checkpoint(path, {simulation.state()});
}

template <Real T>
void save_simulation(const std::filesystem::path& path, const GridSimulation<T>& simulation) {
  write_checkpoint(path, {simulation.state()});
}

namespace detail {

template <class Wanted>
Wanted read_state(const std::filesystem::path& path) {
  Checkpoint checkpoint = read_checkpoint(path);
  if (Wanted* state = std::get_if<Wanted>(&checkpoint.state)) return std::move(*state);
  constexpr std::array loaders{"load_simulation<float>", "load_simulation<double>",
                               "load_grid_simulation<float>", "load_grid_simulation<double>"};
  throw InputError(path.string() + ": it needs " + loaders.at(checkpoint.state.index()));
}

}  // namespace detail

/// For a file of any solver and precision, see `read_checkpoint` and `Simulation::resume`.
template <Real T = float>
Simulation<T> load_simulation(const std::filesystem::path& path,
                              const SimulationOptions& options = {}) {
  return Simulation<T>::resume(detail::read_state<State<T>>(path), options);
}

template <Real T = float>
GridSimulation<T> load_grid_simulation(const std::filesystem::path& path,
                                       const GridOptions& options = {}) {
  return GridSimulation<T>::resume(detail::read_state<GridState<T>>(path), options);
}

}  // namespace vortica
