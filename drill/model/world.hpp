#pragma once

#include <future>

#include "navigation.hpp"
#include "plant.hpp"

namespace vortica::drill {

/// Where to stand, and which way to look from there.
struct Stance {
  Vector3d feet = Vector3d::Zero();
  double heading = 0;
  double pitch = 0;

  bool operator==(const Stance&) const = default;
};

/// Somewhere to go.
struct Destination {
  enum class Sort : std::uint8_t { place, equipment, control, spot };
  Sort sort = Sort::place;
  std::size_t index = 0;
  Stance spot = {};

  bool operator==(const Destination&) const = default;
};

/// What the eye can pick out.
struct Target {
  enum class Sort : std::uint8_t {
    nothing,
    door,
    ladder,
    equipment,
    container,
    control,
    item,
    person
  };
  Sort sort = Sort::nothing;
  std::size_t index = 0;
  double distance = 0;                        ///< m
  std::optional<std::size_t> equipment = {};  ///< That of which a control is a part.
};

/// All of the ship that never changes. Any number of drills may share it.
class World {
 public:
  /// Throws an `InputError` that gives the file and the line.
  World(const std::filesystem::path& ship, const Text& text);

  const Layout layout;
  const Obstacles obstacles;
  const Plant plant;

  /// It is made in the background, and the first call waits for it.
  [[nodiscard]] const Navigation& navigation() const { return *navigation_.get(); }

  /// At a place, or in front of a piece of equipment and within its reach. None if there is no way
  /// there.
  [[nodiscard]] std::optional<Stance> stance_at(const Destination& destination) const;

  /// The first thing along this unit direction.
  [[nodiscard]] Target target(const Surroundings& around, const Vector3d& eye,
                              const Vector3d& way) const;

  /// The indices of the containers that come near the box.
  [[nodiscard]] std::vector<std::size_t> containers_near(const Box& box) const {
    return containers_.near(box);
  }

  /// A message with its line for each place, piece of equipment, control and ladder that nobody can
  /// get to.
  [[nodiscard]] std::vector<std::string> unreachable() const;

 private:
  [[nodiscard]] std::optional<Stance> stance_before(const Target& wanted, const Box& box,
                                                    const Vector3d& front, double reach) const;

  std::vector<double> all_shut_;
  std::vector<double> all_open_;
  BoxIndex equipment_;
  BoxIndex controls_;
  BoxIndex ladders_;
  BoxIndex containers_;
  std::shared_future<std::shared_ptr<const Navigation>> navigation_;
};

}  // namespace vortica::drill
