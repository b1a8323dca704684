#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cli/exit.hpp"
#include "picture_files.hpp"
#include "vortica/render/studio.hpp"

namespace vortica::viewer {

struct Options {
  std::string scene = "jet";
  std::vector<std::string> changes;
  SimulationOptions compute;
  std::int64_t skip = 0;
  std::optional<std::int64_t> steps;

  std::optional<std::string> screenshot;
  std::optional<std::string> video;
  std::optional<double> frames_per_second;
  int width = 1280;
  int height = 720;

  std::optional<render::Preset> quality;  ///< None for the best that the machine keeps up with.
  render::StudioOptions studio;
  render::ColourBy colour = render::ColourBy::material;
  render::Aim aim;

  [[nodiscard]] bool makes_gif() const { return video && extension_of(*video) == ".gif"; }
};

/// Shows the scene in a window until that is closed.
cli::Exit view(const Options& options);

/// Writes the screenshot and the video, with no display.
cli::Exit shoot(const Options& options);

}  // namespace vortica::viewer
