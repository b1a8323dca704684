#pragma once

// What `vortica` and `vortica-view` do alike.

#include <CLI/CLI.hpp>

#include "exit.hpp"
#include "vortica/vortex/simulation.hpp"

namespace vortica::cli {

/// Drops leading zeros, with which CLI11 would read a whole number as octal.
inline std::string decimal(std::string number) {
  while (number.size() > 1 && number[0] == '0') number.erase(0, 1);
  return number;
}

inline void add_compute(CLI::App& command, SimulationOptions& compute) {
  command
      .add_option("--threads", compute.threads,
                  "Use at most this many threads (default: all cores)")
      ->transform(decimal);
  command
      .add_option_function<std::string>(
          "--backend",
          [&](const std::string& name) {
            compute.backend = named<BackendChoice>(name, "--backend");
          },
          "Where to compute (default: auto, a GPU that passes a self-check or else the CPU)")
      ->type_name("auto|cpu|cuda");
}

inline CLI::Option* add_changes(CLI::App& command, std::vector<std::string>& changes) {
  return command.add_option("--set", changes, "Change a setting, as in 'rings[0].radius=0.4'")
      ->type_name("KEY=VALUE")
      ->allow_extra_args(false);
}

}  // namespace vortica::cli
