#pragma once

#include <fmt/format.h>

#include <cstdio>
#include <string>

#include "vortica/core/stopwatch.hpp"

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace vortica::cli {

/// One line on standard error that is redrawn in place, and wiped at the end. It shows only on a
/// terminal, so logs stay clean.
class StatusLine {
 public:
  StatusLine() = default;
  StatusLine(const StatusLine&) = delete;
  StatusLine& operator=(const StatusLine&) = delete;
  ~StatusLine() {
    if (shown_) std::fputs(wipe, stderr);  // NOLINT(cert-err33-c)
  }

  /// Calls `make_text` at most ten times a second.
  template <class MakeText>
  void update(const MakeText& make_text) {
    if (!on_terminal_ || (shown_ && since_drawn_.elapsed() < 0.1)) return;
    fmt::print(stderr, "{}{}", wipe, make_text());
    shown_ = true;
    since_drawn_.lap();
  }

 private:
  static constexpr const char* wipe = "\r\x1b[K";

  bool on_terminal_ = isatty(fileno(stderr)) != 0;
  bool shown_ = false;
  Stopwatch since_drawn_;
};

}  // namespace vortica::cli
