#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>

#include "bench_measure.hpp"
#include "vortica/io/scene_file.hpp"

namespace vortica::cli {
namespace {

/// Table 1 of "A Ship Firefighting Training Simulator with Physics-Based Smoke": ms on a GTX 1060.
struct PaperRow {
  std::string_view scene;
  double tracer_ms;
  double segment_ms;
};

constexpr std::array<PaperRow, 5> paper_table{{{"jet", 2.5, 0.5},
                                               {"engine-fire", 2.8, 0.6},
                                               {"engine-fire-large", 6.2, 1.6},
                                               {"container-fire", 8.5, 3.3},
                                               {"container-fire-large", 17.1, 8.2}}};

const PaperRow& paper_row(std::string_view scene) {
  const auto* const row = std::ranges::find(paper_table, scene, &PaperRow::scene);
  if (row != paper_table.end()) return *row;
  std::string names;
  for (const PaperRow& known : paper_table) names += fmt::format(" {}", known.scene);
  throw InputError(fmt::format("\"{}\" is not a benchmark scene; those are:{}", scene, names));
}

std::vector<std::string> chosen_scenes(const BenchOptions& options) {
  for (const std::string& name : options.scenes) paper_row(name);
  std::vector<std::string> names;
  for (const PaperRow& row : paper_table) {
    if (options.scenes.empty() || std::ranges::count(options.scenes, row.scene) > 0) {
      names.emplace_back(row.scene);
    }
  }
  return names;
}

/// What a scene's whole step is held to, and how far that figure may itself be off.
struct Baseline {
  double step_ms;
  double noise_ms;
};

std::vector<Baseline> paper_baselines(const BenchRecord& plan) {
  std::vector<Baseline> baselines;
  for (const SceneRecord& scene : plan.scenes) {
    const double own = load_scene(scene.name).tolerance;
    if (scene.tolerance > own) {
      throw InputError(
          fmt::format("cannot compare with the paper at --tolerance {}; it must be at most {}",
                      scene.tolerance, own));
    }
    const PaperRow& row = paper_row(scene.name);
    baselines.push_back({.step_ms = row.tracer_ms + row.segment_ms, .noise_ms = 0});
  }
  return baselines;
}

std::vector<Baseline> earlier_baselines(const BenchRecord& plan, const BenchRecord& earlier,
                                        const std::string& path) {
  const auto match = [&](std::string_view setting, const auto& then, const auto& now) {
    if (then == now) return;
    throw InputError(fmt::format("{}: cannot compare with it: {} was {} there and is {} here", path,
                                 setting, then, now));
  };
  match("backend", earlier.backend, plan.backend);
  match("precision", earlier.precision, plan.precision);
  match("threads", earlier.threads, plan.threads);
  match("steps", earlier.steps, plan.steps);

  std::vector<Baseline> baselines;
  for (const SceneRecord& scene : plan.scenes) {
    const auto then = std::ranges::find(earlier.scenes, scene.name, &SceneRecord::name);
    if (then == earlier.scenes.end())
      throw InputError(fmt::format("{}: cannot compare with it: it lacks {}", path, scene.name));
    match("tolerance", then->tolerance, scene.tolerance);
    constexpr double drift = 0.1;  // From run to run, which the spread within one cannot show.
    baselines.push_back(
        {then->step_ms.median, then->step_ms.spread / 2 + drift * then->step_ms.median});
  }
  if (earlier.hardware.processor != plan.hardware.processor ||
      earlier.hardware.simd != plan.hardware.simd || earlier.hardware.gpu != plan.hardware.gpu) {
    fmt::print(stderr, "vortica: warning: {} was measured on other hardware\n", path);
  }
  return baselines;
}

constexpr std::string_view columns =
    "{:<21}{:>8}{:>7}{:>8}{:>9}{:>7}{:>9}{:>7}{:>9}{:>7}{:>9}{:>9}\n";

void print_heading(const BenchRecord& plan) {
  fmt::print("Vortica {} on {}, {} cores, {}{}\n", plan.vortica_version, plan.hardware.processor,
             plan.hardware.cores, plan.hardware.simd,
             plan.hardware.gpu.empty() ? "" : ", " + plan.hardware.gpu);
  fmt::print(
      "back end {}, {}, threads {}, tolerance {}, medians of {} steps; the paper ran on a GTX "
      "1060\n\n",
      plan.backend, plan.precision, plan.threads, plan.scenes.front().tolerance, plan.steps);
  fmt::print("{:<44}{:>16}{:>16}{:>16}{:>18}\n", "", "tracers (ms)", "segments (ms)", "step (ms)",
             "against exact");
  fmt::print(columns, "scene", "segments", "flame", "smoke", "ours", "paper", "ours", "paper",
             "ours", "paper", "error", "speed");
}

void print_row(const SceneRecord& scene) {
  const PaperRow& paper = paper_row(scene.name);
  const auto ours = [](const Timing& timing) { return fmt::format("{:.2f}", timing.median); };
  const auto theirs = [](double ms) { return fmt::format("{:.1f}", ms); };
  fmt::print(columns, scene.name, scene.segments, scene.flame_tracers, scene.smoke_tracers,
             ours(scene.tracer_ms), theirs(paper.tracer_ms), ours(scene.segment_ms),
             theirs(paper.segment_ms), ours(scene.step_ms),
             theirs(paper.tracer_ms + paper.segment_ms), fmt::format("{:.1e}", scene.error),
             fmt::format("{:.1f}x", scene.ratio_to_exact));
  std::fflush(stdout);  // NOLINT(cert-err33-c): checked on exit.
}

bool judge(const SceneRecord& scene, const Baseline& baseline, double factor) {
  constexpr double rounding = 1e-4;  // Of a step, from rounding the tracers' positions to `float`.
  const double limit = factor * baseline.step_ms;
  const double noise = factor * baseline.noise_ms + scene.step_ms.spread / 2;
  const bool quick = scene.step_ms.median <= limit + noise;
  const bool accurate = scene.error <= scene.tolerance + rounding;
  fmt::print("{:<6}{:<21}{:6.2f} ms against {:.2f} ms, with {:.2f} ms allowed for noise{}\n",
             quick && accurate ? "pass" : "MISS", scene.name, scene.step_ms.median, limit, noise,
             accurate ? "" : "; the error is over the tolerance");
  return quick && accurate;
}

void check_options(const BenchOptions& options) {
  require("--factor", options.factor, positive);
  require("--steps", options.steps, {.low = 10, .high = 1e6});
  if (options.tolerance) require("--tolerance", *options.tolerance, tolerance_range);
  if (!options.json) return;
  const std::filesystem::path path = std::filesystem::path(".") / *options.json;
  if (std::filesystem::is_directory(path) || !std::filesystem::is_directory(path.parent_path())) {
    throw InputError(*options.json + ": --json must name a file in a folder that exists");
  }
}

}  // namespace

Exit bench(BenchOptions options) {
  check_options(options);
  const bool against_file = options.against && options.against != "paper";
  const BenchRecord earlier = against_file ? read_record(*options.against) : BenchRecord();
  if (earlier.backend == "cpu" && options.compute.backend == BackendChoice::automatic) {
    options.compute.backend = BackendChoice::cpu;  // Like with like, though there may be a GPU.
  }
  BenchRecord record = plan_bench(chosen_scenes(options), options);
  std::vector<Baseline> baselines;
  if (options.against) {
    baselines = against_file ? earlier_baselines(record, earlier, *options.against)
                             : paper_baselines(record);
  }

  print_heading(record);
  for (SceneRecord& scene : record.scenes) {
    measure(scene, record);
    print_row(scene);
  }
  if (options.against)
    fmt::print("\nWhole steps against {} x {}:\n", options.factor, *options.against);
  bool passed = true;
  for (std::size_t i = 0; i < baselines.size(); ++i) {
    passed &= judge(record.scenes[i], baselines[i], options.factor);
  }

  std::error_code missing;
  if (!passed && std::filesystem::equivalent(options.json.value_or(""),
                                             options.against.value_or(""), missing)) {
    fmt::print("The earlier run is kept, so that a miss does not become the next baseline.\n");
  } else if (options.json) {
    write_record(*options.json, record);
  }
  return passed ? Exit::done : Exit::failed;
}

}  // namespace vortica::cli
