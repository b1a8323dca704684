#pragma once

#include <memory>

#include "model/state.hpp"

namespace vortica::drill {

class Mixer;

/// All that a trainee hears. With no sound card it does nothing, and says nothing of it.
class Sound {
 public:
  /// The layout must outlive it. There can be only one at a time.
  explicit Sound(const Layout& layout);
  Sound(const Layout& layout, std::unique_ptr<Mixer> mixer);
  ~Sound();

  /// Call it once a frame. A state that is earlier than the last is taken for a new drill's.
  void update(const State& state, PersonId listener, bool paused);

  /// From 0 to 1.
  void set_volume(double volume);

  /// The squelch that comes before a message.
  void radio();

 private:
  const Layout& layout_;
  std::unique_ptr<Mixer> mixer_;
  std::optional<State> last_;
};

}  // namespace vortica::drill
