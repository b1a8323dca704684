#pragma once

#include <iostream>
#include <map>

#include "options.hpp"
#include "panel.hpp"
#include "scene_source.hpp"

namespace vortica::viewer {

/// The scene that a window shows, and all that is done to it. A failure becomes a message, and
/// leaves the run as it was.
class Session {
 public:
  /// Throws if the first scene is bad.
  explicit Session(const Options& options)
      : source_(options.scene, options.changes),
        status_{.untuned = source_.load()},
        player_(status_.untuned, options.compute, options.skip, options.steps) {
    render::require_colour(options.colour, std::holds_alternative<GridScene>(status_.untuned));
    controls_.colour = options.colour;
    controls_.quality = options.quality;
    controls_.studio = options.studio;
    adopt();
  }

  /// Carries out the requests, and any change of the controls.
  void obey(const Requests& requests) {
    if (requests.dismiss) message_.reset();
    if (requests.scene) attempt([&] { open(*requests.scene); });
    if (controls_.tuning != asked_) attempt([&] { retune(); });
    if (requests.reset) restart();
    if (requests.play_or_pause) player_.play(!player_.playing());
    for (int i = 0; i < requests.steps; ++i) player_.step();
    if (requests.save) attempt([&] { save_or_ask(controls_.save_path); });
    if (requests.replace) attempt([&] { save(questioned_); });
    player_.set_speed(controls_.speed);
  }

  /// Looks at the file, the run and the clock. Returns whether there is anything new to show.
  bool watch() {
    if (since_look_.elapsed() > 0.15) {
      since_look_.lap();
      if (source_.has_changed()) attempt([&] { reload(); });
    }
    if (const std::optional<std::string> error = player_.take_error()) {
      tell({*error, Message::Kind::error});
      halted_ = true;
    }
    if (message_ && message_->kind == Message::Kind::news && since_told_.elapsed() > 4) {
      message_.reset();
      news_ = true;
    }
    if (const bool playing = player_.playing(); playing != status_.playing) {
      status_.playing = playing;
      news_ = true;
    }
    return std::exchange(news_, false);
  }

  template <class Work>
  void attempt(const Work& work) {
    try {
      work();
    } catch (const Error& error) {
      tell({error.what(), Message::Kind::error});
    }
  }

  /// Shows it in the window and in the terminal. News does not hide an error.
  void tell(Message message, bool over_error = true) {
    const bool error = message.kind == Message::Kind::error;
    (error ? std::cerr << "vortica-view: " : std::cout) << message.text << '\n' << std::flush;
    if (!over_error && message_ && message_->kind != Message::Kind::news) return;
    message_ = std::move(message);
    since_told_.lap();
    news_ = true;
  }

  [[nodiscard]] Controls& controls() { return controls_; }
  [[nodiscard]] Status& status() { return status_; }
  [[nodiscard]] Player& player() { return player_; }
  [[nodiscard]] const SceneSource& source() const { return source_; }
  [[nodiscard]] const std::optional<Message>& message() const { return message_; }

 private:
  void open(const std::string& name) {
    SceneSource source = name == source_.name() ? source_ : SceneSource(name);
    status_.untuned = source.load();
    source_ = std::move(source);
    adopt();
    restart();
  }

  void adopt() {
    status_.name = source_.name();
    if (source_.is_file()) status_.file = source_.name();
    controls_.save_path = source_.fresh_path("tuned", ".toml").string();
    untune();
  }

  void untune() {
    scene_ = status_.untuned;
    controls_.tuning = asked_ = tuning_of(scene_);
  }

  void reload() {
    status_.untuned = source_.load();
    untune();
    restart();
    tell({"Reloaded " + source_.name()});
  }

  void restart() {
    message_.reset();
    player_.restart(scene_);
    if (std::exchange(halted_, false)) player_.play(true);
  }

  void retune() {
    const Tuning before = std::exchange(asked_, controls_.tuning);
    try {
      scene_ = std::visit([&](const auto& scene) { return AnyScene(tuned(scene, asked_)); },
                          status_.untuned);
    } catch (const InputError&) {
      controls_.tuning = asked_ = before;
      tuning_refused_ = true;
      throw;
    }
    if (std::exchange(tuning_refused_, false)) message_.reset();
    player_.retune(scene_);
  }

  /// It asks before it replaces anything but what it wrote itself.
  void save_or_ask(const std::string& path) {
    if (path.empty()) throw InputError("type the name of a file to save the scene in");
    const bool ours = own_files_.contains(path) && own_files_.at(path) == stamp_of(path);
    if (std::error_code ignored; !ours && std::filesystem::exists(path, ignored)) {
      questioned_ = path;
      return tell({path + " exists already, and its comments would be lost.",
                   Message::Kind::replace_question});
    }
    save(path);
  }

  void save(const std::string& path) {
    source_.save(path, scene_);
    own_files_[path] = stamp_of(path);
    tell({"Saved " + std::filesystem::absolute(path).string()});
  }

  SceneSource source_;
  Status status_;
  Player player_;
  Controls controls_;
  Tuning asked_;  ///< What `scene_` was tuned with.
  AnyScene scene_;
  bool halted_ = false;  ///< By an error.
  bool tuning_refused_ = false;
  std::map<std::string, Stamp> own_files_;
  std::string questioned_;
  std::optional<Message> message_;
  bool news_ = false;
  Stopwatch since_look_;
  Stopwatch since_told_;
};

}  // namespace vortica::viewer
