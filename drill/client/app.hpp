#pragma once

#include "hands.hpp"
#include "screens/deck_plan.hpp"
#include "screens/screens.hpp"
#include "sound/sound.hpp"
#include "window.hpp"

namespace vortica::drill {

/// The window's frames: input becomes commands, the drill ticks, and its state is drawn.
class App {
 public:
  App(const Options& options, const Library& library, const Text& text, const World& world,
      Settings& settings);

  /// `seconds` have passed since the last. With a stance, the view is from there.
  DrawReport frame(double seconds, const std::optional<Stance>& stance = {});

  [[nodiscard]] Session& session() { return session_; }
  [[nodiscard]] const Window& window() const { return window_; }

 private:
  void switch_screens(const Intents& intents);
  void ask_the_way();
  void advance(double seconds, bool wait);
  [[nodiscard]] render::View view(const std::optional<Stance>& stance) const;
  [[nodiscard]] std::vector<Mark> marks(const Intents& intents) const;
  void draw_screen(const DeskInput& input);

  Session session_;
  std::vector<unsigned char> font_;
  std::future<Artwork> artwork_;  ///< It is drawn while the window opens.
  Window window_;
  ShipRenderer renderer_;
  render::QualityGovernor governor_;
  Sound sound_;
  DeskIntents desk_;
  Guide guide_;
  DrillsScreen drills_;
  DeckPlan plan_;
  DestinationsScreen destinations_;
  SettingsScreen settings_;
  double owed_ = 0;  ///< s that have passed, and are not yet a whole tick
  Vector3d last_eye_;
  double step_lag_ = 0;  ///< m that the eye still has to rise after a step
  Culling culling_;
  Hands hands_;
};

}  // namespace vortica::drill
