#pragma once

#include "cli/exit.hpp"
#include "library.hpp"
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

  // For pictures and timings.
  std::vector<std::string> views;  ///< Each is a place, or "X,Y,Z,HEADING,PITCH".
  std::filesystem::path folder;
  Conditions conditions;
  std::optional<render::Preset> preset;
  Culling culling = Culling::occlusion;
};

/// A trainee's eye at one of the options' views.
struct Viewpoint {
  std::string name;
  Stance stance;
};

/// Those of the options, or else every place.
std::vector<Viewpoint> viewpoints_of(const Options& options, const World& world);

/// Opens the window, and runs until it is closed.
cli::Exit play(const Options& options);

/// Writes a picture from each viewpoint, with no display.
cli::Exit take_pictures(const Options& options);

/// Times the window while it turns a full circle at each viewpoint.
cli::Exit time_frames(const Options& options);

}  // namespace vortica::drill
