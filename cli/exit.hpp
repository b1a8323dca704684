#pragma once

#include <cstdint>
#include <cstdio>
#include <iostream>

#include "vortica/core/error.hpp"

namespace vortica::cli {

/// A run that a signal has ended gives 128 plus that signal.
enum class Exit : std::uint8_t { done = 0, failed = 1, bad_input = 2 };

/// Runs a program, and turns what it throws into a message and an exit status.
template <class Program>
int guarded(const char* name, const Program& program) noexcept {
  const auto report = [&](const char* problem, Exit status) {
    std::cerr << name << ": " << problem << '\n';
    return static_cast<int>(status);
  };
  try {
    const Exit status = program();
    return std::fflush(stdout) == 0 ? static_cast<int>(status)
                                    : report("cannot write to standard output", Exit::failed);
  } catch (const InputError& error) {
    return report(error.what(), Exit::bad_input);
  } catch (const std::exception& error) {
    return report(error.what(), Exit::failed);
  }
}

}  // namespace vortica::cli
