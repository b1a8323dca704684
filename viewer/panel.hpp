#pragma once

#include <optional>
#include <string>

#include "player.hpp"
#include "tuning.hpp"
#include "vortica/render/studio.hpp"

namespace vortica::viewer {

/// What the panel and the keys set.
struct Controls {
  Tuning tuning;
  double speed = 1;
  render::ColourBy colour = render::ColourBy::material;
  std::optional<render::Preset> quality;
  render::StudioOptions studio;
  std::string save_path;
  bool panel = true;
};

/// What they ask for, in one frame.
struct Requests {
  bool play_or_pause = false;
  int steps = 0;
  bool reset = false;
  bool frame = false;
  bool save = false;
  bool replace = false;  ///< The answer to a `replace_question`.
  bool screenshot = false;
  bool dismiss = false;
  bool quit = false;
  std::optional<std::string> scene;
};

struct Message {
  std::string text;
  enum class Kind : std::uint8_t { news, error, replace_question } kind = Kind::news;
};

/// What the panel shows.
struct Status {
  std::string name = {};
  std::optional<std::string> file = {};  ///< The last scene file, to come back to.
  AnyScene untuned;
  bool playing = false;
  render::Preset preset = render::Preset::high;
  double frame_time = 0;  ///< s, smoothed
  double pace = 0;        ///< Simulated seconds a second, smoothed.
};

/// On the left. Returns its share of the window's width.
double draw_panel(const Status& status, const Frame& frame, const render::FrameReport& drawing,
                  Controls& controls, Requests& requests);

/// At the top, to the right of that share of the width.
void draw_message(const Message& message, double margin, Requests& requests);

}  // namespace vortica::viewer
