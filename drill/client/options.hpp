#pragma once

#include "cli/exit.hpp"
#include "library.hpp"
#include "model/script/record.hpp"
#include "scene/ship_renderer.hpp"
#include "settings.hpp"

namespace vortica::drill {

struct Options {
  std::filesystem::path program;
  std::filesystem::path ship;
  std::optional<std::string> language;
  std::filesystem::path settings;
  int width = 1280;
  int height = 720;

  // For a drill.
  std::string drill;
  std::optional<Role> role;
  bool bots = false;
  std::optional<Mode> mode;
  std::filesystem::path report;
  double time = 0;  ///< s that bots play before pictures or timings

  // For pictures and timings.
  std::vector<std::string> views;  ///< Each is a place, a role, or "X,Y,Z,HEADING,PITCH".
  std::filesystem::path folder;
  Conditions conditions;
  std::optional<render::Preset> preset;
  Culling culling = Culling::occlusion;
};

/// A trainee's eye at one of the options' views.
struct Viewpoint {
  std::string name;
  Stance stance;
  std::optional<PersonId> viewer = {};
};

/// Those of the options, or else every place.
std::vector<Viewpoint> viewpoints_of(const Options& options, const Status& status);

/// Plays a drill with no window, as fast as it goes. One that is failed gives `Exit::failed`.
cli::Exit play_headless(const Options& options);

/// Prints each drill, with the roles that it needs.
cli::Exit list_drills(const Options& options);

/// Opens the window, and runs until it is closed.
cli::Exit play(const Options& options);

/// Writes a picture from each viewpoint, with no display.
cli::Exit take_pictures(const Options& options);

/// Times the window while it turns a full circle at each viewpoint.
cli::Exit time_frames(const Options& options);

}  // namespace vortica::drill
