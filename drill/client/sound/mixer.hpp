#pragma once

#include <AL/al.h>
#include <AL/alc.h>

#include <memory>
#include <span>

#include "voice.hpp"

namespace vortica::drill {

/// Plays voices through OpenAL. There can be only one at a time.
class Mixer {
 public:
  /// On the default device. None if there is no sound card.
  static std::unique_ptr<Mixer> open();
  /// It takes the device over. `attributes` are those of `alcCreateContext`.
  static std::unique_ptr<Mixer> open(ALCdevice* device, const ALCint* attributes);

  /// The context must be current.
  explicit Mixer(ALCcontext* context);
  Mixer(const Mixer&) = delete;
  Mixer& operator=(const Mixer&) = delete;
  ~Mixer();

  void set_volume(double volume) { volume_ = volume; }
  void listen_from(const Vector3d& ear, double heading);
  /// These go on, or start. In `seconds`, those of earlier calls that are not among them fade.
  void sustain(std::span<const Voice> voices, double seconds);
  /// It plays to its end.
  void strike(const Voice& voice);
  /// Holds all that is playing where it is.
  void set_paused(bool paused);
  void stop_all();

 private:
  struct Playing {
    Voice voice;
    ALuint source = 0;
    bool sustained = false;
  };

  void start(const Voice& voice, bool sustained);
  void adjust(const Playing& playing) const;

  ALCcontext* context_;
  std::array<ALuint, clip_count> buffers_{};
  ALuint filter_ = 0;
  std::vector<Playing> playing_;
  Pose from_ship_ = Pose::Identity();  ///< To OpenAL's listener, who looks along -z with y up.
  double volume_ = 1;
};

}  // namespace vortica::drill
