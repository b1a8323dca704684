#pragma once

// The structure-of-arrays storage that the SIMD loops work on.

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include "vortica/core/memory.hpp"
#include "vortica/core/vector.hpp"

namespace vortica::cpu {

/// SIMD loops work on whole registers, so rows have room up to a multiple of this many values.
inline constexpr std::size_t widest_register = 16;

constexpr std::size_t padded(std::size_t count) {
  return (count + widest_register - 1) / widest_register * widest_register;
}

/// A view of equally spaced rows: one row for each coordinate or component.
template <Real T>
struct Rows {
  T* data = nullptr;
  std::size_t stride = 0;

  T* operator[](std::size_t row) const { return data + row * stride; }
  [[nodiscard]] Rows from(std::size_t column) const { return {data + column, stride}; }
};

/// Zeroes `padded(count)` columns.
template <Real T>
void clear(Rows<T> values, std::size_t rows, std::size_t count) {
  for (std::size_t i = 0; i < count; i += widest_register) {  // Fills of one size are inlined.
    for (std::size_t row = 0; row < rows; ++row)
      std::fill_n(values[row] + i, widest_register, T{0});
  }
}

/// Repeats the last point up to a whole register, so that no lane computes on garbage.
template <Real T>
void fill_padding(Rows<T> points, std::size_t count) {
  for (std::size_t axis = 0; axis < 3; ++axis) {
    std::fill_n(points[axis] + count, widest_register, points[axis][count - 1]);
  }
}

/// Copies x, y and z without reading past `count`, and pads the copy.
template <Real T>
void copy_points(Rows<T> from, std::size_t count, Rows<T> to) {
  for (std::size_t axis = 0; axis < 3; ++axis) {
    if (count < widest_register) {
      std::copy_n(from[axis], count, to[axis]);
      continue;
    }
    for (std::size_t i = 0; i < count; i += widest_register) {  // Copies of one size are inlined.
      const std::size_t first = std::min(i, count - widest_register);
      std::memcpy(to[axis] + first, from[axis] + first, widest_register * sizeof(T));
    }
  }
  fill_padding(to, count);
}

/// Rows on the heap, uninitialised, that only ever grow.
template <Real T>
class RowBuffer {
 public:
  RowBuffer() = default;
  RowBuffer(std::size_t rows, std::size_t columns) { reshape(rows, columns); }

  RowBuffer(RowBuffer&&) noexcept = default;
  RowBuffer& operator=(RowBuffer&&) noexcept = default;

  /// Discards the contents.
  void reshape(std::size_t rows, std::size_t columns) {
    // An odd number of registers keeps long rows from sharing cache sets.
    rows_.stride = (padded(columns) + widest_register) | widest_register;
    const std::size_t size = rows * rows_.stride;
    if (size + widest_register <= storage_.size()) return;
    const std::size_t capacity = storage_.empty() ? size : size + size / 4;
    storage_ = RawVector<T>();
    storage_.resize(capacity + widest_register);
    rows_.data = storage_.data();
  }

  [[nodiscard]] Rows<T> rows() const { return rows_; }

 private:
  RawVector<T> storage_;
  Rows<T> rows_;
};

/// Points are worked on this many at a time, which keeps them in the first-level cache.
inline constexpr std::size_t block_size = 256;

/// Rows of `block_size` on the stack, uninitialised.
template <Real T, std::size_t row_count>
class Block {
 public:
  Rows<T> rows() { return {values_.data(), stride}; }

 private:
  static constexpr std::size_t stride = block_size + widest_register;
  alignas(64) std::array<T, row_count * stride> values_;
};

/// An index travels through rows as the bits of a `T`, so that one shuffle moves it with its data.
template <Real T>
using Tag = std::conditional_t<std::same_as<T, float>, std::uint32_t, std::uint64_t>;

template <Real T>
T to_tag(std::size_t index) {
  return std::bit_cast<T>(static_cast<Tag<T>>(index));
}

template <Real T>
std::size_t from_tag(T tag) {
  return std::bit_cast<Tag<T>>(tag);
}

/// Points have the rows x, y, z and this one, their index.
inline constexpr std::size_t point_tag_row = 3;

/// Candidates have the nine rows of a `lanes::Candidate` and this one, their index.
inline constexpr std::size_t candidate_tag_row = 9;

}  // namespace vortica::cpu
