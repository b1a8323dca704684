#pragma once

// The hot loop: segments summed at points. The exact sum, the tree's nodes and its leaves all use
// it.

#include <algorithm>
#include <array>
#include <bit>

#include "sources.hpp"
#include "vortica/core/progress.hpp"

namespace vortica::device {

/// A set of sources is a row of words, with a bit for each source.
using Word = std::uint32_t;
inline constexpr std::size_t word_size = 32;

/// This many points in a row always take the same sources.
inline constexpr std::size_t group_size = 4;

VORTICA_FORMULA std::size_t lowest_bit(Word word) {
#ifdef __CUDA_ARCH__
  return static_cast<std::size_t>(__ffs(static_cast<int>(word)) - 1);
#else
  return static_cast<std::size_t>(std::countr_zero(word));
#endif
}

/// A word of the set of all `count` sources.
VORTICA_FORMULA Word word_of_all(std::size_t word, std::size_t count) {
  const std::size_t left = count - word * word_size;
  return left >= word_size ? ~Word{0} : (Word{1} << left) - 1;
}

/// Which sources each point takes. By default, all.
struct Selection {
  std::span<const Word> sets = {};
  std::span<const Index> set_of_group = {};
  bool adds = false;  ///< Whether the values already hold the share of the other sources.
};

/// A thread sums one slice of the sources at one bundle of points. Slices take the words in turn.
template <lanes::Quantity quantity, Real T>
struct PairLoop {
  static constexpr std::size_t components = lanes::component_count(quantity);
  /// As many as the registers hold.
  static constexpr std::size_t width = group_size / (sizeof(T) / 4) / (components > 4 ? 2 : 1);
  using V = Bundle<T, width>;
  using Total = std::array<V, components>;

  std::span<const Source<T>> sources;
  Selection selection;
  std::span<const Vector3<T>> points;
  Index slices;
  std::span<T> sums;  ///< By slice, point and component.

  VORTICA_HOST_DEVICE void operator()(std::size_t thread) const {
    const std::size_t bundles = divide_up(points.size(), width);
    const std::size_t slice = thread / bundles;
    const std::size_t first = thread % bundles * width;
    const lanes::Triple<V> x = load_points<width>(points, first);
    const auto words = static_cast<Index>(divide_up(sources.size(), word_size));
    const bool all = selection.sets.empty();
    const std::size_t set =
        all ? 0 : std::size_t{words} * selection.set_of_group[first / group_size];

    Total total = zero();
    for (auto word = static_cast<Index>(slice); word < words; word += slices) {
      Word bits = all ? word_of_all(word, sources.size()) : selection.sets[set + word];
      if (bits == 0) continue;
      Total part = zero();  // Summing in parts keeps rounding errors small.
      for (; bits != 0; bits &= bits - 1)
        add(sources[word * word_size + lowest_bit(bits)], x, part);
      for (std::size_t c = 0; c < components; ++c) total[c] = total[c] + part[c];
    }
    for (std::size_t i = 0; i < width; ++i) {
      if (first + i >= points.size()) continue;
      for (std::size_t c = 0; c < components; ++c) {
        T& sum = sums[(slice * points.size() + first + i) * components + c];
        sum = selection.adds && slices == 1 ? sum + total[c][i] : total[c][i];
      }
    }
  }

  static VORTICA_FORMULA Total zero() {
    Total total;
    for (V& component : total) component = V(0);
    return total;
  }

  /// Neighbouring threads hold the same source, so they take the same branch.
  static VORTICA_FORMULA void add(const Source<T>& source, const lanes::Triple<V>& x,
                                  Total& total) {
    using lanes::Kernel;
    const lanes::Source<T> terms = source.terms;
    if (quantity == lanes::Quantity::potential || source.kernel == Kernel::short_core) {
      lanes::accumulate<Kernel::short_core, quantity>(terms, x, total);
    } else if (source.kernel == Kernel::thin_core) {
      lanes::accumulate<Kernel::thin_core, quantity>(terms, x, total);
    } else {
      lanes::accumulate<Kernel::paper, quantity>(terms, x, total);
    }
  }
};

/// Gives each of `totals` the sum of its `parts`, which lie `totals.size()` apart.
template <Real T>
void add_up(Gpu& gpu, std::span<const T> parts, std::span<T> totals, bool adds) {
  for_each(gpu, totals.size(), [=] VORTICA_HOST_DEVICE(std::size_t i) {
    T total = 0;
    for (std::size_t part = i; part < parts.size(); part += totals.size()) total += parts[part];
    totals[i] = adds ? totals[i] + total : total;
  });
}

/// Where there are too few points to fill the GPU, several threads share the sources of each.
template <lanes::Quantity quantity, Real T>
void sum_in_slices(Gpu& gpu, const Sources<T>& sources, const Selection& selection,
                   std::span<const Vector3<T>> points, std::span<T> values) {
  using Loop = PairLoop<quantity, T>;
  constexpr std::size_t threads_per_multiprocessor = 4096;
  const std::size_t bundles = divide_up(points.size(), Loop::width);
  const std::size_t wanted = divide_up(threads_per_multiprocessor * gpu.multiprocessors(), bundles);
  const auto slices =
      static_cast<Index>(std::min(wanted, divide_up(sources.all.size(), word_size)));
  if (slices <= 1) return for_each(gpu, bundles, Loop{sources.all, selection, points, 1, values});
  const auto frame = gpu.frame();
  const std::span<T> parts = gpu.scratch<T>(slices * values.size());
  for_each(gpu, slices * bundles, Loop{sources.all, selection, points, slices, parts});
  add_up<T>(gpu, parts, values, selection.adds);
}

/// Sets `values` to the components of the sum, point after point.
template <Real T>
void sum_pairs(Gpu& gpu, const Sources<T>& sources, lanes::Quantity quantity,
               const Selection& selection, std::span<const Vector3<T>> points, std::span<T> values,
               Progress* progress = nullptr) {
  using enum lanes::Quantity;
  auto sum = sum_in_slices<velocity, T>;
  if (quantity == velocity_and_spin) sum = sum_in_slices<velocity_and_spin, T>;
  if (quantity == gradient) sum = sum_in_slices<gradient, T>;
  if (quantity == potential) sum = sum_in_slices<potential, T>;

  // A long sum goes in pieces, so that it can be stopped, and so that a display's watchdog is not
  // set off.
  constexpr std::size_t pairs_per_multiprocessor = sizeof(T) == 4 ? 400'000'000 : 20'000'000;
  const std::size_t piece = group_size * divide_up(pairs_per_multiprocessor * gpu.multiprocessors(),
                                                   group_size * (sources.all.size() + 1));
  const std::size_t components = lanes::component_count(quantity);
  for (std::size_t first = 0; first < points.size(); first += piece) {
    const std::size_t count = std::min(piece, points.size() - first);
    Selection part = selection;
    if (!part.sets.empty()) part.set_of_group = part.set_of_group.subspan(first / group_size);
    sum(gpu, sources, part, points.subspan(first, count),
        values.subspan(first * components, count * components));
    if (progress == nullptr) continue;
    gpu.stream().wait();
    progress->add(count);
  }
}

}  // namespace vortica::device
