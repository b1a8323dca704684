#pragma once

// What `vortica bench` measures, and its JSON form. docs/command-line.md describes the format.

#include <string>
#include <vector>

namespace vortica::cli {

/// In milliseconds.
struct Timing {
  double median = 0;
  double spread = 0;  ///< The distance between the quartiles.
};

struct SceneRecord {
  std::string name;
  double tolerance = 0;
  std::size_t segments = 0;
  std::size_t flame_tracers = 0;
  std::size_t smoke_tracers = 0;
  Timing tracer_ms = {};
  Timing segment_ms = {};  ///< Diffusion included.
  Timing step_ms = {};
  Timing exact_tracer_ms = {};
  double error = 0;  ///< Of the tracers' step, in the kind for which it is largest.
  double ratio_to_exact = 0;
};

struct Hardware {
  std::string processor;
  unsigned cores = 0;
  std::string simd;
  std::string gpu;  ///< Empty on the CPU, and in records that lack it.
};

struct BenchRecord {
  std::string vortica_version;
  Hardware hardware;
  std::string backend;
  std::string precision;
  int threads = 0;
  int steps = 0;
  std::vector<SceneRecord> scenes;
};

void write_record(const std::string& path, const BenchRecord& record);

/// Throws `InputError` for anything but a record of a version that this release knows.
BenchRecord read_record(const std::string& path);

}  // namespace vortica::cli
