#include "stop_signal.hpp"

#include <atomic>
#include <chrono>
#include <csignal>

// NOLINTBEGIN(cert-err33-c): these calls cannot fail for these signals.
namespace vortica::cli {
namespace {

using Clock = std::chrono::steady_clock;

std::atomic<int> first_signal = 0;
std::atomic<Clock::time_point> first_time = Clock::time_point::max();

/// `timeout` and a closing terminal both send their signal twice, which must not cost the
/// checkpoint.
extern "C" void note_signal(int signal) {
  if (int none = 0; first_signal.compare_exchange_strong(none, signal)) {
    first_time = Clock::now();
  } else if (Clock::now() - first_time.load() > std::chrono::seconds(1)) {
    std::signal(signal, SIG_DFL);
    std::raise(signal);
  }
}

}  // namespace

void catch_stop_signals() {
  std::signal(SIGINT, note_signal);
  std::signal(SIGTERM, note_signal);
#ifdef SIGHUP
  if (std::signal(SIGHUP, note_signal) == SIG_IGN) std::signal(SIGHUP, SIG_IGN);  // As by nohup.
#endif
}

int stop_signal() { return first_signal; }

}  // namespace vortica::cli
// NOLINTEND(cert-err33-c)
