#pragma once

#include <algorithm>
#include <string>
#include <utility>

#include "vortica/vortex/backend.hpp"
#include "vortica/vortex/cpu/segment_mover.hpp"
#include "vortica/vortex/cpu/strength_exchange.hpp"
#include "vortica/vortex/cpu/tracer_mover.hpp"

namespace vortica::cpu {

template <Real T>
class CpuBackend final : public Backend<T> {
 public:
  /// `why` is the reason for not using a GPU, if one was wanted.
  explicit CpuBackend(Threads threads, std::string why = {})
      : threads_(std::move(threads)), why_(std::move(why)) {}

  [[nodiscard]] std::string name() const override { return "cpu"; }
  [[nodiscard]] std::string detail() const override {
    return simd_target() + (why_.empty() ? "" : "; " + why_);
  }

  void add_segments(const ChainedSegments& segments, const Birth& birth) override {
    const Run added = grow(segments_, segments.size());
    zip_channels(segments, segments_, [&](const auto& from, auto& to) {
      std::copy_n(from.data(), added.size(), to.data() + added.begin);
    });
    for (std::size_t i = 0; i < added.size(); ++i) birth.start_segment(segments_, added, i);
  }

  void add_tracers(std::span<const Vector3<T>> points, std::uint8_t kind, float soot,
                   const Birth& birth) override {
    const std::vector copy(points.begin(), points.end());  // They may be our own, about to move.
    bear_tracers(copy.size(), kind, soot, birth, [&](std::size_t i) { return copy[i]; });
  }

  void emit_rings(const RingBatch& batch, const Birth& birth) override {
    const Run added = grow(segments_, batch.segment_count());
    for (std::size_t i = 0; i < added.size(); ++i) {
      batch.place(segments_, added.begin + i, i, birth.first_id);
      birth.start_segment(segments_, added, i);
    }
  }

  void emit_tracers(EmitterId /*emitter*/, const TracerBatch& batch, std::uint8_t kind,
                    const Birth& birth) override {
    bear_tracers(batch.count, kind, batch.soot, birth,
                 [&](std::size_t i) -> Vector3<T> { return batch.point(i).cast<T>(); });
  }

  void advect_tracers(const Conditions& conditions) override {
    tracer_mover_.advance(tracers_, segments_, conditions, threads_);
  }

  Pace advect_segments(const Conditions& conditions, const Pace& before) override {
    return segment_mover_.substep(segments_, conditions, before, threads_);
  }

  void diffuse(const Conditions& conditions) override {
    const Scene& scene = conditions.scene;
    if (scene.viscosity == 0) return;
    if (scene.chosen_diffusion() == Diffusion::spread) {
      for (double& core : segments_.core_radius)
        core = spread_core(core, scene.viscosity, conditions.dt);
      return;
    }
    const Collider collider = conditions.walls.collider();
    Segments before;
    if (!collider.empty()) before = segments_;
    exchange_.advance(segments_, scene, conditions.dt, threads_);
    for (std::size_t i = 0; i < before.size(); ++i)
      collider.confine_segment(segments_, i, before.left[i], before.right[i]);
  }

  void replace_segments(LiveSegments&& segments) override { segments_ = std::move(segments); }

  void expire(double time) override {
    const auto alive = [time](double expiry) { return expiry > time; };
    keep_only(segments_, runs_where(segments_.expiry, alive), threads_);
    keep_only(tracers_, runs_where(tracers_.expiry, alive), threads_);
  }

  [[nodiscard]] std::size_t segment_count() const override { return segments_.size(); }
  [[nodiscard]] std::size_t tracer_count() const override { return tracers_.size(); }
  [[nodiscard]] const LiveSegments& segments() const override { return segments_; }
  [[nodiscard]] const Tracers<T>& tracers() const override { return tracers_; }

  [[nodiscard]] DeviceView<T> view() const override {
    return {{},
            view_of<LiveSegmentTable<ChannelView>>(segments_),
            view_of<Tracers<T, ChannelView>>(tracers_)};
  }

  void restore(LiveSegments&& segments, Tracers<T>&& tracers) override {
    segments_ = std::move(segments);
    tracers_ = std::move(tracers);
  }

 private:
  template <class Point>
  void bear_tracers(std::size_t count, std::uint8_t kind, float soot, const Birth& birth,
                    const Point& point) {
    const Run added = grow(tracers_, count);
    threads_.for_pieces(count, 2048, [&](std::size_t begin, std::size_t end) {
      for (std::size_t i = begin; i < end; ++i) {
        tracers_.position[added.begin + i] = point(i);
        birth.start_tracer(tracers_, added, i, kind, soot);
      }
    });
  }

  Threads threads_;
  std::string why_;
  LiveSegments segments_;
  Tracers<T> tracers_;
  TracerMover<T> tracer_mover_;
  SegmentMover<T> segment_mover_;
  StrengthExchange exchange_;
};

}  // namespace vortica::cpu
