#pragma once

// For hosts that keep a GPU's arrays without calling CUDA themselves. Both calls first wait for all
// work on the device, and their copies are complete on return.

#include <cstddef>
#include <memory>
#include <span>

namespace vortica {

/// A copy of `bytes`, which are on that CUDA device, in new memory there.
std::shared_ptr<void> copy_within_gpu(int gpu, std::span<const std::byte> bytes);

/// Fills `to`, in the host's memory, from that device's.
void copy_from_gpu(int gpu, const void* from, std::span<std::byte> to);

}  // namespace vortica
