#pragma once

#include <cstdint>

#include "vortica/core/channels.hpp"
#include "vortica/core/vector.hpp"

namespace vortica {

/// The passive particles of a running simulation, in order of creation.
template <Real T, template <class> class Channel = HostChannel>
struct Tracers {
  Channel<Vector3<T>> position;  ///< m; packed, so it can go to a vertex buffer as it is
  Channel<std::uint8_t> kind;    ///< An index into `Scene::kinds`.
  Channel<std::uint64_t> id;     ///< Rises in order of creation; never reused.
  Channel<double> birth;         ///< s; the age is the simulation's time less this
  Channel<double> expiry;        ///< s; infinite for a tracer that lives for ever

  Channel<float> soot;  ///< kg; 0 except in the smoke of a `Fire`

  /// What rounding has left out of `position`. Without it, slow smoke far from zero would stick.
  Channel<Vector3<T>> remainder;

  [[nodiscard]] constexpr std::size_t size() const { return position.size(); }

  template <class Self, class Visit>
  static void for_each_channel(Self& self, const Visit& visit) {
    visit("position", self.position);
    visit("kind", self.kind);
    visit("id", self.id);
    visit("birth", self.birth);
    visit("expiry", self.expiry);
    visit("soot", self.soot);
    visit("remainder", self.remainder);
  }
};

}  // namespace vortica
