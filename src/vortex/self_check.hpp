#pragma once

#include "vortica/core/vector.hpp"

namespace vortica {

/// Throws a `RunError` unless one small step on the thread's GPU agrees with the CPU's. A process
/// takes that step once for each GPU and precision.
template <Real T>
void require_sound_gpu();  // NOLINT(misc-no-recursion)

}  // namespace vortica
