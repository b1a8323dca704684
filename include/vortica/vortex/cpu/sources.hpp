#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>
#include <span>
#include <utility>
#include <vector>

#include "vortica/vortex/cpu/simd.hpp"
#include "vortica/vortex/preparation.hpp"
#include "vortica/vortex/segments.hpp"

namespace vortica::cpu {

/// Which form of the core kernel each source takes: the rough short one up to `rough_end`, the
/// refined short one up to `short_end`, and the thin one after that.
struct Care {
  std::size_t rough_end = 0;
  std::size_t short_end = 0;
};

/// Segments made ready for the SIMD loops, in order of how much care they need.
template <Real T>
class Sources {
 public:
  void assign(const Segments& segments, const KernelChoice& choice) {
    model_ = choice.model;
    origin_ = choose_origin(segments);
    const auto smoothing = [&](std::size_t i) { return choice.smoothing(segments.core_radius[i]); };

    // A counting sort by class.
    classes_ = {};
    class_of_.resize(segments.size());
    for (std::size_t i = 0; i < segments.size(); ++i) {
      class_of_[i] = enrol((segments.right[i] - segments.left[i]).squaredNorm(), smoothing(i),
                           segments.circulation[i]);
    }
    std::size_t total = 0;
    for (Class& group : classes_) total += std::exchange(group.end, total);
    sources_.resize(total);
    candidates_.reshape(candidate_tag_row + 1, total);
    for (std::size_t i = 0; i < segments.size(); ++i) {
      if (class_of_[i] == idle) continue;
      place(classes_[class_of_[i]].end++, segments.circulation[i],
            lanes::make_source<T>(segments.left[i], segments.right[i], segments.circulation[i],
                                  smoothing(i), origin_));
    }
  }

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

  /// Adds the sources in `tags`, which must be in order, to `values`.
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

  void place(std::size_t index, double circulation, const lanes::Source<T>& source) {
    sources_[index] = source;
    const auto strength = static_cast<T>(std::abs(circulation) / (4 * std::numbers::pi));
    const std::array column{source.left.x,    source.left.y, source.left.z,
                            source.edge.x,    source.edge.y, source.edge.z,
                            source.smoothing, strength,      1 / std::sqrt(source.length2),
                            to_tag<T>(index)};
    for (std::size_t row = 0; row < column.size(); ++row) {
      candidates_.rows()[row][index] = column[row];
    }
  }

  static Vector3d choose_origin(const Segments& segments) {
    Bounds<double> bounds;
    for (const Vector3d& end : segments.left) bounds.extend(end);
    for (const Vector3d& end : segments.right) bounds.extend(end);
    return origin_near(bounds);
  }

  const Simd<T>* simd_ = &simd<T>();
  Model model_ = Model::core;
  Vector3d origin_ = Vector3d::Zero();
  std::vector<lanes::Source<T>> sources_;
  std::array<Class, thinnest + 1> classes_;
  std::vector<std::uint8_t> class_of_;
  RowBuffer<T> candidates_;
};

}  // namespace vortica::cpu
