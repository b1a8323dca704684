#pragma once

#include "model/state.hpp"
#include "voice.hpp"

namespace vortica::drill {

/// How strong a sound is where it is made.
struct Loudness {
  double gain = 1;
  double carry = 1;  ///< m; beyond this it falls as one over the distance
};

/// Gathers what one ear hears, through the ship's walls and doors.
class Hearing {
 public:
  Hearing(const State& state, const Layout& layout, const Vector3d& ear);

  void add_at(const Vector3d& point, Voice voice, Loudness loudness);
  /// For what fills a room, whose index becomes its number.
  void add_in(std::size_t room, Clip clip, Loudness loudness);
  /// For what is as loud wherever the listener is.
  void add(const Voice& voice) { voices_.push_back(voice); }

  /// The loudest first, and no more than `most_voices`.
  [[nodiscard]] std::vector<Voice> voices() const;

  static constexpr std::size_t most_voices = 24;

 private:
  using Side = std::optional<std::size_t>;  ///< A room, or the open air.

  [[nodiscard]] Side side_at(const Vector3d& point) const;
  /// The share of a sound that comes from there to the ear's side.
  [[nodiscard]] double passing_from(Side side, const Vector3d& point) const;
  void add_from(Side side, const Vector3d& point, Voice voice, Loudness loudness);

  const State& state_;
  const Layout& layout_;
  Vector3d ear_;
  Side own_side_;
  std::vector<Voice> voices_;
};

}  // namespace vortica::drill
