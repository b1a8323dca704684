#pragma once

// Reads and writes a grid by place, and knows nothing of the solver's own layout.

#include <algorithm>
#include <cmath>
#include <numeric>

#include "support/catch.hpp"
#include "vortica/core/random.hpp"
#include "vortica/grid/simulation.hpp"
#include "vortica/io/scene_file.hpp"

namespace vortica::test {

using Counts = Eigen::Array3i;  ///< Along the grid's own axes, with 1 for a missing one.
constexpr int cell_centres = -1;

inline Counts counts_of(const GridScene& scene, int face_axis = cell_centres) {
  Counts counts = Counts::Ones();
  std::ranges::copy(scene.cells, counts.begin());
  if (face_axis != cell_centres) ++counts[face_axis];
  return counts;
}

/// Values with x running fastest.
template <class T>
struct Box {
  Counts counts;
  std::vector<T> values;

  T operator()(int i, int j, int k = 0) const {
    return values.at((k * counts[1] + j) * counts[0] + i);
  }
  T operator()(const Counts& at) const { return (*this)(at[0], at[1], at[2]); }
  [[nodiscard]] double sum() const { return std::accumulate(values.begin(), values.end(), 0.0); }
  [[nodiscard]] double norm() const {
    return std::sqrt(std::inner_product(values.begin(), values.end(), values.begin(), 0.0));
  }
  [[nodiscard]] double peak() const {
    return std::max(std::ranges::max(values), -std::ranges::min(values));
  }
};

template <class Visit>
void for_each_index(const Counts& counts, const Visit& visit) {
  for (int k = 0; k < counts[2]; ++k) {
    for (int j = 0; j < counts[1]; ++j) {
      for (int i = 0; i < counts[0]; ++i) visit(Counts(i, j, k));
    }
  }
}

/// `formula(place)`, with the place in m along the grid's own axes.
template <Real T, class Formula>
std::vector<T> tabulate(const GridScene& scene, int face_axis, const Formula& formula) {
  std::vector<T> values;
  for_each_index(counts_of(scene, face_axis), [&](const Counts& at) {
    Vector3d place = at.cast<double>() + 0.5;
    if (face_axis != cell_centres) place[face_axis] -= 0.5;
    values.push_back(static_cast<T>(formula(Vector3d(place * scene.cell_size()))));
  });
  return values;
}

template <Real T, class Formula>
void fill(GridSimulation<T>& grid, GridField which, const Formula& formula) {
  grid.set_field(which, tabulate<T>(grid.scene(), cell_centres, formula));
}

/// `formula(place)` gives the components along the grid's own axes.
template <Real T, class Formula>
void set_flow(GridSimulation<T>& grid, const Formula& formula) {
  for (int axis = 0; axis < grid.scene().dimensions(); ++axis) {
    grid.set_face_velocity(axis, tabulate<T>(grid.scene(), axis, [&](const Vector3d& at) {
                             return formula(at)[axis];
                           }));
  }
}

template <Real T>
void shake(GridSimulation<T>& grid, double speed, std::uint64_t seed = 1) {
  set_flow(grid, [random = std::make_shared<Random>(seed), speed](const Vector3d&) -> Vector3d {
    return Vector3d::Constant(speed * (2 * random->uniform() - 1));
  });
}

template <Real T>
Box<T> field_of(const GridSimulation<T>& grid, GridField which) {
  return {counts_of(grid.scene()), grid.field(which)};
}

template <Real T>
Box<T> faces_of(const GridSimulation<T>& grid, int axis) {
  return {counts_of(grid.scene(), axis), grid.face_velocity(axis)};
}

template <Real T>
double top_speed(const GridSimulation<T>& grid) {
  double most = 0;
  for (int axis = 0; axis < grid.scene().dimensions(); ++axis)
    most = std::max(most, faces_of(grid, axis).peak());
  return most;
}

/// m³/s, or m²/s in 2D, through one layer of faces.
template <Real T>
double flow_through(const GridSimulation<T>& grid, int axis, int layer) {
  const Box<T> faces = faces_of(grid, axis);
  double total = 0;
  for_each_index(faces.counts,
                 [&](const Counts& at) { total += at[axis] == layer ? faces(at) : 0; });
  return total * std::pow(grid.scene().cell_size(), grid.scene().dimensions() - 1);
}

template <Real T>
double outflow_of(const GridSimulation<T>& grid) {
  double total = 0;
  for (int axis = 0; axis < grid.scene().dimensions(); ++axis)
    total += flow_through(grid, axis, grid.scene().cells[axis]) - flow_through(grid, axis, 0);
  return total;
}

/// A mask with a block for each cell.
template <class Filled>
std::string mask_of(const GridScene& scene, const Filled& filled) {
  const Counts counts = counts_of(scene);
  std::string text;
  for_each_index(counts, [&](const Counts& at) {
    text += filled(Counts(at[0], counts[1] - 1 - at[1], at[2])) ? '#' : '.';
    if (at[0] + 1 == counts[0]) text += at[1] + 1 == counts[1] ? "\n\n" : "\n";
  });
  return text;
}

inline GridScene grid_scene(const std::string& toml) {
  return parse_grid_scene("solver = 'grid'\n" + toml);
}

/// A bundled scene with a share of its cells along each axis.
inline GridScene coarser(const std::string& name, int factor) {
  GridScene scene = load_grid_scene(name);
  for (int& count : scene.cells) count /= factor;
  return scene;
}

}  // namespace vortica::test
