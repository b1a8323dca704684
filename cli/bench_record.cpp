#include "bench_record.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "vortica/core/range.hpp"
#include "vortica/io/files.hpp"

namespace vortica::cli {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Timing, median, spread)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SceneRecord, name, tolerance, segments, flame_tracers,
                                   smoke_tracers, tracer_ms, segment_ms, step_ms, exact_tracer_ms,
                                   error, ratio_to_exact)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Hardware, processor, cores, simd, gpu)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(BenchRecord, vortica_version, hardware, backend, precision,
                                   threads, steps, scenes)

namespace {

constexpr const char* format_name = "vortica-bench";
constexpr int format_version = 1;

BenchRecord parse_record(const std::string& text) {
  const auto json = nlohmann::json::parse(text);
  if (!json.is_object() || json.value("format", "") != format_name) {
    throw InputError("it was not written by vortica bench --json");
  }
  if (json.at("version") != format_version) {
    throw InputError(fmt::format("its version is {}; this release reads version {}",
                                 json.at("version").dump(), format_version));
  }
  auto record = json.get<BenchRecord>();
  for (const SceneRecord& scene : record.scenes) {
    require(scene.name + " step_ms.median", scene.step_ms.median, positive);
    require(scene.name + " step_ms.spread", scene.step_ms.spread, not_negative);
  }
  return record;
}

}  // namespace

void write_record(const std::string& path, const BenchRecord& record) {
  nlohmann::json json = record;
  json["format"] = format_name;
  json["version"] = format_version;
  write_whole(path, [&](std::ostream& file) { file << json.dump(2) << '\n'; });
}

BenchRecord read_record(const std::string& path) {
  const std::string text = read_whole(path, 1);
  try {
    return parse_record(text);
  } catch (const std::exception& error) {
    throw InputError(fmt::format("{}: cannot compare with it: {}", path, error.what()));
  }
}

}  // namespace vortica::cli
