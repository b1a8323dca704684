#pragma once

// Registers of unknown size (SVE, RISC-V) cannot be members of a `Pack`; such machines take NEON or
// plain code. Processors that stop at SSSE3 are too old to be worth the compile time.
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
