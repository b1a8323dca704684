#include "mixer.hpp"

#define AL_ALEXT_PROTOTYPES
#include <AL/alext.h>
#include <AL/efx.h>

#include <algorithm>

#include "diverted_errors.hpp"

namespace vortica::drill {
namespace {

bool source_is(ALuint source, ALint wanted) {
  ALint state = 0;
  alGetSourcei(source, AL_SOURCE_STATE, &state);
  return state == wanted;
}

bool is_same_voice(const Voice& a, const Voice& b) {
  return a.clip == b.clip && a.number == b.number;
}

/// s in which a change of gain falls by e. Machines take a while to run up and down.
double fading_time(Clip clip) {
  return clip == Clip::engine || clip == Clip::generator || clip == Clip::pump ? 0.6 : 0.04;
}

}  // namespace

std::unique_ptr<Mixer> Mixer::open() {
  // ALSA complains at length of each card that it misses, and OpenAL has no way to stop it.
  const DivertedErrors hushed("/dev/null");
  return open(alcOpenDevice(nullptr), nullptr);
}

std::unique_ptr<Mixer> Mixer::open(ALCdevice* device, const ALCint* attributes) {
  if (device == nullptr) return {};
  ALCcontext* const context = alcCreateContext(device, attributes);
  if (context == nullptr) {
    alcCloseDevice(device);
    return {};
  }
  alcMakeContextCurrent(context);
  return std::make_unique<Mixer>(context);
}

Mixer::Mixer(ALCcontext* context) : context_(context) {
  alDistanceModel(AL_NONE);  // A voice's gain has the distance in it.
  alGenFilters(1, &filter_);
  alFilteri(filter_, AL_FILTER_TYPE, AL_FILTER_LOWPASS);
  alGenBuffers(clip_count, buffers_.data());
  for (std::size_t i = 0; i < clip_count; ++i) {
    const std::vector<float> samples = synthesise(static_cast<Clip>(i));
    alBufferData(buffers_.at(i), AL_FORMAT_MONO_FLOAT32, samples.data(),
                 static_cast<ALsizei>(std::span(samples).size_bytes()), sample_rate);
  }
}

Mixer::~Mixer() {
  stop_all();
  alDeleteBuffers(clip_count, buffers_.data());
  alDeleteFilters(1, &filter_);
  ALCdevice* const device = alcGetContextsDevice(context_);
  alcMakeContextCurrent(nullptr);
  alcDestroyContext(context_);
  alcCloseDevice(device);
}

void Mixer::listen_from(const Vector3d& ear, double heading) {
  Pose to_ship{Eigen::Translation3d(ear)};
  to_ship.linear() << direction_of(heading - 90), upwards(1), -direction_of(heading);
  from_ship_ = to_ship.inverse();
}

void Mixer::adjust(const Playing& playing) const {
  const auto& [voice, source, sustained] = playing;
  const Eigen::Vector3f at =
      (voice.from ? from_ship_ * *voice.from : Vector3d(0, 0, 0)).cast<float>();
  alSourcefv(source, AL_POSITION, at.data());
  alSourcef(source, AL_GAIN, static_cast<float>(volume_ * voice.gain));
  alSourcef(source, AL_PITCH, static_cast<float>(voice.pitch));
  alFilterf(filter_, AL_LOWPASS_GAINHF, static_cast<float>(voice.treble * voice.treble));
  alSourcei(source, AL_DIRECT_FILTER, static_cast<ALint>(filter_));
}

void Mixer::start(const Voice& voice, bool sustained) {
  ALuint source = 0;
  alGenSources(1, &source);
  if (source == 0) return;  // All are in use.
  adjust(playing_.emplace_back(Playing{voice, source, sustained}));
  alSourcei(source, AL_BUFFER,
            static_cast<ALint>(buffers_.at(static_cast<std::size_t>(voice.clip))));
  alSourcei(source, AL_LOOPING, loops(voice.clip) ? AL_TRUE : AL_FALSE);
  alSourcePlay(source);
}

void Mixer::strike(const Voice& voice) { start(voice, false); }

void Mixer::sustain(std::span<const Voice> voices, double seconds) {
  for (Voice voice : voices) {
    const auto plays_it = [&](const Playing& each) { return is_same_voice(each.voice, voice); };
    voice.gain = 0;
    if (std::ranges::none_of(playing_, plays_it)) start(voice, true);
  }
  for (Playing& each : playing_) {
    Voice& voice = each.voice;
    const auto wanted = std::ranges::find_if(
        voices, [&](const Voice& other) { return is_same_voice(voice, other); });
    if (each.sustained) {
      const double gain = voice.gain;
      voice.gain = 0;
      if (wanted != voices.end()) voice = *wanted;
      voice.gain = std::lerp(voice.gain, gain, std::exp(-seconds / fading_time(voice.clip)));
    }
    adjust(each);
    // A sustained clip that has played out is kept, or it would start again.
    const bool over = each.sustained ? wanted == voices.end() && voice.gain < 1e-3
                                     : source_is(each.source, AL_STOPPED);
    if (!over) continue;
    alDeleteSources(1, &each.source);
    each.source = 0;
  }
  std::erase_if(playing_, [](const Playing& each) { return each.source == 0; });
}

void Mixer::set_paused(bool paused) {
  for (const Playing& each : playing_) {
    if (paused)
      alSourcePause(each.source);
    else if (source_is(each.source, AL_PAUSED))
      alSourcePlay(each.source);
  }
}

void Mixer::stop_all() {
  for (const Playing& each : playing_) alDeleteSources(1, &each.source);
  playing_.clear();
}

}  // namespace vortica::drill
