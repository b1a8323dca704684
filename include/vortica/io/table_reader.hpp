#pragma once

#include <algorithm>
#include <concepts>
#include <limits>
#include <map>

#include "vortica/core/settings.hpp"
#include "vortica/io/toml_file.hpp"

namespace vortica {

/// The words with commas between them, each inside `quote`.
inline std::string listed(std::span<const std::string_view> words, const std::string& quote = {}) {
  std::string list;
  for (const std::string_view word : words)
    list.append(list.empty() ? "" : ", ").append(quote).append(word).append(quote);
  return list;
}

/// The visitor that fills a struct of settings from a TOML table (see core/settings.hpp). It checks
/// keys and types. A `Format` has the last word on each struct, and may have these too:
///
///     void fill(TableReader<Format>&, Settings&) const   // visits its settings; checks ranges
///     std::string explain(const Settings&, key) const    // why a key is not for it, or ""
///     void read(const TomlValue&, Value&) const          // for a type with a notation of its own
template <class Format>
class TableReader {
 public:
  TableReader(TomlValue table, const Format& format) : table_(std::move(table)), format_(format) {
    if (!table_.is_table()) table_.mismatch("a table");
  }

  [[nodiscard]] const TomlValue& table() const { return table_; }

  // NOLINTBEGIN(misc-no-recursion): tables nest, no deeper than the parser allows.
  template <class Value>
  void operator()(std::string_view key, Value& value, Range /*range*/ = {}) {
    known_.push_back(key);
    if (const std::optional<TomlValue> found = table_.find(key)) read(*found, value);
  }

  /// Reads every setting, and refuses a key that none of them asked for.
  template <class Settings>
  void read_all(Settings& settings) {
    format_.fill(*this, settings);
    for (const auto& [key, member] : table_.members()) {
      if (std::ranges::find(known_, key) != known_.end()) continue;
      std::string problem;
      if constexpr (requires { format_.explain(settings, key); })
        problem = format_.explain(settings, key);
      if (problem.empty()) {
        problem = "is an unknown key; did you mean \"" + std::string(nearest_word(key, known_)) +
                  "\"? The keys here are " + listed(known_);
      }
      throw SettingError(member.key(), problem);
    }
  }

 private:
  static void read(const TomlValue& from, std::string& value) { value = from.text(); }
  static void read(const TomlValue& from, double& value) { value = from.number(); }
  static void read(const TomlValue& from, bool& value) { value = from.flag(); }

  template <std::integral Integer>
  static void read(const TomlValue& from, Integer& value) {
    using Limits = std::numeric_limits<Integer>;
    constexpr auto most = std::min<std::uint64_t>(Limits::max(), INT64_MAX);
    value = static_cast<Integer>(from.whole(Limits::min(), static_cast<std::int64_t>(most)));
  }

  template <class Enum>
    requires std::is_enum_v<Enum>
  static void read(const TomlValue& from, Enum& value) {
    if (!from.is_text()) from.mismatch("one of " + listed(names_of(value), "\""));
    value = named<Enum>(from.text().substr(0, 80), from.key());
  }

  template <class Scalar>
  static void read(const TomlValue& from, Vector3<Scalar>& value) {
    constexpr std::string_view wanted = "a list of three numbers";
    const std::vector<TomlValue> parts = from.items(wanted);
    if (parts.size() != 3) from.mismatch(wanted);
    for (std::size_t i = 0; i < 3; ++i) read(parts[i], value.data()[i]);
  }

  template <class Value>
  void read(const TomlValue& from, std::optional<Value>& value) const {
    read(from, value.emplace());
  }

  template <class Value>
  void read(const TomlValue& from, std::vector<Value>& values) const {
    const std::vector<TomlValue> items = from.items(
        HasSettings<Value> ? "a list of tables, each under [[" + from.key() + "]]" : "a list");
    values.clear();
    values.resize(items.size());
    for (std::size_t i = 0; i < values.size(); ++i) read(items[i], values[i]);
  }

  template <class Value>
  void read(const TomlValue& from, std::map<std::string, Value, std::less<>>& values) const {
    values.clear();
    for (const auto& [name, member] : from.members()) read(member, values[std::string(name)]);
  }

  template <HasSettings Settings>
  void read(const TomlValue& from, Settings& settings) const {
    TableReader(from, format_).read_all(settings);
  }

  template <class Value>
    requires requires(const Format& format, const TomlValue& from, Value& value) {
      format.read(from, value);
    }
  void read(const TomlValue& from, Value& value) const {
    format_.read(from, value);
  }
  // NOLINTEND(misc-no-recursion)

  TomlValue table_;
  const Format& format_;
  std::vector<std::string_view> known_;
};

}  // namespace vortica
