#pragma once

#include <algorithm>
#include <cctype>
#include <numeric>
#include <string_view>
#include <utility>
#include <vector>

namespace vortica::io {

/// The number of single-letter edits between two words, ignoring case.
inline std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});
  for (const unsigned char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 0; j < b.size(); ++j) {
      const bool same = std::tolower(letter) == std::tolower(static_cast<unsigned char>(b[j]));
      const std::size_t best = std::min({row[j] + 1, row[j + 1] + 1, diagonal + (same ? 0 : 1)});
      diagonal = std::exchange(row[j + 1], best);
    }
  }
  return row.back();
}

/// The known word that was most likely meant. One that contains the word, or is contained in it,
/// counts as two edits away at most.
inline std::string_view nearest(std::string_view word, const std::vector<std::string_view>& known) {
  word = word.substr(0, 100);
  return *std::ranges::min_element(known, {}, [&](std::string_view other) {
    const std::size_t distance = edit_distance(word, other);
    const bool nested =
        std::min(word.size(), other.size()) > 2 &&
        (other.find(word) != std::string_view::npos || word.find(other) != std::string_view::npos);
    return std::pair(nested ? std::min<std::size_t>(distance, 2) : distance, distance);
  });
}

}  // namespace vortica::io
