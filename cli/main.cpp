#include <fmt/format.h>

#include "commands.hpp"
#include "program.hpp"
#include "vortica/io/scene_file.hpp"

namespace vortica::cli {
namespace {

Exit show_scenes(const std::optional<std::string>& name) {
  if (name) {
    fmt::print("{}", bundled_scene(*name).toml);
    return Exit::done;
  }
  for (const BundledScene& scene : bundled_scenes()) {
    std::visit([&](const auto& each) { fmt::print("{:<22}{}\n", scene.name, each.description); },
               parse_any_scene(scene.toml));
  }
  return Exit::done;
}

CLI::App* add_run(CLI::App& app, RunOptions& options) {
  CLI::App* command = app.add_subcommand("run", "Run a scene");
  CLI::Option* scene =
      command->add_option("scene", options.scene, "A bundled scene's name, or a TOML file");
  command
      ->add_option("--steps", options.steps, "Run until this step (default: the scene's duration)")
      ->transform(decimal);
  add_changes(*command, options.changes)->needs(scene);
  CLI::Option* out = command->add_option("--out", options.out,
                                         "Write ParaView frames and a checkpoint to this folder");
  out->type_name("DIR");
  command->add_option("--every", options.every, "Steps from one frame to the next (default: 10)")
      ->transform(decimal);
  command->add_flag("--overwrite", options.overwrite, "Replace an earlier run in that folder")
      ->needs(out);
  command
      ->add_option_function<std::string>(
          "--resume", [&](const std::string& path) { options.resume = path; },
          "Go on from a checkpoint, or from the one in a folder (default: in --out)")
      ->type_name("[PATH]")
      ->expected(0, 1);
  command->add_flag("--double", options.use_double, "Compute in double precision");
  add_compute(*command, options.compute);
  return command;
}

void add_bench(CLI::App& app, BenchOptions& options) {
  CLI::App* command =
      app.add_subcommand("bench", "Time the paper's five scenes, beside its Table 1");
  command->add_option("scenes", options.scenes, "Only these of the five");
  command->add_option("--json", options.json, "Write the results to this file")->type_name("FILE");
  CLI::Option* against = command->add_option(
      "--against", options.against,
      "Exit with 1 if a step is slower than the paper's, or than an earlier run's");
  against->type_name("paper|FILE");
  command->add_option("--factor", options.factor, "Hold each step to this many times that")
      ->capture_default_str()
      ->needs(against);
  command->add_option("--tolerance", options.tolerance,
                      "Use this tolerance instead of the scenes' 0.01");
  command->add_option("--steps", options.steps, "How many steps to time in each scene")
      ->transform(decimal)
      ->capture_default_str();
  add_compute(*command, options.compute);
}

Exit dispatch(int argc, char** argv) {
  CLI::App app("Real-time smoke and fire on vortex segments, or on a grid", "vortica");
  app.set_version_flag("--version", "vortica " VORTICA_VERSION);
  app.require_subcommand(0, 1);

  std::optional<std::string> scene_name;
  CLI::App* scenes = app.add_subcommand("scenes", "List the bundled scenes, or print one");
  scenes->add_option("name", scene_name, "The scene whose TOML to print");
  RunOptions run_options;
  const CLI::App* run_command = add_run(app, run_options);
  BenchOptions bench_options;
  add_bench(app, bench_options);

  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? Exit::done : Exit::bad_input;
  }
  if (app.get_subcommands().empty()) {
    fmt::print(stderr, "{}", app.help());
    return Exit::bad_input;
  }
  if (scenes->parsed()) return show_scenes(scene_name);
  return run_command->parsed() ? run(run_options) : bench(bench_options);
}

}  // namespace
}  // namespace vortica::cli

int main(int argc, char** argv) {
  return vortica::cli::guarded("vortica", [&] { return vortica::cli::dispatch(argc, argv); });
}
