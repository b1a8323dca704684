#pragma once

#include "bench_record.hpp"
#include "commands.hpp"

namespace vortica::cli {

/// A record of the hardware and the settings, whose scenes have only their names and tolerances.
BenchRecord plan_bench(const std::vector<std::string>& scenes, const BenchOptions& options);

/// Runs the scene to its steady state, and fills in the rest of its record.
void measure(SceneRecord& record, const BenchRecord& plan);

}  // namespace vortica::cli
