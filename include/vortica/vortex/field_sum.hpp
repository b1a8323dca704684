#pragma once

#include <memory>
#include <span>

#include "vortica/core/progress.hpp"
#include "vortica/vortex/backend_choice.hpp"
#include "vortica/vortex/preparation.hpp"
#include "vortica/vortex/quantities.hpp"
#include "vortica/vortex/segments.hpp"

namespace vortica {

/// The back end of a `Field`: it holds prepared segments, and sums them at points of the host's.
template <Real T>
class FieldSum {
 public:
  struct Request {
    lanes::Quantity quantity;
    std::span<const Vector3<T>> points;  ///< Valid, and at least one.
    std::span<T> result;                 ///< Takes the components, point after point.
    double tolerance;
    Progress* progress;  ///< May be null.
  };

  FieldSum() = default;
  FieldSum(const FieldSum&) = delete;
  FieldSum& operator=(const FieldSum&) = delete;
  virtual ~FieldSum() = default;

  /// Returns whether the fast sum was used.
  virtual bool run(const Request& request) = 0;
};

/// Throws a `SettingError` if the choice is `cuda` and no GPU can be used.
template <Real T>
std::unique_ptr<FieldSum<T>> make_field_sum(BackendChoice choice, const Segments& segments,
                                            const KernelChoice& kernel, const Threads& threads);

}  // namespace vortica
