#pragma once

#include <utility>

#include "vortica/vortex/cpu/cpu_backend.hpp"

namespace vortica {

/// Works on a GPU until its memory runs out, and from then on on the CPU.
template <Real T>
class OverflowBackend final : public Backend<T> {
 public:
  OverflowBackend(std::unique_ptr<Backend<T>> gpu, Threads threads)
      : current_(std::move(gpu)), threads_(std::move(threads)) {}

  [[nodiscard]] std::string name() const override { return current_->name(); }
  [[nodiscard]] std::string detail() const override { return current_->detail(); }

  void add_segments(const ChainedSegments& segments, const Birth& birth) override {
    attempt([&] { current_->add_segments(segments, birth); });
  }
  void add_tracers(std::span<const Vector3<T>> points, std::uint8_t kind, float soot,
                   const Birth& birth) override {
    attempt([&] { current_->add_tracers(points, kind, soot, birth); });
  }
  void emit_rings(const RingBatch& batch, const Birth& birth) override {
    attempt([&] { current_->emit_rings(batch, birth); });
  }
  void emit_tracers(EmitterId emitter, const TracerBatch& batch, std::uint8_t kind,
                    const Birth& birth) override {
    attempt([&] { current_->emit_tracers(emitter, batch, kind, birth); });
  }
  void forget(EmitterId emitter) override { current_->forget(emitter); }

  void advect_tracers(const Conditions& conditions) override {
    attempt([&] { current_->advect_tracers(conditions); });
  }
  Pace advect_segments(const Conditions& conditions, const Pace& before) override {
    return attempt([&] { return current_->advect_segments(conditions, before); });
  }
  void diffuse(const Conditions& conditions) override {
    attempt([&] { current_->diffuse(conditions); });
  }
  void replace_segments(LiveSegments&& segments) override {
    attempt([&] { current_->replace_segments(std::move(segments)); });
  }
  void expire(double time) override {
    attempt([&] { current_->expire(time); });
  }

  [[nodiscard]] std::size_t segment_count() const override { return current_->segment_count(); }
  [[nodiscard]] std::size_t tracer_count() const override { return current_->tracer_count(); }
  [[nodiscard]] const LiveSegments& segments() const override { return current_->segments(); }
  [[nodiscard]] const Tracers<T>& tracers() const override { return current_->tracers(); }
  [[nodiscard]] DeviceView<T> view() const override { return current_->view(); }

  void restore(LiveSegments&& segments, Tracers<T>&& tracers) override {
    attempt([&] { current_->restore(std::move(segments), std::move(tracers)); });
  }

 private:
  template <class Call>
  auto attempt(const Call& call) {
    try {
      return call();
    } catch (const OutOfDeviceMemory& error) {
      auto other = std::unique_ptr<Backend<T>>(new cpu::CpuBackend<T>(threads_, error.what()));
      other->restore(LiveSegments(segments()), Tracers<T>(tracers()));
      current_.swap(other);  // The arguments may be the GPU's own copies, so it outlives the call.
      return call();
    }
  }

  std::unique_ptr<Backend<T>> current_;
  Threads threads_;
};

}  // namespace vortica
