#pragma once

#include "summation.hpp"
#include "table.hpp"

namespace vortica::device {

template <Real T>
class CudaFieldSum final : public FieldSum<T> {
 public:
  CudaFieldSum(const Segments& segments, const KernelChoice& kernel,
               std::optional<int> multiprocessors)
      : gpu_(multiprocessors), kernel_(kernel) {
    gpu_.run([&] {
      upload(gpu_, segments, segments_);
      origin_ = choose_origin(gpu_, view_of<SegmentView>(segments_));
    });
  }

  bool run(const typename FieldSum<T>::Request& host) override {
    bool fast = false;
    gpu_.run([&] {
      const std::span<Vector3<T>> points = gpu_.scratch<Vector3<T>>(host.points.size());
      const std::span<T> result = gpu_.scratch<T>(host.result.size());
      gpu_.upload(host.points, points);
      const Sources<T> sources =
          prepare_sources<T>(gpu_, view_of<SegmentView>(segments_), kernel_, origin_);
      fast = sum<T>(gpu_, sources,
                    {.points = points,
                     .chosen = sequence(gpu_, points.size()),
                     .origin = origin_,
                     .result = result,
                     .quantity = host.quantity,
                     .tolerance = host.tolerance,
                     .progress = host.progress});
      gpu_.download(result, host.result);
    });
    return fast;
  }

 private:
  Gpu gpu_;
  KernelChoice kernel_;
  SegmentTable<Buffer> segments_;
  Vector3d origin_;
};

}  // namespace vortica::device
