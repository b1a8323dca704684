#pragma once

#include <utility>

#include "vortica/grid/air.hpp"
#include "vortica/grid/obstacles.hpp"
#include "vortica/grid/state.hpp"

namespace vortica::grid {

/// Paints a scene's solids into the obstacles, and moves them.
template <Real T>
class Solids {
 public:
  Solids(const GridScene& scene, const std::vector<SolidPlace>& places, Obstacles& obstacles)
      : cell_size_(scene.cell_size()), dimensions_(scene.dimensions()) {
    for (std::size_t i = 0; i < scene.solids.size(); ++i) {
      const GridSolid& solid = scene.solids[i];
      Body& body = bodies_.emplace_back(Body{{solid.region, scene}, matter_of(solid.boundary)});
      if (places.empty()) continue;
      body.shift = along_axes(places[i].shift);
      if (!places[i].goal.empty()) body.goal = along_axes(places[i].goal);
    }
    if (bodies_.empty()) return;
    repaint(obstacles);
    obstacles.measure_clearance();
  }

  [[nodiscard]] std::vector<SolidPlace> places() const {
    std::vector<SolidPlace> all;
    all.reserve(bodies_.size());
    for (const Body& body : bodies_)
      all.push_back({coordinates(body.shift), body.goal ? coordinates(*body.goal) : Coordinates()});
    return all;
  }

  /// m, of a solid's middle
  [[nodiscard]] Coordinates position(std::size_t i) const {
    return coordinates(bodies_[i].footprint.middle() * cell_size_ + bodies_[i].shift);
  }

  [[nodiscard]] std::optional<std::size_t> at(const Coordinates& position) const {
    const Place wanted = (along_axes(position) / cell_size_).floor();
    for (std::size_t i = 0; i < bodies_.size(); ++i) {
      bool found = false;
      bodies_[i].footprint.for_each(bodies_[i].shift / cell_size_, [&](const Cell& cell, Index) {
        found = found || (cell.cast<double>() == wanted).all();
      });
      if (found) return i;
    }
    return {};
  }

  void send(std::size_t i, const Coordinates& position) {
    const Place home = bodies_[i].footprint.middle() * cell_size_;
    bodies_[i].goal = along_axes(position, home) - home;
  }

  [[nodiscard]] bool any_moving() const { return std::ranges::any_of(bodies_, &Body::moving); }

  /// Takes the solids through a step, a cell and an axis at a time, so that none jumps over smoke.
  /// Returns whether any cell has changed.
  bool move(const GridScene& scene, double time, Obstacles& obstacles, Air<T>& fields) {
    bool regroup = false;
    double furthest = 0;
    for (std::size_t i = 0; i < bodies_.size(); ++i) {
      Body& body = bodies_[i];
      const GridSolid& solid = scene.solids[i];
      const bool was_moving = body.moving();
      body.velocity = along_axes(solid.velocity) * solid.pace(time, scene.dt);
      if (body.goal) body.velocity = (*body.goal - body.shift) / scene.dt;
      regroup = regroup || body.moving() != was_moving;
      furthest = std::max(furthest, body.velocity.abs().maxCoeff() * scene.dt / cell_size_);
    }
    if (regroup) repaint(obstacles);

    bool changed = false;
    const int hops =
        static_cast<int>(std::min(std::ceil(furthest), 2.0 * obstacles.lattice.cells.maxCoeff()));
    for (int left = hops; left > 0; --left) {
      for (int axis = 0; axis < dimensions_; ++axis) {
        if (shift_along(axis, scene.dt / hops, left == 1))
          changed = hop(obstacles, fields) || changed;
      }
    }
    for (Body& body : bodies_) body.goal.reset();
    if (changed) obstacles.measure_clearance();
    return changed;
  }

  /// Gives the faces of the moving solids their velocity. Where one passes through a solid that is
  /// still, that one has the say.
  void push(Air<T>& fields) const {
    for (const Body& body : bodies_) {
      for (const Index at : body.cells) push_cell(body, at, fields);
    }
  }

 private:
  struct Body {
    Footprint footprint;
    Matter matter;
    Place shift = Place::Zero();  ///< m
    std::optional<Place> goal = {};
    Place velocity = Place::Zero();  ///< m/s
    std::vector<Index> cells = {};   ///< While it moves.

    [[nodiscard]] bool moving() const { return (velocity != 0).any(); }
  };

  [[nodiscard]] Coordinates coordinates(const Place& place) const {
    return {place.begin(), place.begin() + dimensions_};
  }

  /// Rough wins over slippery, in whatever order they are painted.
  static void paint(std::uint8_t& cell, Matter matter) { cell = cell == rough ? rough : matter; }

  void repaint(Obstacles& obstacles) {
    const Lattice& lattice = obstacles.lattice;
    lattice.for_each(Cell::Zero(), lattice.cells,
                     [&](const Cell&, Index at) { obstacles.matter[at] = air; });
    for (Body& body : bodies_) {
      body.cells.clear();
      if (body.moving()) continue;
      body.footprint.for_each(body.shift / cell_size_, [&](const Cell&, Index at) {
        paint(obstacles.matter[at], body.matter);
      });
    }
    still_ = obstacles.matter;
    paint_moving(obstacles);
  }

  void paint_moving(Obstacles& obstacles) {
    for (Body& body : bodies_) {
      if (!body.moving()) continue;
      body.footprint.for_each(body.shift / cell_size_, [&](const Cell&, Index at) {
        if (still_[at] != air) return;
        paint(obstacles.matter[at], body.matter);
        body.cells.push_back(at);
      });
    }
  }

  /// Returns whether any solid has moved.
  bool shift_along(int axis, double seconds, bool last) {
    bool moved = false;
    for (Body& body : bodies_) {
      body.shift[axis] += body.velocity[axis] * seconds;
      if (last) body.shift[axis] = body.goal.value_or(body.shift)[axis];
      moved = moved || body.velocity[axis] != 0;
    }
    return moved;
  }

  bool hop(Obstacles& obstacles, Air<T>& fields) {
    std::vector<std::vector<Index>> before;
    for (Body& body : bodies_) {
      for (const Index at : body.cells) obstacles.matter[at] = air;
      before.push_back(std::exchange(body.cells, {}));
    }
    paint_moving(obstacles);

    bool changed = false;
    std::vector<Index> freed;
    for (std::size_t i = 0; i < bodies_.size(); ++i) {
      if (before[i] == bodies_[i].cells) continue;
      changed = true;
      for (const Index at : before[i]) {
        if (obstacles.matter[at] != air) continue;
        obstacles.matter[at] = outside;  // Until all are filled, so that none fills another.
        freed.push_back(at);
        push_cell(bodies_[i], at, fields);
      }
    }
    for (Array<T>* field :
         {&fields.scalars[0], &fields.scalars[1], &fields.scalars[2], &fields.impulse}) {
      for (const Index at : freed) (*field)[at] = mean_around(*field, at, obstacles);
      for (const Body& body : bodies_) {
        for (const Index at : body.cells) (*field)[at] = 0;
      }
    }
    for (const Index at : freed) obstacles.matter[at] = air;
    return changed;
  }

  static T mean_around(const Array<T>& field, Index at, const Obstacles& obstacles) {
    T total = 0;
    T count = 0;
    for (int axis = 0; axis < obstacles.lattice.dimensions; ++axis) {
      for (const Index next :
           {at - obstacles.lattice.stride[axis], at + obstacles.lattice.stride[axis]}) {
        if (obstacles.matter[next] != air) continue;
        total += field[next];
        ++count;
      }
    }
    return total / std::max<T>(count, 1);
  }

  static void push_cell(const Body& body, Index at, Air<T>& fields) {
    const Lattice& lattice = fields.lattice;
    for (int axis = 0; axis < lattice.dimensions; ++axis) {
      fields.velocity[axis][at] = fields.velocity[axis][at + lattice.stride[axis]] =
          static_cast<T>(body.velocity[axis]);
    }
  }

  double cell_size_;
  int dimensions_;
  std::vector<Body> bodies_;
  Array<std::uint8_t> still_;  ///< The matter without the moving solids.
};

}  // namespace vortica::grid
