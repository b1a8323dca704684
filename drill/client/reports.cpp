#include "reports.hpp"

#include <fmt/chrono.h>

#include "settings.hpp"

namespace vortica::drill {
namespace {

/// The name is claimed as it is chosen, so that two runs which end at once keep both reports.
std::filesystem::path claim_name(const std::filesystem::path& folder, const Report& report) {
  std::string stamp = report.date;
  std::erase(stamp, ':');
  for (int copy = 1;; ++copy) {
    std::filesystem::path path = folder / fmt::format("{}-{}{}.json", stamp, report.script->name,
                                                      copy == 1 ? "" : fmt::format("-{}", copy));
    if (std::FILE* file = std::fopen(path.string().c_str(), "wx")) {
      std::ignore = std::fclose(file);
      return path;
    }
    if (errno != EEXIST) fail_to_write(path);
  }
}

}  // namespace

std::string date_now() { return fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr))); }

std::filesystem::path save_report(const Report& report, const Narrator& narrator,
                                  std::filesystem::path path) {
  if (path.empty()) path = usual_reports_folder();
  const bool is_named = names_report(path);
  std::error_code reported_by_the_write;
  std::filesystem::create_directories(is_named ? path.parent_path() : path, reported_by_the_write);
  if (!is_named) path = claim_name(path, report);
  write_whole(path.replace_extension(".json"),
              [&](std::ostream& file) { file << json_of(report); });
  write_whole(path.replace_extension(".html"),
              [&](std::ostream& file) { file << page_of(report, narrator); });
  return path;
}

}  // namespace vortica::drill
