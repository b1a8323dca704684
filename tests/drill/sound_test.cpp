#include "client/sound/sound.hpp"

#include <numeric>

#include "client/sound/diverted_errors.hpp"
#include "client/sound/mixer.hpp"
#include "client/sound/soundscape.hpp"
#include "ships.hpp"

#define AL_ALEXT_PROTOTYPES
#include <AL/alext.h>

namespace vortica::drill::test {
namespace {

/// Three rooms in a row, with a door between the first two.
struct NoisyBarge : Barge {
  enum Controls : std::uint8_t { panel, alarm, cabinet, hydrant };
  State state = drill.state();

  NoisyBarge()
      : Barge(R"(
{ room = [20, -3, 10, 25, 3, 13], name = 'engine_room' },
{ room = [25.1, -3, 10, 30, 3, 13], name = 'control_room' },
{ room = [30.1, -3, 10, 35, 3, 13], name = 'bridge' },
{ door = 'leaf', width = 1, height = 2, at = [25.05, 0, 10] },
{ control = 'acknowledge', bounds = [10, 3, 11, 10.1, 3.1, 11.1] },
{ control = 'general_alarm', bounds = [12, 3, 11, 12.1, 3.1, 11.1] },
{ control = 'co2_cabinet', serves = 'engine_room', bounds = [13, 3, 11, 13.1, 3.1, 11.1] },
{ control = 'hydrant', bounds = [28, 2, 11, 28.1, 2.1, 11.1] })",
              "spaces.engine_room = { generators = true }") {}

  [[nodiscard]] double gain_at(double x, Clip clip) {
    state.people[0].stance.feet = {x, 0.5, 10};
    const std::vector<Voice> voices = lasting_voices(state, world.layout, 0);
    const auto found = std::ranges::find(voices, clip, &Voice::clip);
    return found == voices.end() ? 0 : found->gain;
  }

  template <class Change>
  std::vector<Clip> sounds_of(const Change& change) {
    const State before = state;
    change();
    std::vector<Clip> clips;
    for (const Voice& voice : sudden_voices(before, state, world.layout, 0))
      clips.push_back(voice.clip);
    return clips;
  }
};

/// OpenAL may try only ALSA, which is told of no card. It reads this when it is first called.
void hide_sound_cards() {
  setenv("ALSOFT_DRIVERS", "alsa", 1);
  setenv("ALSA_CONFIG_PATH", "/dev/null", 1);
}

ALCdevice* loopback_device() {
  hide_sound_cards();
  return alcLoopbackOpenDeviceSOFT(nullptr);
}

/// What OpenAL Soft's loopback device would send to two loudspeakers.
struct Recording {
  static constexpr std::array<ALCint, 7> stereo{ALC_FORMAT_CHANNELS_SOFT,
                                                ALC_STEREO_SOFT,
                                                ALC_FORMAT_TYPE_SOFT,
                                                ALC_FLOAT_SOFT,
                                                ALC_FREQUENCY,
                                                sample_rate,
                                                0};
  State& state;
  ALCdevice* device = loopback_device();
  Sound sound;

  explicit Recording(NoisyBarge& barge)
      : state(barge.state), sound(barge.world.layout, Mixer::open(device, stereo.data())) {}

  /// The root mean square on the left and on the right.
  Eigen::Array2f listen(double seconds, bool paused = false) {
    constexpr int frame = sample_rate / 10;
    Eigen::Array2f sum = Eigen::Array2f::Zero();
    Eigen::Array2Xf samples(2, frame);
    const auto frames = std::lround(10 * seconds);
    for (auto left = frames; left > 0; --left) {
      state.ticks += paused ? 0 : 6;
      sound.update(state, 0, paused);
      alcRenderSamplesSOFT(device, samples.data(), frame);
      sum += samples.square().rowwise().mean();
    }
    return (sum / static_cast<float>(frames)).sqrt();
  }

  /// After any fading.
  bool is_silent(bool paused = false) {
    listen(0.5, paused);
    return listen(0.5, paused).maxCoeff() < 1e-4;
  }
};

}  // namespace

TEST_CASE("The general alarm is seven short blasts and one long, twice") {
  const std::vector<float> samples = synthesise(Clip::general_alarm);
  constexpr std::size_t window = sample_rate / 100;
  std::string heard;
  int hundredths = 0;
  for (std::size_t i = 0; i + window <= samples.size(); i += window) {
    const bool loud = std::ranges::max(std::span(samples).subspan(i, window)) > 0.1;
    if (!loud && hundredths > 0 && hundredths <= 100) heard += '.';
    if (!loud && hundredths >= 380) heard += '-';
    hundredths = loud ? hundredths + 1 : 0;
  }
  CHECK(heard == ".......-.......-");
}

TEST_CASE("No clip clicks where it ends or comes round") {
  for (std::size_t i = 0; i < clip_count; ++i) {
    CAPTURE(i);
    const auto clip = static_cast<Clip>(i);
    const std::vector<float> samples = synthesise(clip);
    REQUIRE(std::ranges::all_of(samples, [](float sample) { return std::abs(sample) <= 1; }));
    std::vector<float> steps(samples.size());
    std::adjacent_difference(samples.begin(), samples.end(), steps.begin());
    if (loops(clip))
      CHECK(std::abs(samples.front() - samples.back()) <=
            std::ranges::max(std::span(steps).subspan(1)));
    else
      CHECK(std::abs(samples.back()) < 0.01);
  }
}

TEST_CASE("A wall muffles a sound, an open door lets it in, and a further room cuts it off") {
  NoisyBarge barge;
  CHECK(barge.gain_at(22, Clip::siren) == 0);
  barge.state.on[NoisyBarge::cabinet] = true;
  const double inside = barge.gain_at(22, Clip::siren);
  const double shut = barge.gain_at(27, Clip::siren);
  CHECK(shut > 0);
  CHECK(shut < inside / 4);
  CHECK(barge.gain_at(32, Clip::siren) == 0);
  barge.state.openness[0] = 1;
  CHECK(barge.gain_at(27, Clip::siren) > 2 * shut);
  CHECK(barge.gain_at(25.05, Clip::siren) > 2 * shut);
}

TEST_CASE("In the open a sound halves as its distance doubles") {
  NoisyBarge barge;
  barge.state.streams.push_back({.origin = {0, 0.5, 10 + body::eye_height}, .flow = 3});
  CHECK_THAT(barge.gain_at(12, Clip::jet), within(1e-9, barge.gain_at(6, Clip::jet) / 2));
}

TEST_CASE("The engine dies in a blackout, a fire grows louder, and a set breathes and whistles") {
  NoisyBarge barge;
  CHECK(barge.gain_at(22, Clip::engine) > 0);
  barge.state.conditions.blackout = true;
  CHECK(barge.gain_at(22, Clip::engine) == 0);

  Fuel& fuel = barge.state.fuels.emplace_back();
  fuel.load.at = {23, 0, 10};
  fuel.power = 50;
  const double small = barge.gain_at(22, Clip::fire);
  fuel.power = 2000;
  CHECK(barge.gain_at(22, Clip::fire) > 2 * small);

  BreathingSet& set = barge.state.people[0].breathing_set.emplace(BreathingSet{.air = 300});
  CHECK(barge.gain_at(22, Clip::breathing) + barge.gain_at(22, Clip::whistle) == 0);
  set.masked = set.whistles = true;
  CHECK(barge.gain_at(22, Clip::breathing) * barge.gain_at(22, Clip::whistle) > 0);
}

TEST_CASE("What is done is heard once") {
  NoisyBarge barge;
  State& state = barge.state;
  state.people[0].stance.feet = {27, 0, 10};
  const Item taken{.holder = 0, .position = state.people[0].hand()};
  using Clips = std::vector<Clip>;
  CHECK(barge.sounds_of([&] { state.on[NoisyBarge::hydrant] = true; }) == Clips{Clip::handwheel});
  CHECK(barge.sounds_of([&] { state.openness[0] = 0.1; }) == Clips{Clip::door_opening});
  CHECK(barge.sounds_of([&] { state.openness[0] = 0; }) == Clips{Clip::door_shutting});
  CHECK(barge.sounds_of([&] { state.items.push_back(taken); }) == Clips{Clip::taking});
  CHECK(barge.sounds_of([&] { state.items[0].pinned = false; }) == Clips{Clip::pin});
  CHECK(barge.sounds_of([&] { state.items[0].hydrant = 3; }) == Clips{Clip::coupling});
  CHECK(barge.sounds_of([&] { state.items[0].holder = {}; }) == Clips{Clip::dropping});
  CHECK(barge.sounds_of([&] { state.people[0].stride += 10; }) == Clips{Clip::footstep});
  CHECK(barge.sounds_of([&] { state.items.clear(); }).empty());
}

TEST_CASE("A buzzer on the left is louder on the left, and stops for a pause") {
  NoisyBarge barge;
  barge.state.conditions.blackout = true;
  Recording recording(barge);
  CHECK(recording.is_silent());
  barge.state.panel.sounding = true;
  const Eigen::Array2f ahead = recording.listen(1);
  CHECK(ahead[0] > 2 * ahead[1]);
  barge.state.people[0].stance.heading = 180;
  const Eigen::Array2f astern = recording.listen(1);
  CHECK(astern[1] > 2 * astern[0]);

  CHECK(recording.is_silent(true));
  recording.sound.set_volume(0.5);
  recording.listen(0.5);
  CHECK_THAT(recording.listen(1)[1], within(0.1, astern[1] / 2));
  barge.state.panel.sounding = false;
  CHECK(recording.is_silent());
  recording.sound.radio();
  CHECK(recording.listen(0.3).minCoeff() > 0.01);
}

TEST_CASE("The general alarm plays out, and sounds again for a new drill") {
  NoisyBarge barge;
  barge.state.conditions.blackout = true;
  barge.state.on[NoisyBarge::alarm] = true;
  Recording recording(barge);
  recording.listen(24);
  CHECK_FALSE(recording.is_silent());
  recording.listen(4);
  CHECK(recording.is_silent());
  barge.state.ticks = 0;
  CHECK_FALSE(recording.is_silent());
  barge.state.people.clear();
  CHECK(recording.is_silent());
}

TEST_CASE("With no sound card nothing fails, and nothing is printed") {
  hide_sound_cards();
  const NoisyBarge barge;
  const std::filesystem::path errors = barge.folder.write("errors", "");
  const DivertedErrors diverted(errors.c_str());
  Sound sound(barge.world.layout);
  sound.set_volume(0);
  sound.update(barge.state, 0, false);
  sound.radio();
  CHECK(std::filesystem::is_empty(errors));
  CHECK_THAT(message_of<InputError>([&] { sound.set_volume(2); }), says("volume"));
}

}  // namespace vortica::drill::test
