#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "vortica/core/channels.hpp"
#include "vortica/core/range.hpp"
#include "vortica/core/vector.hpp"

namespace vortica {

/// Straight vortex segments. Vorticity points from `left` to `right` when circulation is positive.
///
/// They are held in `double` whatever the precision of the sums: they are few, and their rounding
/// errors would grow with the flow's instabilities and with the distance from the origin.
struct Segments {
  std::vector<Vector3d> left;       ///< m
  std::vector<Vector3d> right;      ///< m
  std::vector<double> circulation;  ///< m²/s
  std::vector<double> core_radius;  ///< m; 0 is a bare line

  [[nodiscard]] std::size_t size() const { return left.size(); }

  void add(const Vector3d& from, const Vector3d& to, double strength, double core) {
    left.push_back(from);
    right.push_back(to);
    circulation.push_back(strength);
    core_radius.push_back(core);
  }

  void add(const Segments& more) {
    for (std::size_t i = 0, count = more.size(); i < count; ++i) {
      add(more.left[i], more.right[i], more.circulation[i], more.core_radius[i]);
    }
  }

  template <class Self, class Visit>
  static void for_each_channel(Self& self, const Visit& visit) {
    visit("left", self.left);
    visit("right", self.right);
    visit("circulation", self.circulation);
    visit("core_radius", self.core_radius);
  }
};

/// Throws a `SettingError` that names the first bad element.
inline void validate(const Segments& segments) {
  require_equal_lengths(segments);
  Segments::for_each_channel(segments, [&](std::string_view name, const auto& values) {
    require_each(name, std::span(values), name == "core_radius" ? not_negative : any_value);
  });
}

/// What the Adams-Bashforth method remembers of a segment: the induced velocities of its ends.
struct EndVelocities {
  Vector3d left = Vector3d::Zero();
  Vector3d right = Vector3d::Zero();
};

/// The segments of a running simulation, in order of creation.
struct LiveSegments : Segments {
  std::vector<std::uint64_t> id;     ///< Rises in order of creation; never reused.
  std::vector<double> birth;         ///< s
  std::vector<double> expiry;        ///< s; infinite for a segment that lives for ever
  std::vector<double> birth_length;  ///< m
  std::vector<EndVelocities> last_velocity;
  std::vector<EndVelocities> older_velocity;
  std::vector<std::uint8_t> remembered;  ///< How many of those two are valid.

  template <class Self, class Visit>
  static void for_each_channel(Self& self, const Visit& visit) {
    Segments::for_each_channel(self, visit);
    visit("id", self.id);
    visit("birth", self.birth);
    visit("expiry", self.expiry);
    visit("birth_length", self.birth_length);
    visit("last_velocity", self.last_velocity);
    visit("older_velocity", self.older_velocity);
    visit("remembered", self.remembered);
  }
};

}  // namespace vortica
