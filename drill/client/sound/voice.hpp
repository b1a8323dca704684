#pragma once

#include "clip.hpp"
#include "model/ship/geometry.hpp"

namespace vortica::drill {

/// A clip as it reaches the listener.
struct Voice {
  Clip clip = Clip::click;
  std::size_t number = 0;             ///< It tells those of one clip apart, from frame to frame.
  double gain = 1;                    ///< From 0 to 1.
  double treble = 1;                  ///< The share of its high notes that is left.
  std::optional<Vector3d> from = {};  ///< Or else it is all around.
  double pitch = 1;
};

}  // namespace vortica::drill
