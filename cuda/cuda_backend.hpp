#pragma once

#include <map>
#include <mutex>
#include <set>

#include "births.hpp"
#include "diffusion.hpp"
#include "segment_mover.hpp"
#include "tracer_mover.hpp"

namespace vortica::device {

template <Real T>
class CudaBackend final : public Backend<T> {
 public:
  explicit CudaBackend(std::optional<int> multiprocessors) : gpu_(multiprocessors) {}

  [[nodiscard]] std::string name() const override { return "cuda"; }
  [[nodiscard]] std::string detail() const override { return gpu_name(gpu_.index()); }

  void add_segments(const ChainedSegments& segments, const Birth& birth) override {
    add_to(segments_, [&] { device::add_segments(gpu_, segments_, segments, birth); });
  }

  void add_tracers(std::span<const Vector3<T>> points, std::uint8_t kind, float soot,
                   const Birth& birth) override {
    add_to(tracers_, [&] { device::add_tracers(gpu_, tracers_, points, kind, soot, birth); });
    kinds_.insert(kind);
  }

  void emit_rings(const RingBatch& batch, const Birth& birth) override {
    add_to(segments_, [&] { device::emit_rings(gpu_, segments_, batch, birth); });
  }

  void emit_tracers(EmitterId emitter, const TracerBatch& batch, std::uint8_t kind,
                    const Birth& birth) override {
    add_to(tracers_, [&] {
      Mesh<Buffer>& mesh = meshes_[emitter];
      if (batch.sampler.shape == Shape::mesh && mesh.triangles.size() == 0)
        upload(gpu_, batch.sampler.mesh, mesh);
      TracerBatch own = batch;
      own.sampler.mesh = view_of<Mesh<ChannelView>>(mesh);
      device::emit_tracers(gpu_, tracers_, own, kind, birth);
    });
    kinds_.insert(kind);
  }

  void forget(EmitterId emitter) override { meshes_.erase(emitter); }

  void advect_tracers(const Conditions& conditions) override {
    change([&] {
      move_tracers(gpu_, view_of<Tracers<T, Span>>(tracers_), kinds_,
                   view_of<SegmentView>(segments_), conditions,
                   obstacles_.collider(gpu_, conditions.walls));
    });
  }

  Pace advect_segments(const Conditions& conditions, const Pace& before) override {
    Pace pace = before;
    change([&] {
      pace = move_segments<T>(gpu_, view_of<LiveSegmentTable<Span>>(segments_), conditions,
                              obstacles_.collider(gpu_, conditions.walls), before);
    });
    return pace;
  }

  void diffuse(const Conditions& conditions) override {
    const Scene& scene = conditions.scene;
    if (scene.viscosity == 0) return;
    change([&] {
      if (scene.chosen_diffusion() == Diffusion::spread) {
        return spread_cores(gpu_, segments_.core_radius.span(), scene.viscosity, conditions.dt);
      }
      const Collider collider = obstacles_.collider(gpu_, conditions.walls);
      const auto before =
          collider.empty() ? SegmentTable<Span>() : copy_of(gpu_, view_of<SegmentView>(segments_));
      exchange_strengths(gpu_, view_of<SegmentTable<Span>>(segments_), scene, conditions.dt);
      if (!collider.empty())
        confine_segments(gpu_, view_of<LiveSegmentTable<Span>>(segments_), before, collider);
    });
  }

  void replace_segments(LiveSegments&& segments) override {
    change([&] { upload(gpu_, segments, segments_); });
  }

  void expire(double time) override {
    change([&] {
      device::expire(gpu_, segments_, time);
      device::expire(gpu_, tracers_, time);
    });
  }

  [[nodiscard]] std::size_t segment_count() const override { return segments_.size(); }
  [[nodiscard]] std::size_t tracer_count() const override { return tracers_.size(); }
  [[nodiscard]] const LiveSegments& segments() const override {
    return refreshed(segments_, segment_copy_);
  }
  [[nodiscard]] const Tracers<T>& tracers() const override {
    return refreshed(tracers_, tracer_copy_);
  }

  [[nodiscard]] DeviceView<T> view() const override {
    return {gpu_.index(), view_of<LiveSegmentTable<ChannelView>>(segments_),
            view_of<Tracers<T, ChannelView>>(tracers_)};
  }

  void restore(LiveSegments&& segments, Tracers<T>&& tracers) override {
    change([&] {
      reserve(gpu_, tracers_, tracers.size());
      upload(gpu_, segments, segments_);
      upload(gpu_, tracers, tracers_);
    });
    kinds_ = {tracers.kind.begin(), tracers.kind.end()};
  }

 private:
  /// The host's copy of a table.
  template <class Table>
  struct Copy {
    Table table;
    bool fresh = true;
  };

  template <class Job>
  void change(const Job& job) {
    segment_copy_.fresh = tracer_copy_.fresh = false;
    gpu_.run(job);
  }

  /// If the job fails, the table is as it was.
  template <class Buffers, class Job>
  void add_to(Buffers& table, const Job& job) {
    const std::size_t size = table.size();
    try {
      change(job);
    } catch (...) {
      Buffers::for_each_channel(table,
                                [&](std::string_view, auto& values) { values.resize(size); });
      throw;
    }
  }

  template <class Buffers, class Table>
  const Table& refreshed(const Buffers& buffers, Copy<Table>& copy) const {
    const std::scoped_lock lock(copying_);  // Several threads may read a simulation at once.
    if (!copy.fresh) download(gpu_, buffers, copy.table);
    copy.fresh = true;
    return copy.table;
  }

  Gpu gpu_;
  SegmentBuffers segments_;
  TracerBuffers<T> tracers_;
  std::set<std::uint8_t> kinds_;  ///< Those that any tracer has had.
  std::map<EmitterId, Mesh<Buffer>> meshes_;
  ObstacleCopy obstacles_;
  mutable std::mutex copying_;
  mutable Copy<LiveSegments> segment_copy_;
  mutable Copy<Tracers<T>> tracer_copy_;
};

}  // namespace vortica::device
