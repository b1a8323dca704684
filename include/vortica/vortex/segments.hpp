#pragma once

#include <cstdint>
#include <string_view>

#include "vortica/core/channels.hpp"
#include "vortica/core/range.hpp"
#include "vortica/core/vector.hpp"

namespace vortica {

/// Straight vortex segments. Vorticity points from `left` to `right` when circulation is positive.
///
/// They are held in `double` whatever the precision of the sums: they are few, and their rounding
/// errors would grow with the flow's instabilities and with the distance from the origin.
template <template <class> class Channel>
struct SegmentTable {
  Channel<Vector3d> left;       ///< m
  Channel<Vector3d> right;      ///< m
  Channel<double> circulation;  ///< m²/s
  Channel<double> core_radius;  ///< m; 0 is a bare line

  [[nodiscard]] constexpr std::size_t size() const { return left.size(); }

  void add(const Vector3d& from, const Vector3d& to, double strength, double core) {
    left.push_back(from);
    right.push_back(to);
    circulation.push_back(strength);
    core_radius.push_back(core);
  }

  void add(const SegmentTable& more) {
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

using Segments = SegmentTable<HostChannel>;

/// Throws a `SettingError` that names the first bad element.
inline void validate(const Segments& segments) {
  require_equal_lengths(segments);
  Segments::for_each_channel(segments, [&](std::string_view name, const auto& values) {
    require_each(name, std::span(values), name == "core_radius" ? not_negative : any_value);
  });
}

/// Segments that know their neighbours along a vortex line.
template <template <class> class Channel>
struct ChainedSegmentTable : SegmentTable<Channel> {
  Channel<double> buoyancy;  ///< m⁴/s²: the volume that it stands for, times its lift per mass
  Channel<std::uint64_t> previous;  ///< The id of the one before `left`; its own for none.
  Channel<std::uint64_t> next;      ///< Likewise after `right`. Either may have been deleted.

  template <class Self, class Visit>
  static void for_each_channel(Self& self, const Visit& visit) {
    SegmentTable<Channel>::for_each_channel(self, visit);
    visit("buoyancy", self.buoyancy);
    visit("previous", self.previous);
    visit("next", self.next);
  }
};

using ChainedSegments = ChainedSegmentTable<HostChannel>;

/// What the Adams-Bashforth method remembers of a segment: the induced velocities of its ends.
struct EndVelocities {
  Vector3d left = Vector3d::Zero();
  Vector3d right = Vector3d::Zero();
};

/// The segments of a running simulation, in order of creation.
template <template <class> class Channel>
struct LiveSegmentTable : ChainedSegmentTable<Channel> {
  Channel<std::uint64_t> id;     ///< Rises in order of creation; never reused.
  Channel<double> birth;         ///< s
  Channel<double> expiry;        ///< s; infinite for a segment that lives for ever
  Channel<double> birth_length;  ///< m
  Channel<EndVelocities> last_velocity;
  Channel<EndVelocities> older_velocity;
  Channel<std::uint8_t> remembered;  ///< How many of those two are valid.

  template <class Self, class Visit>
  static void for_each_channel(Self& self, const Visit& visit) {
    ChainedSegmentTable<Channel>::for_each_channel(self, visit);
    visit("id", self.id);
    visit("birth", self.birth);
    visit("expiry", self.expiry);
    visit("birth_length", self.birth_length);
    visit("last_velocity", self.last_velocity);
    visit("older_velocity", self.older_velocity);
    visit("remembered", self.remembered);
  }
};

using LiveSegments = LiveSegmentTable<HostChannel>;

}  // namespace vortica
