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

#include "vortica/vortex/simulation.hpp"

namespace vortica {

inline constexpr std::uint32_t checkpoint_format_version = 1;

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
  std::variant<State<float>, State<double>> state;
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

/// For a file of either precision, see `read_checkpoint` and `Simulation::resume`.
template <Real T = float>
Simulation<T> load_simulation(const std::filesystem::path& path,
                              const SimulationOptions& options = {}) {
  Checkpoint checkpoint = read_checkpoint(path);
  State<T>* state = std::get_if<State<T>>(&checkpoint.state);
  if (state != nullptr) return Simulation<T>::resume(std::move(*state), options);
  const std::string precision = std::same_as<T, float> ? "double" : "float";
  throw InputError(path.string() + ": it needs load_simulation<" + precision + ">");
}

}  // namespace vortica
