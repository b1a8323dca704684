#include <fmt/ranges.h>

#include "options.hpp"
#include "reports.hpp"
#include "vortica/core/stopwatch.hpp"

namespace vortica::drill {
namespace {

std::string roles_needed(const Script& script, const Text& text) {
  std::vector<std::string_view> names;
  for (const Role role : script.required_roles()) names.push_back(name_of(role));
  return names.empty() ? text("debrief.needs_nobody")
                       : text("debrief.needs", {{"roles", listed(names)}});
}

void print_debrief(const Report& report, const Narrator& narrator) {
  for (const Entry& entry : report.timeline) {
    fmt::print("{:>7}  {:<14}{}{}\n", clock_text(entry.time),
               entry.role ? narrator.word("roles", *entry.role) : "",
               entry.sort == Entry::Sort::error ? "! " : "", entry.words);
  }
  fmt::print("\n");
  for (const Score& score : report.scores)
    fmt::print("{:>3} / {:<3} {}\n", score.earned, score.possible,
               narrator.word("headings", score.heading));
  fmt::print("{}\n", verdict_of(report, narrator));
  for (const std::string& cause : report.causes) fmt::print("- {}\n", cause);
}

}  // namespace

cli::Exit play_headless(const Options& options) {
  const Library library(options.program, options.ship);
  const std::filesystem::path file = library.find_drill(options.drill);
  const Text text = library.text(options.language.value_or("en"));
  const World world(library.ship(), text);
  const Script script = library.script(file, world);
  std::vector<Role> idle;
  if (options.role) idle.push_back(*options.role);
  Run run(world, text, script, options.mode.value_or(Mode::assessment), idle);
  fmt::print("{}\n{}\n\n", script.title, roles_needed(script, text));

  std::ignore = world.navigation();
  Stopwatch watch;
  while (!run.is_over()) run.tick();
  const double seconds = watch.lap();
  const Report report = report_on(run, date_now());
  print_debrief(report, run.narrator());
  fmt::print("{}\n", text("debrief.played", {{"time", clock_text(report.duration)},
                                             {"seconds", fmt::format("{:.2f}", seconds)},
                                             {"ratio", whole_text(report.duration / seconds)}}));
  fmt::print("{}\n",
             text("debrief.saved",
                  {{"file", save_report(report, run.narrator(), options.report).string()}}));
  return report.passed() ? cli::Exit::done : cli::Exit::failed;
}

cli::Exit list_drills(const Options& options) {
  const Library library(options.program, options.ship);
  const Text text = library.text(options.language.value_or("en"));
  const World world(library.ship(), text);
  cli::Exit status = cli::Exit::done;
  for (const std::filesystem::path& file : library.drills()) {
    try {
      const Script script = library.script(file, world);
      fmt::print("{}: {}\n  {}\n  {}\n", script.name, script.title, script.summary,
                 roles_needed(script, text));
    } catch (const InputError& error) {
      fmt::print(stderr, "vortica-drill: {}\n", error.what());
      status = cli::Exit::bad_input;
    }
  }
  if (library.drills().empty()) fmt::print("{}\n", text("choose.none"));
  return status;
}

}  // namespace vortica::drill
