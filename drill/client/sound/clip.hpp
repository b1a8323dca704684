#pragma once

#include <cstdint>
#include <vector>

namespace vortica::drill {

// clang-format off
enum class Clip : std::uint8_t {
  // These go round and round.
  buzzer, siren, flooding, fire, gas, powder, foam, jet, spray, pump, generator, engine, breathing, whistle,
  // These play once.
  general_alarm, click, lever, handwheel, door_opening, door_shutting, taking, dropping, pin, coupling, footstep, squelch
};
// clang-format on

inline constexpr std::size_t clip_count = static_cast<std::size_t>(Clip::squelch) + 1;
inline constexpr int sample_rate = 24000;  ///< Hz

constexpr bool loops(Clip clip) { return clip < Clip::general_alarm; }

/// One channel, from -1 to 1.
std::vector<float> synthesise(Clip clip);

}  // namespace vortica::drill
