#pragma once

#include <stdexcept>
#include <string>

namespace vortica {

/// The base of everything that Vortica throws.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Input was refused, and nothing was changed.
class InputError : public Error {
 public:
  using Error::Error;
};

/// An `InputError` about one setting or argument. The message starts with its key.
class SettingError : public InputError {
 public:
  SettingError(const std::string& key, const std::string& problem)
      : InputError(key + " " + problem), key_length_(key.size()) {}

  /// For example `rings[2].radius`.
  [[nodiscard]] std::string key() const { return {what(), key_length_}; }

 private:
  std::size_t key_length_;
};

/// Work that had started could not go on: the flow blew up, or a file could not be written.
class RunError : public Error {
 public:
  using Error::Error;
};

/// A GPU had too little free memory. The call, or the stage of the step, has changed nothing.
class OutOfDeviceMemory : public RunError {
 public:
  using RunError::RunError;
};

}  // namespace vortica
