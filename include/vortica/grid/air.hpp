#pragma once

#include "vortica/grid/lattice.hpp"

namespace vortica::grid {

/// What the air carries, as indices.
enum Scalar : std::uint8_t { density, temperature, fuel };

/// The fields of a grid. Margins hold zeros, except that the velocity's hold that of the sides.
template <Real T>
struct Air {
  explicit Air(Lattice layout) : lattice(std::move(layout)) {
    for (int axis = 0; axis < lattice.dimensions; ++axis) {
      velocity[axis].resize(lattice.size);
      spare_velocity[axis].resize(lattice.size);
    }
    for (Array<T>& array : scalars) array.resize(lattice.size);
    for (Array<T>& array : spare) array.resize(lattice.size);
    for (Array<T>* array : {&impulse, &expansion, &guess, &midway}) array->resize(lattice.size);
  }

  Lattice lattice;
  std::array<Array<T>, 3> velocity;  ///< m/s, each component on the faces across its axis
  std::array<Array<T>, 3> scalars;
  std::array<bool, 3> present = {};  ///< If not, that scalar is zero everywhere.
  Array<T>
      impulse;  ///< m/s; the last pressure, times dt over the cell's size and the air's density
  Array<T> expansion;      ///< 1/s; the divergence that this step prescribes
  bool expanding = false;  ///< If not, that is zero everywhere.

  double outflow = 0;  ///< m³/s; the sum of the magnitudes of the sources' part in it

  // Scratch, which the stages share.
  std::array<Array<T>, 3> spare_velocity;
  std::array<Array<T>, 5> spare;
  Array<T> guess;  ///< The margins of these two may hold anything.
  Array<T> midway;

  [[nodiscard]] std::array<const T*, 3> velocities() const {
    return {velocity[0].data(), velocity[1].data(), velocity[2].data()};
  }
};

}  // namespace vortica::grid
