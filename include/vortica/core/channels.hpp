#pragma once

// A table of elements is a struct of equally long arrays, its channels. It lists them once, in
// `for_each_channel(table, visit)`; growth, deletion, checkpoints, exports and the copies to and
// from a GPU work from that list. The kind of array is a parameter of the table.

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstring>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "vortica/core/error.hpp"
#include "vortica/core/threads.hpp"

namespace vortica {

template <class Value>
using HostChannel = std::vector<Value>;

template <class Value>
using ChannelView = std::span<const Value>;

/// Calls `visit` with each channel of `a` and the one of the same name in `b`.
template <class A, class B, class Visit>
void zip_channels(A& a, B& b, const Visit& visit) {
  A::for_each_channel(a, [&]<class OfA>(std::string_view name, OfA& of_a) {
    B::for_each_channel(b, [&]<class OfB>(std::string_view other, OfB& of_b) {
      if constexpr (std::same_as<typename OfA::value_type, typename OfB::value_type>) {
        if (name == other) visit(of_a, of_b);
      }
    });
  });
}

/// A table of spans over the channels of `table`.
template <class View, class Table>
View view_of(Table& table) {
  View view;
  zip_channels(view, table, [](auto& span, auto& values) {
    span = {values.data(), values.size()};
  });
  return view;
}

/// The elements [begin, end).
struct Run {
  std::size_t begin = 0;
  std::size_t end = 0;

  [[nodiscard]] constexpr std::size_t size() const { return end - begin; }
};

/// The longest runs of `values` that pass `test`, in order.
template <class Value, class Test>
std::vector<Run> runs_where(const std::vector<Value>& values, const Test& test) {
  std::vector<Run> runs;
  for (auto end = values.begin();;) {
    const auto begin = std::find_if(end, values.end(), test);
    if (begin == values.end()) return runs;
    end = std::find_if_not(begin, values.end(), test);
    runs.push_back({static_cast<std::size_t>(begin - values.begin()),
                    static_cast<std::size_t>(end - values.begin())});
  }
}

template <class Table>
void require_equal_lengths(const Table& table) {
  std::string_view first;
  Table::for_each_channel(table, [&](std::string_view name, const auto& values) {
    if (first.empty()) first = name;
    if (values.size() == table.size()) return;
    throw SettingError(std::string(name), "has " + std::to_string(values.size()) +
                                              " values; it must have as many as " +
                                              std::string(first) + ", " +
                                              std::to_string(table.size()));
  });
}

/// Adds `count` elements for the caller to fill, and returns where they are.
template <class Table>
Run grow(Table& table, std::size_t count) {
  const Run added{table.size(), table.size() + count};
  Table::for_each_channel(table, [&](std::string_view, auto& values) { values.resize(added.end); });
  return added;
}

/// Deletes all but the `kept` runs, which must be in order.
template <class Table>
void keep_only(Table& table, std::span<const Run> kept, const Threads& threads) {
  if (kept.size() == 1 && kept[0].size() == table.size()) return;
  std::vector<std::function<void()>> compactions;
  Table::for_each_channel(table, [&](std::string_view, auto& values) {
    compactions.emplace_back([&values, kept] {
      std::size_t size = 0;
      for (const Run run : kept) {
        // Eigen's vectors are plain data that `std::copy` would move one by one.
        // NOLINTNEXTLINE(bugprone-undefined-memory-manipulation)
        std::memmove(static_cast<void*>(&values[size]), &values[run.begin],
                     run.size() * sizeof(values[0]));
        size += run.size();
      }
      values.resize(size);
    });
  });
  constexpr std::size_t worth_threads = 20'000;
  const std::size_t piece = table.size() < worth_threads ? compactions.size() : 1;
  threads.for_pieces(compactions.size(), piece, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) compactions[i]();
  });
}

}  // namespace vortica
