#pragma once

// Tables of elements (see core/channels.hpp) in a GPU's memory.

#include <algorithm>
#include <cuda/atomic>
#include <span>
#include <string_view>

#include "algorithms.hpp"
#include "vortica/core/channels.hpp"

namespace vortica::device {

/// The channel that functors write to.
template <class Value>
using Span = std::span<Value>;

/// The channel that owns its memory.
template <class Value>
class Buffer {
 public:
  using value_type = Value;

  [[nodiscard]] Value* data() const { return reinterpret_cast<Value*>(memory_.get()); }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] Span<Value> span() const { return {data(), size_}; }

  void reserve(Gpu& gpu, std::size_t count) {
    if (count * sizeof(Value) <= bytes_) return;
    const std::size_t bytes = gpu.room_for(count * sizeof(Value));
    Memory larger = gpu.stream().allocate(bytes);
    gpu.copy(span(), Span<Value>(reinterpret_cast<Value*>(larger.get()), size_));
    memory_ = std::move(larger);
    bytes_ = bytes;
  }

  /// Within what is reserved.
  void resize(std::size_t count) { size_ = count; }

 private:
  Memory memory_;
  std::size_t bytes_ = 0;
  std::size_t size_ = 0;
};

template <class Table>
void reserve(Gpu& gpu, Table& table, std::size_t count) {
  Table::for_each_channel(table,
                          [&](std::string_view, auto& values) { values.reserve(gpu, count); });
}

/// Adds `count` elements for the caller to fill. If there is no room, it changes nothing.
template <class Table>
Run grow(Gpu& gpu, Table& table, std::size_t count) {
  reserve(gpu, table, table.size() + count);
  return vortica::grow(table, count);
}

/// Replaces the table's contents with the host's. If there is no room, it changes nothing.
template <class HostTable, class Table>
void upload(Gpu& gpu, const HostTable& host, Table& table) {
  zip_channels(host, table, [&](const auto& from, auto& to) { to.reserve(gpu, from.size()); });
  zip_channels(host, table, [&](const auto& from, auto& to) {
    to.resize(from.size());
    gpu.upload(from, to.span());
  });
}

template <class Table, class HostTable>
void download(const Gpu& gpu, const Table& table, HostTable& host) {
  const Visit visit(gpu.index());
  zip_channels(table, host, [&](const auto& from, auto& to) {
    to.resize(from.size());
    gpu.download(from.span(), std::span(to));
  });
}

/// A table of `Span`s in scratch memory.
template <class Table>
Table scratch_table(Gpu& gpu, std::size_t count) {
  Table table;
  Table::for_each_channel(table, [&]<class Value>(std::string_view, Span<Value>& values) {
    values = gpu.scratch<Value>(count);
  });
  return table;
}

template <class Value>
void keep_only(Gpu& gpu, Buffer<Value>& buffer, std::span<const Index> kept,
               std::span<std::byte> spare) {
  const Span<Value> all = buffer.span();
  const Span<Value> packed(reinterpret_cast<Value*>(spare.data()), kept.size());
  for_each(gpu, kept.size(), [=] VORTICA_HOST_DEVICE(std::size_t i) { packed[i] = all[kept[i]]; });
  gpu.copy(packed, all);
  buffer.resize(kept.size());
}

inline std::span<const Index> select_alive(Gpu& gpu, std::span<const double> expiry, double time) {
  return select(gpu, expiry.size(),
                [=] VORTICA_HOST_DEVICE(Index i) -> bool { return expiry[i] > time; });
}

/// Deletes the elements whose expiry is at or before `time`.
template <class Table>
void expire(Gpu& gpu, Table& table, double time) {
  const auto frame = gpu.frame();
  const std::span<const Index> kept = select_alive(gpu, table.expiry.span(), time);
  if (kept.size() == table.size()) return;
  std::size_t widest = 0;
  Table::for_each_channel(table, [&]<class Value>(std::string_view, Buffer<Value>&) {
    widest = std::max(widest, sizeof(Value));
  });
  const std::span<std::byte> spare = gpu.scratch<std::byte>(kept.size() * widest);
  Table::for_each_channel(
      table, [&](std::string_view, auto& values) { keep_only(gpu, values, kept, spare); });
}

template <class Move>
struct Moving {
  Move move;
  std::span<Index> first_lost;

  VORTICA_HOST_DEVICE void operator()(std::size_t i) const {
    if (move(i)) return;
    ::cuda::atomic_ref<Index, ::cuda::thread_scope_device>(first_lost[0])
        .fetch_min(static_cast<Index>(i), ::cuda::memory_order_relaxed);
  }
};

/// Waits for `move(i)` on every element, which returns whether that one has stayed in range.
template <class Move>
void move_all(Gpu& gpu, std::string_view element, std::span<const std::uint64_t> ids,
              const Move& move) {
  const auto frame = gpu.frame();
  const std::span<Index> first_lost = gpu.scratch<Index>(1);
  gpu.stream().fill(first_lost.data(), 0xff, sizeof(Index));
  for_each(gpu, ids.size(), Moving<Move>{move, first_lost});
  const Index lost = gpu.read(first_lost, 0);
  if (lost < ids.size()) blow_up(element, gpu.read(ids, lost));
}

}  // namespace vortica::device
