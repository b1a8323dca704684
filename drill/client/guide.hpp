#pragma once

#include "session.hpp"

namespace vortica::drill {

/// Guided mode: the trainee's next step, where it is, and the arrows that lead there.
class Guide {
 public:
  /// Once a frame.
  void update(Session& session);

  /// None unless one is due in a guided drill.
  [[nodiscard]] const Step* step() const { return step_; }
  [[nodiscard]] const std::optional<Errand>& errand() const { return errand_; }

  void walk_there(Session& session);
  void switch_arrows(Session& session);

 private:
  bool set_out(Session& session, GoTo::How how);

  const Step* step_ = nullptr;
  const Step* led_for_ = nullptr;  ///< The one for which they last asked to be walked.
  std::optional<Errand> errand_;
  std::optional<Vector3d> shown_;  ///< The point to which a route was last given.
  bool arrows_ = true;
};

/// Of the trainee's steps that are still to come, the one that waits for the fewest.
std::optional<std::size_t> coming_step(const Session& session);

}  // namespace vortica::drill
