#pragma once

// The body of a checkpoint: records of a key and a value, each a 64-bit length and then its bytes.
// Both visitors take settings (core/settings.hpp) and channels (core/channels.hpp).

#include <algorithm>
#include <bit>
#include <cstring>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "vortica/core/settings.hpp"

namespace vortica::io {

static_assert(std::endian::native == std::endian::little,
              "Values are stored as they lie in memory");

template <class Value>
std::string_view bytes_of(const Value* values, std::size_t count = 1) {
  return {reinterpret_cast<const char*>(values), count * sizeof(Value)};
}

template <class Value>
Value from_bytes(std::string_view bytes) {
  Value value{};
  bytes.copy(reinterpret_cast<char*>(&value), sizeof value);
  return value;
}

class RecordWriter {
 public:
  using Sink = std::function<void(std::string_view bytes)>;

  explicit RecordWriter(const Sink& sink, std::string prefix = {})
      : sink_(sink), prefix_(std::move(prefix)) {}

  [[nodiscard]] RecordWriter under(std::string_view key) const {
    return RecordWriter(sink_, prefix_ + std::string(key) + ".");
  }

  template <class Value>
  void operator()(std::string_view key, const Value& value, Range /*range*/ = {}) const {
    if constexpr (HasSettings<Value>) {
      const RecordWriter inner = under(key);
      Value::for_each_setting(value, inner);
    } else if constexpr (std::same_as<Value, std::string>) {
      put(key, value);
    } else if constexpr (requires { names_of(value); }) {
      put(key, name_of(value));
    } else {
      put(key, bytes_of(&value));
    }
  }

  template <class Value>
  void operator()(std::string_view key, const std::optional<Value>& value,
                  Range /*range*/ = {}) const {
    if (value) (*this)(key, *value);
  }

  template <class Value>
  void operator()(std::string_view key, const std::vector<Value>& values,
                  Range /*range*/ = {}) const {
    if constexpr (HasSettings<Value>) {
      (*this)(key, std::uint64_t{values.size()});
      for (std::size_t i = 0; i < values.size(); ++i) (*this)(indexed(key, i), values[i]);
    } else {
      put(key, bytes_of(values.data(), values.size()));
    }
  }

 private:
  void put(std::string_view key, std::string_view value) const {
    const std::string whole_key = prefix_ + std::string(key);
    for (const std::string_view part : {std::string_view(whole_key), value}) {
      const std::uint64_t size = part.size();
      sink_(bytes_of(&size));
      sink_(part);
    }
  }

  const Sink& sink_;
  std::string prefix_;
};

using Records = std::map<std::string_view, std::string_view>;

/// The views point into `bytes`.
inline Records split_records(std::string_view bytes) {
  const auto take = [&](std::uint64_t size) {
    if (size > bytes.size()) throw InputError("a record runs past the end");
    return std::exchange(bytes, bytes.substr(size)).substr(0, size);
  };
  const auto part = [&] { return take(from_bytes<std::uint64_t>(take(sizeof(std::uint64_t)))); };
  Records records;
  while (!bytes.empty()) {
    const std::string_view key = part();
    records.emplace(key, part());
  }
  return records;
}

class RecordReader {
 public:
  /// A value whose own key is among `newer` is left as it is: the file is older than it.
  explicit RecordReader(const Records& records, std::span<const std::string_view> newer = {},
                        std::string prefix = {})
      : records_(records), newer_(newer), prefix_(std::move(prefix)) {}

  [[nodiscard]] RecordReader under(std::string_view key) const {
    return RecordReader(records_, newer_, whole(key) + ".");
  }

  template <class Value>
  [[nodiscard]] Value get(std::string_view key) const {
    Value value{};
    (*this)(key, value);
    return value;
  }

  template <class Value>
  void operator()(std::string_view key, Value& value, Range /*range*/ = {}) const {
    if (is_newer(key)) return;
    if constexpr (HasSettings<Value>) {
      const RecordReader inner = under(key);
      Value::for_each_setting(value, inner);
    } else if constexpr (std::same_as<Value, std::string>) {
      value = find(key);
    } else if constexpr (requires { names_of(value); }) {
      value = named<Value>(find(key), whole(key));
    } else if constexpr (std::same_as<Value, bool>) {
      value = get<std::uint8_t>(key) != 0;
    } else {
      fill(key, std::span(&value, 1));
    }
  }

  template <class Value>
  void operator()(std::string_view key, std::optional<Value>& value, Range /*range*/ = {}) const {
    if (records_.contains(whole(key))) value = get<Value>(key);
  }

  template <class Value>
  void operator()(std::string_view key, std::vector<Value>& values, Range /*range*/ = {}) const {
    if (is_newer(key)) return;
    if constexpr (HasSettings<Value>) {
      const auto count = get<std::uint64_t>(key);
      values.clear();
      while (values.size() < count) values.push_back(get<Value>(indexed(key, values.size())));
    } else {
      values.resize(find(key).size() / sizeof(Value));
      fill(key, std::span(values));
    }
  }

 private:
  [[nodiscard]] bool is_newer(std::string_view key) const {
    return std::ranges::find(newer_, key) != newer_.end();
  }
  [[nodiscard]] std::string whole(std::string_view key) const { return prefix_ + std::string(key); }

  [[nodiscard]] std::string_view find(std::string_view key) const {
    const auto found = records_.find(whole(key));
    if (found == records_.end()) throw SettingError(whole(key), "is missing");
    return found->second;
  }

  template <class Value>
  void fill(std::string_view key, std::span<Value> values) const {
    const std::string_view bytes = find(key);
    if (bytes.size() != values.size_bytes()) throw SettingError(whole(key), "has the wrong length");
    bytes.copy(reinterpret_cast<char*>(values.data()), bytes.size());
  }

  const Records& records_;
  std::span<const std::string_view> newer_;
  std::string prefix_;
};

}  // namespace vortica::io
