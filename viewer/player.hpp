#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

#include "run.hpp"

namespace vortica::viewer {

/// Runs a simulation against the wall clock on a thread of its own, so that its speed does not
/// depend on how often it is drawn, and a slow step never freezes the window.
class Player {
 public:
  /// The run hurries to the step `skip`, and pauses at `pause_at`. It throws as `Run` does.
  Player(const AnyScene& scene, const SimulationOptions& options, std::int64_t skip = 0,
         std::optional<std::int64_t> pause_at = {});
  Player(const Player&) = delete;
  Player& operator=(const Player&) = delete;
  ~Player();

  void restart(const AnyScene& scene);
  /// See `retuned`.
  void retune(const AnyScene& scene);
  void touch(const Touch& touch);
  void play(bool playing);
  /// Pauses, and takes one step.
  void step();
  /// In simulated seconds a second, if the machine keeps up.
  void set_speed(double speed);

  [[nodiscard]] bool playing() const;
  /// A frame that has not been taken yet. Taking one asks for the next.
  std::optional<Frame> take_frame();
  /// Why the run has paused by itself, once.
  std::optional<std::string> take_error();

 private:
  using Clock = std::chrono::steady_clock;
  using Lock = std::unique_lock<std::mutex>;

  template <class Change>
  void order(const Change& change);
  void work();
  /// Does the most urgent job, or waits for one.
  void do_next(Lock& lock);
  void take_step(Lock& lock);

  // The worker's own.
  SimulationOptions options_;
  Run run_;

  mutable std::mutex mutex_;  ///< For the rest.
  std::condition_variable ordered_;
  std::optional<AnyScene> restart_;
  std::optional<AnyScene> retune_;
  std::vector<Touch> touches_;
  std::int64_t steps_owed_;
  std::optional<std::int64_t> pause_at_;
  bool playing_;
  bool closing_ = false;
  bool shown_ = false;  ///< Only the worker uses it.
  double speed_ = 1;
  Clock::time_point due_ = Clock::now();  ///< Of the next step.
  std::optional<Frame> frame_;
  std::optional<std::string> error_;
  std::thread worker_;
};

}  // namespace vortica::viewer
