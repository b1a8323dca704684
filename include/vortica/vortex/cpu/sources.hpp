#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>
#include <vector>

#include "vortica/vortex/cpu/source_tree.hpp"
#include "vortica/vortex/preparation.hpp"
#include "vortica/vortex/segments.hpp"

namespace vortica::cpu {

/// Which form of the core kernel each source takes: the rough short one up to `rough_end`, the
/// refined short one up to `short_end`, and the thin one after that.
struct Care {
  std::size_t rough_end = 0;
  std::size_t short_end = 0;
  bool rough_particles = false;
};

/// Segments made ready for the SIMD loops, in order of how much care they need.
template <Real T>
class Sources {
 public:
  void assign(const Segments& segments, const KernelChoice& choice, const Threads& threads) {
    model_ = choice.model;
    tree_.clear();
    listed_ = false;
    const auto smoothing = [&](std::size_t i) { return choice.smoothing(segments.core_radius[i]); };

    // A counting sort by class.
    Bounds<double> bounds;
    classes_ = {};
    class_of_.resize(segments.size());
    for (std::size_t i = 0; i < segments.size(); ++i) {
      bounds.extend(segments.left[i]).extend(segments.right[i]);
      class_of_[i] = enrol((segments.right[i] - segments.left[i]).squaredNorm(), smoothing(i),
                           segments.circulation[i]);
    }
    origin_ = origin_near(bounds);
    std::size_t total = 0;
    for (Class& group : classes_) total += std::exchange(group.end, total);
    segment_of_.resize(total);
    for (std::uint32_t i = 0; i < segments.size(); ++i) {
      if (class_of_[i] != idle) segment_of_[classes_[class_of_[i]].end++] = i;
    }

    sources_.resize(total);
    candidates_.reshape(candidate_tag_row + 1, total);
    threads.for_pieces(total, 4096, [&](std::size_t begin, std::size_t end) {
      for (std::size_t index = begin; index < end; ++index) {
        const std::size_t i = segment_of_[index];
        sources_[index] = lanes::make_source<T>(segments.left[i], segments.right[i],
                                                segments.circulation[i], smoothing(i), origin_);
        candidates()[candidate_tag_row][index] = to_tag<T>(index);
      }
    });
  }

  /// A fast sum needs one of these two: all of `candidates()`, or the tree.
  void list() {
    if (std::exchange(listed_, true)) return;
    for (std::size_t i = 0; i < size(); ++i) put_candidate(sources_[i], i, candidates().from(i));
  }

  void cluster(double tolerance, const Threads& threads) {
    if (tree_.top().empty())
      tree_.build(sources_, orders[strictness(tolerance)], tolerance, threads);
  }

  [[nodiscard]] const SourceTree<T>& tree() const { return tree_; }

  [[nodiscard]] std::size_t size() const { return sources_.size(); }
  [[nodiscard]] Model model() const { return model_; }

  /// Points must be given relative to this.
  [[nodiscard]] const Vector3d& origin() const { return origin_; }

  [[nodiscard]] Rows<T> candidates() const { return candidates_.rows(); }
  [[nodiscard]] std::span<const T> all() const { return {candidates()[candidate_tag_row], size()}; }

  /// The least care with which no source's rounding exceeds `error` (m/s). With 0, the exact sum's.
  [[nodiscard]] Care care(double error = 0) const {
    const auto end_within = [&](double relative_error) {
      std::size_t end = 0;
      for (const Class& group : std::span(classes_).first(thinnest)) {
        if (!(relative_error * std::sqrt(group.sensitivity2) < error)) break;
        end = group.end;
      }
      return end;
    };
    constexpr double rounding = short_form_rounding<T>;
    return {.rough_end = end_within(std::max(simd_->rough_error, rounding)),
            .short_end = std::max(end_within(rounding), classes_[0].end)};
  }

  /// Adds the sources in `tags`, which must be in order of care, to `values`.
  void add(std::span<const T> tags, lanes::Quantity quantity, Care care, const Targets<T>& targets,
           Rows<T> values) const {
    const auto add_up_to = [&](std::size_t end, lanes::Kernel kernel, bool rough) {
      if (tags.empty() || from_tag(tags.front()) >= end) return;
      std::size_t count = tags.size();
      while (from_tag(tags[count - 1]) >= end) --count;
      simd_->add_sources({kernel, quantity, rough}, sources_.data(), tags.first(count), targets,
                         values);
      tags = tags.subspan(count);
    };
    add_up_to(care.rough_end, lanes::Kernel::short_core, true);
    add_up_to(care.short_end, lanes::Kernel::short_core, false);
    add_up_to(size(), model_ == Model::paper ? lanes::Kernel::paper : lanes::Kernel::thin_core,
              false);
    if (tags.empty()) return;
    simd_->add_particles({lanes::Kernel::particle, quantity, care.rough_particles},
                         {tree_.particles(), size()}, tags, targets, values);
  }

  /// Puts tags that came from the tree in order of care, in `storage`.
  std::span<const T> arrange(std::span<const T> tags, Care care, RowBuffer<T>& storage) const {
    storage.reshape(1, tags.size());
    T* const arranged = storage.rows()[0];
    std::size_t count = 0;
    std::size_t begin = 0;
    for (const std::size_t end : {care.rough_end, care.short_end, size(), ~std::size_t{0}}) {
      if (end <= begin) continue;
      for (const T tag : tags) {
        arranged[count] = tag;
        count += static_cast<std::size_t>(from_tag(tag) - begin < end - begin);
      }
      begin = end;
    }
    if (size() > 100'000) {  // More than the caches hold, and in no helpful order.
      for (std::size_t i = 0; i < count && from_tag(arranged[i]) < size(); ++i) {
        VORTICA_PREREAD(&sources_[from_tag(arranged[i])]);
        VORTICA_PREREAD(&sources_[from_tag(arranged[i])].double_edge.z);
      }
    }
    return {arranged, count};
  }

  /// The same for `tags` and all that was `found`.
  std::span<const T> arrange(std::span<const T> tags, const Approach<T>& found, Care care,
                             RowBuffer<T>& spare, RowBuffer<T>& storage) const {
    spare.reshape(1, tags.size() + found.taken_count);
    storage.reshape(1, tags.size() + found.taken_count);
    const T* end = tree_.tag_segments(found, std::ranges::copy(tags, spare.rows()[0]).out);
    const std::size_t count = arrange({spare.rows()[0], end}, care, storage).size();
    return {storage.rows()[0], tree_.tag_particles(found, storage.rows()[0] + count)};
  }

  [[nodiscard]] const Simd<T>& loops() const { return *simd_; }

 private:
  /// Class 0 holds the short segments, each later class those up to 1.4 times as slender as the
  /// last's, and class `thinnest` all that must take the thin form or the paper's kernel.
  struct Class {
    std::size_t end = 0;
    double sensitivity2 = 0;  ///< The square of the most speed that a relative error of 1 can cost.
  };
  static constexpr std::uint8_t thinnest = 8;
  static_assert(lanes::longest_short_segment * lanes::longest_short_segment *
                    (1U << (thinnest - 1U)) ==
                most_slender_short_form2);
  static constexpr std::uint8_t idle = thinnest + 1;  ///< Induces nothing.

  /// Counts a segment into its class, and returns that.
  std::uint8_t enrol(double length2, double smoothing, double circulation) {
    if (induces_nothing<T>(length2, circulation)) return idle;
    std::uint8_t index = model_ == Model::paper ? thinnest : 0;
    double limit = lanes::longest_short_segment * lanes::longest_short_segment * smoothing;
    for (; index < thinnest && length2 > limit; ++index) limit *= 2;
    Class& group = classes_[index];
    ++group.end;
    if (index == thinnest) return index;
    group.sensitivity2 =
        std::max(group.sensitivity2, short_form_sensitivity2(length2, smoothing, circulation));
    return index;
  }

  const Simd<T>* simd_ = &simd<T>();
  Model model_ = Model::core;
  Vector3d origin_ = Vector3d::Zero();
  RawVector<lanes::Source<T>> sources_;
  std::array<Class, thinnest + 1> classes_;
  std::vector<std::uint8_t> class_of_;
  RawVector<std::uint32_t> segment_of_;
  RowBuffer<T> candidates_;
  bool listed_ = false;
  SourceTree<T> tree_;
};

}  // namespace vortica::cpu
