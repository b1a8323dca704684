#pragma once

// TOML with errors that name the key and the line. The parser stays behind this header.

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "vortica/core/error.hpp"

namespace vortica {

/// A view of one value in a `TomlFile`. Asked for another type, it throws a `SettingError`.
class TomlValue {
 public:
  /// Its whole path, such as `rings[2].radius`.
  [[nodiscard]] const std::string& key() const { return key_; }
  /// What goes before the name of a member, in the member's key.
  [[nodiscard]] std::string prefix() const { return key_.empty() ? key_ : key_ + "."; }
  [[nodiscard]] std::size_t line() const;

  [[nodiscard]] bool is_table() const;
  [[nodiscard]] bool is_list() const;
  [[nodiscard]] bool is_text() const;

  [[nodiscard]] std::string text() const;
  [[nodiscard]] double number() const;
  [[nodiscard]] bool flag() const;
  [[nodiscard]] std::int64_t whole(std::int64_t least, std::int64_t most) const;

  /// Of a table, in alphabetical order.
  [[nodiscard]] std::vector<std::pair<std::string_view, TomlValue>> members() const;
  [[nodiscard]] std::optional<TomlValue> find(std::string_view name) const;
  /// Of a list. `wanted` describes it, for the error.
  [[nodiscard]] std::vector<TomlValue> items(std::string_view wanted = "a list") const;

  /// Throws "KEY is VALUE; it must be WANTED".
  [[noreturn]] void mismatch(std::string_view wanted) const;

 private:
  friend class TomlFile;
  TomlValue(const void* node, std::string key) : node_(node), key_(std::move(key)) {}

  const void* node_;
  std::string key_;
};

class TomlFile {
 public:
  /// `source` names the text in messages. Throws an `InputError` that shows the faulty line.
  TomlFile(std::string_view text, std::string source);
  ~TomlFile();

  /// Applies a change such as `rings[0].radius=0.4`.
  void change(const std::string& assignment);

  [[nodiscard]] TomlValue root() const;

  /// Throws the error as an `InputError` that starts with the place where its key was written.
  [[noreturn]] void blame(const SettingError& error) const;

 private:
  struct Document;
  std::unique_ptr<Document> document_;
};

/// The text as a TOML string.
std::string toml_quoted(std::string_view text);

/// The known word that was most likely meant. There must be at least one.
std::string_view nearest_word(std::string_view word, std::span<const std::string_view> known);

}  // namespace vortica
