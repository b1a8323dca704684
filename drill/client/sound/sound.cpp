#include "sound.hpp"

#include "mixer.hpp"
#include "soundscape.hpp"

namespace vortica::drill {

Sound::Sound(const Layout& layout) : Sound(layout, Mixer::open()) {}

Sound::Sound(const Layout& layout, std::unique_ptr<Mixer> mixer)
    : layout_(layout), mixer_(std::move(mixer)) {}

Sound::~Sound() = default;

void Sound::update(const State& state, PersonId listener, bool paused) {
  constexpr double longest_frame = 2;  // s; what happened in a longer one is stale
  if (!mixer_) return;
  if (!last_ || state.ticks < last_->ticks || listener >= state.people.size()) {
    mixer_->stop_all();
    last_ = state;
  }
  mixer_->set_paused(paused);
  if (paused || listener >= state.people.size()) return;

  const Person& person = state.people[listener];
  const double seconds = state.time() - last_->time();
  mixer_->listen_from(person.eye(), person.stance.heading);
  mixer_->sustain(lasting_voices(state, layout_, listener), seconds);
  if (seconds < longest_frame) {
    for (const Voice& voice : sudden_voices(*last_, state, layout_, listener))
      mixer_->strike(voice);
  }
  last_ = state;
}

void Sound::set_volume(double volume) {
  require("volume", volume, {.low = 0, .high = 1});
  if (mixer_) mixer_->set_volume(volume);
}

void Sound::radio() {
  if (mixer_) mixer_->strike({.clip = Clip::squelch, .gain = 0.25});
}

}  // namespace vortica::drill
