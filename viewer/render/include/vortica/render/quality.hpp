#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "vortica/core/settings.hpp"

namespace vortica::render {

/// What a picture may cost. None of these changes the smoke's opacity.
struct Quality {
  /// Past this many tracers, an even and steady share of them is drawn, larger and denser.
  int max_discs = 2'000'000;
  int light_cells = 160'000;  ///< About this many cells hold the shadows.
  /// Smoke is drawn at this share of the view's width and height, and then enlarged.
  double resolution = 1;

  bool operator==(const Quality&) const = default;

  template <class Self, class Visit>
  static void for_each_setting(Self& self, Visit& visit) {
    visit("max_discs", self.max_discs, Range{.low = 1, .high = 1e9});
    visit("light_cells", self.light_cells, Range{.low = 1000, .high = 2e7});
    visit("resolution", self.resolution, Range{.low = 0.05, .high = 1});
  }
};

enum class Preset : std::uint8_t { low, medium, high };

constexpr auto names_of(Preset /*any*/) {
  return std::array<std::string_view, 3>{"low", "medium", "high"};
}

constexpr Quality quality_of(Preset preset) {
  constexpr std::array presets{Quality{10'000, 40'000, 0.34}, Quality{80'000, 100'000, 0.6},
                               Quality{}};
  return presets.at(static_cast<std::size_t>(preset));
}

/// Lowers the preset while frames are slow. It never raises it, so the picture cannot flip to and
/// fro.
class QualityGovernor {
 public:
  explicit QualityGovernor(Preset first = Preset::high, double frames_per_second = 25)
      : preset_(first), longest_frame_(1 / frames_per_second) {
    require("frames_per_second", frames_per_second, positive);
  }

  /// Takes the time of the last frame, and gives the preset for the next. It takes a run of slow
  /// frames, since one alone may be a window being moved or a shader being compiled.
  Preset update(double seconds) {
    const bool slow = seconds > longest_frame_;
    slow_frames_ = slow ? slow_frames_ + 1 : 0;
    slow_time_ = slow ? slow_time_ + seconds : 0;
    if (slow_frames_ >= 4 && slow_time_ >= 0.5 && preset_ != Preset::low) {
      preset_ = static_cast<Preset>(static_cast<int>(preset_) - 1);
      slow_frames_ = 0;
      slow_time_ = 0;
    }
    return preset_;
  }

  [[nodiscard]] Preset preset() const { return preset_; }

 private:
  Preset preset_;
  double longest_frame_;
  int slow_frames_ = 0;
  double slow_time_ = 0;
};

}  // namespace vortica::render
