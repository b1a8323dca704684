#pragma once

// New elements, made on the GPU from an emitter's settings or copied from the host's arrays.

#include "table.hpp"

namespace vortica::device {

using SegmentBuffers = LiveSegmentTable<Buffer>;
template <Real T>
using TracerBuffers = Tracers<T, Buffer>;

inline void add_segments(Gpu& gpu, SegmentBuffers& buffers, const ChainedSegments& host,
                         const Birth& birth) {
  const Run added = grow(gpu, buffers, host.size());
  const auto segments = view_of<LiveSegmentTable<Span>>(buffers);
  zip_channels(host, segments,
               [&](const auto& from, auto to) { gpu.upload(from, to.subspan(added.begin)); });
  for_each(gpu, added.size(), [=] VORTICA_HOST_DEVICE(std::size_t number) {
    birth.start_segment(segments, added, number);
  });
}

inline void emit_rings(Gpu& gpu, SegmentBuffers& buffers, const RingBatch& batch,
                       const Birth& birth) {
  const Run added = grow(gpu, buffers, batch.segment_count());
  const auto segments = view_of<LiveSegmentTable<Span>>(buffers);
  for_each(gpu, added.size(), [=] VORTICA_HOST_DEVICE(std::size_t number) {
    batch.place(segments, added.begin + number, number, birth.first_id);
    birth.start_segment(segments, added, number);
  });
}

template <Real T>
void add_tracers(Gpu& gpu, TracerBuffers<T>& buffers, std::span<const Vector3<T>> host,
                 std::uint8_t kind, float soot, const Birth& birth) {
  const Run added = grow(gpu, buffers, host.size());
  const auto tracers = view_of<Tracers<T, Span>>(buffers);
  gpu.upload(host, tracers.position.subspan(added.begin));
  for_each(gpu, added.size(), [=] VORTICA_HOST_DEVICE(std::size_t number) {
    birth.start_tracer(tracers, added, number, kind, soot);
  });
}

/// The batch's mesh must be on the GPU.
template <Real T>
void emit_tracers(Gpu& gpu, TracerBuffers<T>& buffers, const TracerBatch& batch, std::uint8_t kind,
                  const Birth& birth) {
  const Run added = grow(gpu, buffers, batch.count);
  const auto tracers = view_of<Tracers<T, Span>>(buffers);
  for_each(gpu, added.size(), [=] VORTICA_HOST_DEVICE(std::size_t number) {
    tracers.position[added.begin + number] = batch.point(number).template cast<T>();
    birth.start_tracer(tracers, added, number, kind, batch.soot);
  });
}

}  // namespace vortica::device
