#pragma once

#include <algorithm>
#include <numeric>
#include <utility>

#include "vortica/vortex/backend.hpp"
#include "vortica/vortex/cpu/segment_mover.hpp"
#include "vortica/vortex/cpu/strength_exchange.hpp"
#include "vortica/vortex/cpu/tracer_mover.hpp"

namespace vortica::cpu {

template <Real T>
class CpuBackend final : public Backend<T> {
 public:
  explicit CpuBackend(Threads threads) : threads_(std::move(threads)) {}

  [[nodiscard]] std::string name() const override { return "cpu"; }

  void add_segments(const Segments& segments, const Birth& birth) override {
    const Run added = bear(segments_, segments.size(), birth);
    for (std::size_t from = 0, to = added.begin; to < added.end; ++from, ++to) {
      segments_.left[to] = segments.left[from];
      segments_.right[to] = segments.right[from];
      segments_.circulation[to] = segments.circulation[from];
      segments_.core_radius[to] = segments.core_radius[from];
      segments_.birth_length[to] = (segments.right[from] - segments.left[from]).norm();
    }
  }

  void add_tracers(std::span<const Vector3<T>> points, std::uint8_t kind,
                   const Birth& birth) override {
    const std::vector copy(points.begin(), points.end());  // They may be our own, about to move.
    std::ranges::copy(copy, bear_tracers(points.size(), kind, birth));
  }

  void emit_tracers(const TracerBatch& batch, std::uint8_t kind, const Birth& birth) override {
    Vector3<T>* const positions = bear_tracers(batch.count, kind, birth);
    threads_.for_pieces(batch.count, 2048, [&](std::size_t begin, std::size_t end) {
      for (std::size_t i = begin; i < end; ++i) {
        positions[i] = batch.sampler(batch.random.stream(batch.first + i)).template cast<T>();
      }
    });
  }

  void advect_tracers(const Scene& scene) override {
    tracer_mover_.advance(tracers_, segments_, scene, threads_);
  }

  int advect_segments(const Scene& scene) override {
    return segment_mover_.advance(segments_, scene, threads_);
  }

  void diffuse(const Scene& scene) override {
    if (scene.viscosity == 0) return;
    if (scene.chosen_diffusion() == Diffusion::pse) {
      return exchange_.advance(segments_, scene, threads_);
    }
    for (double& core : segments_.core_radius) core = spread_core(core, scene.viscosity, scene.dt);
  }

  void expire(double time) override {
    const auto alive = [time](double expiry) { return expiry > time; };
    keep_only(segments_, runs_where(segments_.expiry, alive), threads_);
    keep_only(tracers_, runs_where(tracers_.expiry, alive), threads_);
  }

  [[nodiscard]] std::size_t segment_count() const override { return segments_.size(); }
  [[nodiscard]] std::size_t tracer_count() const override { return tracers_.size(); }
  [[nodiscard]] const LiveSegments& segments() const override { return segments_; }
  [[nodiscard]] const Tracers<T>& tracers() const override { return tracers_; }
  [[nodiscard]] StepHistory history() const override { return segment_mover_.history(); }

  void restore(LiveSegments segments, Tracers<T> tracers, StepHistory history) override {
    segments_ = std::move(segments);
    tracers_ = std::move(tracers);
    segment_mover_.restore(history);
  }

 private:
  template <class Table>
  static Run bear(Table& table, std::size_t count, const Birth& birth) {
    const Run added = grow(table, count);
    std::iota(table.id.data() + added.begin, table.id.data() + added.end, birth.first_id);
    std::fill_n(table.birth.data() + added.begin, count, birth.time);
    std::fill_n(table.expiry.data() + added.begin, count, birth.expiry);
    return added;
  }

  /// Returns the positions that are left to fill.
  Vector3<T>* bear_tracers(std::size_t count, std::uint8_t kind, const Birth& birth) {
    const Run added = bear(tracers_, count, birth);
    std::fill_n(tracers_.remainder.data() + added.begin, count, Vector3<T>::Zero());
    std::fill_n(tracers_.kind.data() + added.begin, count, kind);
    return tracers_.position.data() + added.begin;
  }

  Threads threads_;
  LiveSegments segments_;
  Tracers<T> tracers_;
  TracerMover<T> tracer_mover_;
  SegmentMover<T> segment_mover_;
  StrengthExchange exchange_;
};

extern template class CpuBackend<float>;
extern template class CpuBackend<double>;

}  // namespace vortica::cpu
