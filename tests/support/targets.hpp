#pragma once

#include <hwy/targets.h>

#include "support/catch.hpp"
#include "vortica/vortex/cpu/simd.hpp"

namespace vortica::test {

/// Runs `check` with each instruction set that this processor has.
template <class Check>
void on_every_target(const Check& check) {
  struct Restore {
    ~Restore() { hwy::SetSupportedTargetsForTest(0); }
  } const restore;
  const std::int64_t supported = hwy::SupportedTargets();
  std::string last;
  // The best target is the lowest bit. Without it, the next that was compiled takes over.
  for (std::int64_t left = supported; left != 0; left &= left - 1) {
    hwy::SetSupportedTargetsForTest(left);
    if (cpu::simd_target() == last) continue;
    last = cpu::simd_target();
    INFO("on " << last);
    check();
  }
  // Highway falls back to plain code, or in later versions to the least that every processor has.
  CHECK_THAT(last, says("SCALAR") || says("EMU128") || says("SSE2") || says("NEON"));
}

}  // namespace vortica::test
