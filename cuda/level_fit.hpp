#pragma once

#include "box_tree.hpp"

namespace vortica::device {

/// Gives boxes of one level their polynomials: each its parent's, plus the sources that are smooth
/// over it.
///
/// The estimates of those sources' errors mostly cancel, but not always, and a GPU cannot afford to
/// try again box by box. So they are graded by their estimates, every grade is summed at the nodes
/// and the probes, and a box keeps as many grades as its measured error allows.
template <Real T>
class LevelFit {
 public:
  static constexpr std::size_t grades = 4;

  /// A point may gather an error of `allowance` from all its boxes. Each of this level's may use
  /// the `share` of what those above have left.
  LevelFit(Gpu& gpu, const BoxTree<T>& tree, Run level, T allowance, T share)
      : tree_(tree),
        level_(level),
        allowance_(allowance),
        share_(share),
        limits_(grade_limits(tree.words * word_size)),
        targets_(tree.table.size() + probe_count),
        sets_(gpu.scratch<Word>(rows() * tree.words)),
        estimates_(gpu.scratch<T>(rows() * tree.words)),
        points_(gpu.scratch<Vector3<T>>(rows() * targets_)),
        set_of_group_(gpu.scratch<Index>(points_.size() / group_size)),
        sums_(gpu.scratch<T>(points_.size() * tree.components())),
        misses_(gpu.scratch<T>(rows() * (checks() + 1))),
        kept_(gpu.scratch<Index>(level.size())),
        values_(gpu.scratch<T>(level.size() * tree.components() * tree.table.size())) {}

  void run(Gpu& gpu, const Sources<T>& sources) const {
    const LevelFit fit = *this;
    const std::size_t words = level_.size() * tree_.words;
    for_each(
        gpu, words, [=] VORTICA_HOST_DEVICE(std::size_t i) { fit.grade(i, sources.all); },
        points_.size(), [=] VORTICA_HOST_DEVICE(std::size_t i) { fit.place_target(i); });
    sum_pairs<T>(gpu, sources, tree_.quantity, {sets_, set_of_group_}, points_, sums_);
    for_each(gpu, misses_.size(), [=] VORTICA_HOST_DEVICE(std::size_t i) { fit.measure(i); });
    for_each(gpu, level_.size(), [=] VORTICA_HOST_DEVICE(std::size_t i) { fit.keep_grades(i); });
    for_each(
        gpu, words, [=] VORTICA_HOST_DEVICE(std::size_t i) { fit.hand_down(i); }, values_.size(),
        [=] VORTICA_HOST_DEVICE(std::size_t i) { fit.total_at_node(i); });
    for_each(gpu, values_.size(),
             [=] VORTICA_HOST_DEVICE(std::size_t i) { fit.fit_coefficient(i); });
  }

 private:
  using One = Bundle<T, 1>;

  /// The largest estimate in each grade, in allowed errors. They rise by equal factors to 1, from
  /// one so small that all the sources together are unlikely to be too much.
  static std::array<T, grades> grade_limits(std::size_t sources) {
    constexpr double cancellation = 20;
    const double first = cancellation / std::max(static_cast<double>(sources), 10 * cancellation);
    std::array<T, grades> limits{};
    for (std::size_t grade = 0; grade < grades; ++grade) {
      limits[grade] =
          static_cast<T>(std::pow(first, 1 - static_cast<double>(grade) / (grades - 1)));
    }
    return limits;
  }

  /// A row is one grade of one box. Boxes are numbered within the level.
  [[nodiscard]] VORTICA_HOST_DEVICE std::size_t rows() const { return grades * level_.size(); }
  [[nodiscard]] VORTICA_HOST_DEVICE std::size_t row(std::size_t grade, std::size_t box) const {
    return grade * level_.size() + box;
  }
  [[nodiscard]] VORTICA_HOST_DEVICE Box<T>& at(std::size_t box) const {
    return tree_.boxes[level_.begin + box];
  }
  [[nodiscard]] VORTICA_HOST_DEVICE std::size_t checks() const {
    return probe_count * lanes::checked_count(tree_.quantity);
  }

  [[nodiscard]] VORTICA_HOST_DEVICE T sum(std::size_t row, std::size_t target,
                                          std::size_t component) const {
    return sums_[(row * targets_ + target) * tree_.components() + component];
  }

  [[nodiscard]] VORTICA_HOST_DEVICE T error_above(std::size_t box) const {
    return tree_.boxes[at(box).parent].error;
  }
  [[nodiscard]] VORTICA_HOST_DEVICE T allowed(std::size_t box) const {
    return share_ * (allowance_ - error_above(box));
  }

  /// Sorts one word of the parent's near sources into grades, the smoothest first.
  VORTICA_HOST_DEVICE void grade(std::size_t i, std::span<const Source<T>> sources) const {
    const std::size_t box = i / tree_.words;
    const std::size_t word = i % tree_.words;
    const lanes::Interpolation<T> shape = at(box).shape;
    const T unit = allowed(box);
    std::array<Word, grades> sets{};
    std::array<T, grades> estimates{};
    for (Word bits = tree_.near[at(box).parent * tree_.words + word]; bits != 0; bits &= bits - 1) {
      const Source<T>& source = sources[word * word_size + lowest_bit(bits)];
      const T estimate = lanes::interpolation_error(source.template candidate<One>(), shape)[0];
      bool graded = false;
      for (std::size_t grade = 0; grade < grades; ++grade) {
        if (graded || !(estimate < limits_[grade] * unit)) continue;
        sets[grade] |= Word{1} << lowest_bit(bits);
        estimates[grade] += estimate;
        graded = true;
      }
    }
    for (std::size_t grade = 0; grade < grades; ++grade) {
      sets_[row(grade, box) * tree_.words + word] = sets[grade];
      estimates_[row(grade, box) * tree_.words + word] = estimates[grade];
    }
  }

  VORTICA_HOST_DEVICE void place_target(std::size_t i) const {
    const std::size_t row = i / targets_;
    points_[i] = tree_.table.point(at(row % level_.size()).shape, i % targets_);
    if (i % group_size == 0) set_of_group_[i / group_size] = static_cast<Index>(row);
  }

  /// A row of `misses_` holds the error in each component at each probe, and then the sum of the
  /// estimates.
  VORTICA_HOST_DEVICE void measure(std::size_t i) const {
    const std::size_t row = i / (checks() + 1);
    const std::size_t check = i % (checks() + 1);
    if (check == checks()) {
      T total = 0;
      for (const T estimate : estimates_.subspan(row * tree_.words, tree_.words)) total += estimate;
      misses_[i] = total;
      return;
    }
    const std::size_t probe = check % probe_count;
    const std::size_t c = check / probe_count;
    misses_[i] = tree_.table.at_probe(probe, [&](std::size_t node) { return sum(row, node, c); }) -
                 sum(row, tree_.table.size() + probe, c);
  }

  VORTICA_HOST_DEVICE void keep_grades(std::size_t box) const {
    const auto miss = [&](std::size_t grade, std::size_t check) {
      return misses_[row(grade, box) * (checks() + 1) + check];
    };
    const T unit = 1 / allowed(box);  // So that the squares stay in range.
    std::array<T, grades> worst2{};   // With all the grades up to each.
    for (std::size_t probe = 0; probe < probe_count; ++probe) {
      std::array<T, grades> error2{};
      for (std::size_t check = probe; check < checks(); check += probe_count) {
        T error = 0;
        for (std::size_t grade = 0; grade < grades; ++grade) {
          error += unit * miss(grade, check);
          error2[grade] += error * error;
        }
      }
      for (std::size_t grade = 0; grade < grades; ++grade) {
        if (!(error2[grade] <= worst2[grade])) worst2[grade] = error2[grade];
      }
    }

    // Errors can cancel at the probes and not between them, so the estimates are held too.
    constexpr T most_cancellation = 60;
    Index kept = 0;
    T error = 0;
    T estimate = 0;
    for (std::size_t grade = 0; grade < grades; ++grade) {
      estimate += unit * miss(grade, checks());
      if (!(worst2[grade] <= 1 && estimate <= most_cancellation)) continue;
      kept = static_cast<Index>(grade + 1);
      error = std::sqrt(worst2[grade]) * allowed(box);
    }
    kept_[box] = kept;
    at(box).error = error_above(box) + error;
  }

  VORTICA_HOST_DEVICE void hand_down(std::size_t i) const {
    const std::size_t box = i / tree_.words;
    const std::size_t word = i % tree_.words;
    Word near = tree_.near[at(box).parent * tree_.words + word];
    for (std::size_t grade = 0; grade < kept_[box]; ++grade) {
      near &= ~sets_[row(grade, box) * tree_.words + word];
    }
    tree_.near[(level_.begin + box) * tree_.words + word] = near;
  }

  struct Place {
    std::size_t box, component, node;
  };

  /// Of an entry of `values_`, which is laid out like the coefficients.
  [[nodiscard]] VORTICA_HOST_DEVICE Place place_of(std::size_t i) const {
    const std::size_t series = i / tree_.table.size();
    return {series / tree_.components(), series % tree_.components(), i % tree_.table.size()};
  }

  VORTICA_HOST_DEVICE void total_at_node(std::size_t i) const {
    const auto [box, c, node] = place_of(i);
    const auto x = lanes::broadcast<One>(lanes::to_triple<T>(points_[box * targets_ + node]));
    T value = tree_.polynomial(at(box).parent, c, x)[0];
    for (std::size_t grade = 0; grade < kept_[box]; ++grade) value += sum(row(grade, box), node, c);
    values_[i] = value;
  }

  VORTICA_HOST_DEVICE void fit_coefficient(std::size_t i) const {
    const auto [box, c, which] = place_of(i);
    const std::span<const T> values = values_.subspan(i - which, tree_.table.size());
    tree_.series(level_.begin + box, c)[which] =
        tree_.table.coefficient(which, [&](std::size_t node) { return values[node]; });
  }

  BoxTree<T> tree_;
  Run level_;
  T allowance_;
  T share_;
  std::array<T, grades> limits_;
  std::size_t targets_;  ///< In a row: the nodes and the probes. They make whole groups.
  std::span<Word> sets_;
  std::span<T> estimates_;  ///< For each word of `sets_`.
  std::span<Vector3<T>> points_;
  std::span<Index> set_of_group_;
  std::span<T> sums_;
  std::span<T> misses_;
  std::span<Index> kept_;  ///< How many grades each box keeps.
  std::span<T> values_;
};

/// Gives every box its polynomial, within `allowance` at each point.
template <Real T>
void fit_polynomials(Gpu& gpu, const BoxTree<T>& tree, const TreeLayout& layout,
                     const Sources<T>& sources, T allowance) {
  // Where sources are many, a level goes in parts, to bound the memory for its grades.
  const std::size_t most_boxes = divide_up(32'768 * gpu.multiprocessors(), tree.words + 64);
  for (const Run level : layout.levels) {
    const T share = level.begin == tree.first_leaf ? 1 : T(0.3);
    for (std::size_t first = level.begin; first < level.end; first += most_boxes) {
      const auto frame = gpu.frame();
      LevelFit<T>(gpu, tree, {first, std::min(first + most_boxes, level.end)}, allowance, share)
          .run(gpu, sources);
    }
  }
}

}  // namespace vortica::device
