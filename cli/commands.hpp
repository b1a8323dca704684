#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "exit.hpp"
#include "vortica/vortex/simulation.hpp"

namespace vortica::cli {

struct RunOptions {
  std::optional<std::string> scene;
  std::optional<std::string> resume;  ///< Empty for the checkpoint in `out`.
  std::vector<std::string> changes;
  std::optional<std::int64_t> steps;
  std::optional<std::string> out;
  std::optional<std::int64_t> every;
  bool overwrite = false;
  bool use_double = false;
  SimulationOptions compute;
};

Exit run(const RunOptions& options);

struct BenchOptions {
  std::vector<std::string> scenes;  ///< Empty for all five.
  std::optional<std::string> json;
  std::optional<std::string> against;
  double factor = 1;
  std::optional<double> tolerance;
  int steps = 300;
  SimulationOptions compute;
};

Exit bench(BenchOptions options);

}  // namespace vortica::cli
