#pragma once

#include "stream.hpp"

namespace vortica::drill {

/// m from the hand to the mouth of a nozzle or a horn.
inline constexpr double muzzle_length = 0.24;

/// A chain of points, from the coupling to the nozzle.
struct Hose {
  static constexpr double link = 0.4;      ///< m
  static constexpr double radius = 0.032;  ///< m

  std::vector<Vector3d> points = {};  ///< None while it is rolled up.
  std::vector<Vector3d> before = {};  ///< A step earlier.
  std::vector<double> floors = {};    ///< The height of what lies under each.
  int still_for = 0;                  ///< Steps in which nothing has moved.
};

/// What has been taken from its place: an extinguisher, a hose with its nozzle, a lance or a
/// monitor.
struct Item {
  Device kind = Device::extinguisher;
  std::size_t source = 0;  ///< The control that it came from.
  std::optional<PersonId> holder = {};
  /// In the hand, on the floor, or where a lance goes in. Of a hose, its nozzle's.
  Vector3d position = Vector3d::Zero();
  Vector3d way = Vector3d::UnitX();  ///< Where it points.
  bool open = false;                 ///< Its lever is squeezed, or its nozzle is open.

  // An extinguisher.
  double contents = 0;  ///< kg
  bool pinned = true;
  bool lifted = false;

  // A hose.
  Hose hose = {};
  std::optional<std::size_t> hydrant = {};  ///< The control to which it is coupled.
  std::optional<PersonId> owner = {};       ///< Who coupled it.
  std::optional<std::size_t> feeds = {};    ///< The lance or monitor that takes its nozzle's place.
  bool spraying = true;                     ///< Or else its nozzle gives a jet.
  bool loose = false;                       ///< It was torn from the hands, and whips.
  double pressure = 0;                      ///< bar at the nozzle
  double flow = 0;                          ///< L/min
  double reaction = 0;                      ///< N

  // A lance.
  std::optional<std::size_t> pierces = {};  ///< A container.
};

struct BreathingSet {
  std::size_t source = 0;
  double air = 0;  ///< L
  bool checked = false;
  bool masked = false;
  bool whistles = false;
};

}  // namespace vortica::drill
