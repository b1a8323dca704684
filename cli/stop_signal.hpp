#pragma once

namespace vortica::cli {

/// Turns Ctrl-C, SIGTERM and SIGHUP into a request to stop. Another, a second or more later, ends
/// the process at once.
void catch_stop_signals();

/// The signal that has asked for a stop, or 0.
int stop_signal();

}  // namespace vortica::cli
