#include "player.hpp"

#include <utility>

namespace vortica::viewer {
namespace {

/// Lets orders in while the worker computes.
template <class Job>
auto unlocked(std::unique_lock<std::mutex>& lock, const Job& job) {
  lock.unlock();
  const auto relock = [](std::unique_lock<std::mutex>* held) { held->lock(); };
  const std::unique_ptr<std::unique_lock<std::mutex>, decltype(relock)> afterwards(&lock, relock);
  return job();
}

}  // namespace

Player::Player(const AnyScene& scene, const SimulationOptions& options, std::int64_t skip,
               std::optional<std::int64_t> pause_at)
    : options_(options),
      run_(scene, options),
      steps_owed_(skip),
      pause_at_(pause_at),
      playing_(pause_at != 0),
      worker_([this] { work(); }) {}

Player::~Player() {
  order([&] { closing_ = true; });
  worker_.join();
}

template <class Change>
void Player::order(const Change& change) {
  const Lock lock(mutex_);
  change();
  ordered_.notify_one();
}

void Player::restart(const AnyScene& scene) {
  order([&] {
    restart_ = scene;
    retune_.reset();
    touches_.clear();
    steps_owed_ = 0;
  });
}

void Player::retune(const AnyScene& scene) {
  order([&] { retune_ = scene; });
}

void Player::touch(const Touch& touch) {
  order([&] { touches_.push_back(touch); });
}

void Player::play(bool playing) {
  order([&] {
    playing_ = playing;
    steps_owed_ = 0;
    due_ = Clock::now();
  });
}

void Player::step() {
  order([&] { steps_owed_ = std::exchange(playing_, false) ? 1 : steps_owed_ + 1; });
}

void Player::set_speed(double speed) {
  require("speed", speed, positive);
  order([&] {
    speed_ = speed;
    due_ = std::min(due_, Clock::now() + std::chrono::milliseconds(100));
  });
}

bool Player::playing() const {
  const Lock lock(mutex_);
  return playing_;
}

std::optional<Frame> Player::take_frame() {
  std::optional<Frame> frame;
  order([&] { frame.swap(frame_); });
  return frame;
}

std::optional<std::string> Player::take_error() {
  const Lock lock(mutex_);
  return std::exchange(error_, {});
}

void Player::work() {
  for (Lock lock(mutex_); !closing_;) {
    try {
      do_next(lock);
    } catch (const std::exception& error) {
      if (restart_) continue;  // That run is over anyway.
      error_ = error.what();
      playing_ = false;
      steps_owed_ = 0;
      shown_ |= !run_.can_step();  // The last sound frame stays.
    }
  }
}

void Player::do_next(Lock& lock) {
  if (const std::optional<AnyScene> scene = std::exchange(restart_, {})) {
    unlocked(lock, [&] { run_ = Run(*scene, options_); });
    frame_.reset();
    shown_ = false;
    due_ = Clock::now();
  } else if (const std::optional<AnyScene> tuning = std::exchange(retune_, {})) {
    unlocked(lock, [&] { run_.retune(*tuning); });
    shown_ = false;
  }

  if (!shown_ && !frame_) {
    shown_ = true;
    frame_ = unlocked(lock, [&] { return run_.frame(); });
  }
  if (closing_ || restart_) return;
  for (const Touch& touch : std::exchange(touches_, {})) run_.touch(touch);
  if (steps_owed_ > 0 || (playing_ && due_ <= Clock::now())) return take_step(lock);
  if (retune_) return;
  if (playing_) {
    ordered_.wait_until(lock, due_);
  } else {
    ordered_.wait(lock);
  }
}

void Player::take_step(Lock& lock) {
  const std::chrono::duration<double> period(std::min(run_.dt() / speed_, 1e6));
  if (steps_owed_ > 0) {
    --steps_owed_;
    due_ = Clock::now();
  }
  // A short delay is made up. A long one is not, or the run would race when it could.
  due_ = std::max(due_, Clock::now() - std::chrono::milliseconds(250)) +
         std::chrono::duration_cast<Clock::duration>(period);
  unlocked(lock, [&] { run_.step(); });
  shown_ = false;
  if (run_.step_count() == pause_at_) playing_ = false;
}

}  // namespace vortica::viewer
