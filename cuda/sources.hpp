#pragma once

#include <numbers>
#include <span>

#include "algorithms.hpp"
#include "bundle.hpp"
#include "vortica/vortex/preparation.hpp"
#include "vortica/vortex/smoothness.hpp"

namespace vortica::device {

/// A segment made ready for the sums. The alignment lets a thread load 16 bytes at a time.
template <Real T>
struct alignas(16) Source {
  lanes::Source<T> terms;
  T strength;  ///< |circulation| / (4 pi)
  T inverse_length;
  T short_form_error;  ///< m/s; the most that the short form's rounding can cost.
  lanes::Kernel kernel;

  template <class V>
  [[nodiscard]] VORTICA_FORMULA lanes::Candidate<V> candidate() const {
    return {lanes::broadcast<V>(terms.left), lanes::broadcast<V>(terms.edge), V(terms.smoothing),
            V(strength), V(inverse_length)};
  }
};

template <Real T>
struct Sources {
  std::span<Source<T>> all;
  Model model;
  Vector3d origin;  ///< Points must be given relative to this.
};

using SegmentView = SegmentTable<ChannelView>;

inline Vector3d choose_origin(Gpu& gpu, const SegmentView& segments) {
  return origin_near(
      enclose_all<double>(gpu, segments.size(), [=] VORTICA_HOST_DEVICE(Index i) -> Extent<double> {
        return Extent<double>::of(Bounds<double>(segments.left[i]).extend(segments.right[i]));
      }));
}

template <Real T>
VORTICA_HOST_DEVICE Source<T> prepare_source(const Vector3d& left, const Vector3d& right,
                                             double circulation, double smoothing, Model model,
                                             const Vector3d& origin) {
  const double length2 = (right - left).squaredNorm();
  const double slenderness2 = length2 / smoothing;
  lanes::Kernel kernel = lanes::Kernel::paper;
  if (model == Model::core) {
    const bool is_short =
        slenderness2 <= lanes::longest_short_segment * lanes::longest_short_segment;
    kernel = is_short ? lanes::Kernel::short_core : lanes::Kernel::thin_core;
  }
  const double error = slenderness2 <= most_slender_short_form2
                           ? short_form_rounding<T> *
                                 std::sqrt(short_form_sensitivity2(length2, smoothing, circulation))
                           : std::numeric_limits<double>::infinity();
  return {.terms = lanes::make_source<T>(left, right, circulation, smoothing, origin),
          .strength = static_cast<T>(std::abs(circulation) / (4 * std::numbers::pi)),
          .inverse_length = static_cast<T>(1 / std::sqrt(length2)),
          .short_form_error = static_cast<T>(error),
          .kernel = kernel};
}

/// In scratch memory, and in the segments' order.
template <Real T>
Sources<T> prepare_sources(Gpu& gpu, const SegmentView& segments, const KernelChoice& choice,
                           const Vector3d& origin) {
  const std::span<Source<T>> sources = gpu.scratch<Source<T>>(segments.size());
  for_each(gpu, sources.size(), [=] VORTICA_HOST_DEVICE(std::size_t i) {
    const Vector3d& left = segments.left[i];
    const Vector3d& right = segments.right[i];
    // One that induces nothing may have no direction, so a unit segment of no strength stands in.
    const bool idle = induces_nothing<T>((right - left).squaredNorm(), segments.circulation[i]);
    sources[i] = prepare_source<T>(
        left, idle ? Vector3d(left + Vector3d(1, 0, 0)) : right, idle ? 0 : segments.circulation[i],
        idle ? 1 : choice.smoothing(segments.core_radius[i]), choice.model, origin);
  });
  return {sources, choice.model, origin};
}

/// A copy in scratch memory, in which thin segments take the quicker, short form if its rounding
/// stays under `error` (m/s).
template <Real T>
Sources<T> with_less_care(Gpu& gpu, const Sources<T>& sources, T error) {
  const std::span<Source<T>> quick = gpu.scratch<Source<T>>(sources.all.size());
  for_each(gpu, quick.size(), [=] VORTICA_HOST_DEVICE(std::size_t i) {
    quick[i] = sources.all[i];
    if (quick[i].kernel == lanes::Kernel::thin_core && quick[i].short_form_error < error) {
      quick[i].kernel = lanes::Kernel::short_core;
    }
  });
  return {quick, sources.model, sources.origin};
}

}  // namespace vortica::device
