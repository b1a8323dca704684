#pragma once

#include "vortica/grid/footprint.hpp"

namespace vortica {

/// About the bytes that a `GridSimulation<T>` of a valid scene holds.
template <Real T>
double memory_needed(const GridScene& scene) {
  const int axes = scene.dimensions();
  const auto values_in = [&](const grid::Place& cells) {
    const double row = std::ceil((cells[0] + 2) / grid::Lattice::line) * grid::Lattice::line;
    return row * ((cells[1] + 3) * (axes == 3 ? cells[2] + 3 : 1) + 4);
  };
  grid::Place cells = grid::along_axes(scene.cells, {1, 1, 1}).cast<double>();
  // The air and the finest network, and the bytes of the obstacles.
  double bytes = values_in(cells) * ((13.0 + 3 * axes) * sizeof(T) + 4);
  while (cells.maxCoeff() > 1) {
    cells = (cells / 2).ceil();
    bytes += values_in(cells) * (5.0 + 2 * axes) * sizeof(T);
  }
  return bytes;
}

namespace grid {

inline std::string gigabytes(double bytes) { return to_text(std::ceil(bytes / 1e8) / 10) + " GB"; }

template <Real T>
[[noreturn]] void refuse_size(const GridScene& scene, const std::string& reason) {
  std::string counts;
  for (const int count : scene.cells)
    counts += (counts.empty() ? "[" : ", ") + std::to_string(count);
  throw SettingError("cells", "is " + counts + "], which would need " +
                                  gigabytes(memory_needed<T>(scene)) + " of memory, but " + reason +
                                  "; use fewer");
}

template <Real T>
void require_memory(const GridScene& scene) {
  const double limit = memory_limit();
  if (memory_needed<T>(scene) > limit) refuse_size<T>(scene, "there are " + gigabytes(limit));
}

}  // namespace grid
}  // namespace vortica
