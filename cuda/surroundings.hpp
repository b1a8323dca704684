#pragma once

// The solids, as the GPU's stages see them. The host solves for the bound segments.

#include "sources.hpp"
#include "table.hpp"

namespace vortica::device {

/// A simulation's obstacles never change, so they are copied once.
class ObstacleCopy {
 public:
  /// It holds until the frame ends.
  Collider collider(Gpu& gpu, const Walls& walls) {
    Collider collider = walls.collider();
    if (collider.empty()) return collider;
    if (!copied_) upload(gpu, collider.table, buffers_);
    copied_ = true;
    const std::span<std::uint8_t> on = gpu.scratch<std::uint8_t>(collider.on.size());
    gpu.upload(collider.on, on);
    collider.table = view_of<ObstacleTable<ChannelView>>(buffers_);
    collider.on = on;
    return collider;
  }

 private:
  ObstacleTable<Buffer> buffers_;
  bool copied_ = false;
};

/// The free segments, the bound ones and their images, in scratch memory if there are solids.
inline SegmentView with_reaction(Gpu& gpu, const SegmentView& free, const Conditions& conditions) {
  if (conditions.walls.empty()) return free;
  const Mirror mirror = conditions.walls.mirror();
  const std::size_t count = free.size() + conditions.bound.size();
  const auto all = scratch_table<SegmentTable<Span>>(gpu, mirror.with_images(count));
  zip_channels(free, all, [&](auto from, auto to) { gpu.copy(from, to); });
  zip_channels(conditions.bound, all,
               [&](const auto& from, auto to) { gpu.upload(from, to.subspan(free.size())); });
  for_each(gpu, all.size() - count,
           [=] VORTICA_HOST_DEVICE(std::size_t i) { mirror.cast_image(all, i); });
  return view_of<SegmentView>(all);
}

/// A copy in scratch memory.
inline SegmentTable<Span> copy_of(Gpu& gpu, const SegmentView& segments) {
  const auto copy = scratch_table<SegmentTable<Span>>(gpu, segments.size());
  zip_channels(segments, copy, [&](auto from, auto to) { gpu.copy(from, to); });
  return copy;
}

inline void confine_segments(Gpu& gpu, const LiveSegmentTable<Span>& segments,
                             const SegmentTable<Span>& before, const Collider& collider) {
  for_each(gpu, segments.size(), [=] VORTICA_HOST_DEVICE(std::size_t i) {
    collider.confine_segment(segments, i, before.left[i], before.right[i]);
  });
}

}  // namespace vortica::device
