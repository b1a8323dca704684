#pragma once

#include <Eigen/Cholesky>

#include "solids/net.hpp"

namespace vortica::solids {

/// The part of the panels' equations that depends on which solids are on.
struct Openings {
  std::vector<Eigen::Index> present;  ///< Of the panels that have switches, counted among those.
  Eigen::LLT<Eigen::MatrixXf> factor;
};

/// Finds the strengths with which no air passes any panel of a net.
///
/// The flux through a panel is the vector potential taken around it. The matrix is then that of
/// the panels' kinetic energy, which is symmetric and positive however they lie.
class Panels {
 public:
  Panels(Net net, Mirror mirror, const Threads& threads);

  [[nodiscard]] const Net& net() const { return net_; }

  /// It factors only the panels that have switches.
  [[nodiscard]] Openings openings(std::span<const std::uint8_t> on) const;

  [[nodiscard]] Segments bound(const Openings& openings, const Segments& free, const Vector3d& wind,
                               const Threads& threads) const;

 private:
  /// The potential of the oncoming flow, taken along each edge.
  [[nodiscard]] Eigen::VectorXd oncoming(const Segments& free, const Vector3d& wind,
                                         const Threads& threads) const;
  [[nodiscard]] Eigen::VectorXf solve(const Openings& openings, Eigen::VectorXf flux) const;

  Net net_;
  Mirror mirror_;
  Eigen::Index fixed_;  ///< How many panels have no switch.
  /// Its lower half: Cholesky's factor in the fixed panels' columns, and then what is left to
  /// factor.
  Eigen::MatrixXf matrix_;
};

}  // namespace vortica::solids
