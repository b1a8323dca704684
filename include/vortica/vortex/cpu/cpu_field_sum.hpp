#pragma once

#include <utility>

#include "vortica/vortex/cpu/summation.hpp"
#include "vortica/vortex/field_sum.hpp"

namespace vortica::cpu {

template <Real T>
class CpuFieldSum final : public FieldSum<T> {
 public:
  CpuFieldSum(const Segments& segments, const KernelChoice& kernel, Threads threads)
      : threads_(std::move(threads)) {
    sources_.assign(segments, kernel, threads_);
  }

  bool run(const typename FieldSum<T>::Request& request) override {
    const Run all{0, request.points.size()};
    return summation_.run(sources_,
                          {.points = request.points,
                           .runs = {&all, 1},
                           .origin = sources_.origin(),
                           .result = request.result.data(),
                           .quantity = request.quantity,
                           .tolerance = request.tolerance,
                           .progress = request.progress},
                          threads_);
  }

 private:
  Threads threads_;
  Sources<T> sources_;
  Summation<T> summation_;
};

}  // namespace vortica::cpu
