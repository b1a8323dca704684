#pragma once

#include <fcntl.h>
#include <unistd.h>

namespace vortica::drill {

/// While it lasts, the standard error goes to a file that exists.
class DivertedErrors {
 public:
  explicit DivertedErrors(const char* path) { hand_over(open(path, O_WRONLY)); }
  DivertedErrors(const DivertedErrors&) = delete;
  DivertedErrors& operator=(const DivertedErrors&) = delete;
  ~DivertedErrors() { hand_over(saved_); }

 private:
  static void hand_over(int descriptor) {
    if (descriptor < 0 || descriptor == STDERR_FILENO) return;
    dup2(descriptor, STDERR_FILENO);
    close(descriptor);
  }

  int saved_ = dup(STDERR_FILENO);
};

}  // namespace vortica::drill
