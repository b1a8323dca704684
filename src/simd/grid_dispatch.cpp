// The grid's kernels, once for each instruction set, precision and number of dimensions.

#include "simd/targets.hpp"
#include "vortica/grid/advection.hpp"
#include "vortica/grid/combustion.hpp"
#include "vortica/grid/forces.hpp"
#include "vortica/grid/projection.hpp"
#include "vortica/grid/viscosity.hpp"
#include "vortica/vortex/cpu/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/grid_dispatch.cpp"
#include <hwy/foreach_target.h>

#include "simd/pack-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace vortica::cpu::HWY_NAMESPACE {

template <Real T, int D, class Kernel>
HWY_FLATTEN grid::Tally<double> grid_loop(const Kernel& kernel, const grid::Band& band) {
  return grid::sweep_band<Pack<T>, D>(kernel, band);
}

template <Real T, class... Kernel>
const grid::Loops<T>* grid_loops(int dimensions,
                                 const std::tuple<grid::Loop<Kernel>...>* /*the list*/) {
  static constexpr std::array<grid::Loops<T>, 2> both{
      {{grid_loop<T, 2, Kernel>...}, {grid_loop<T, 3, Kernel>...}}};
  return &both.at(dimensions - 2);
}

const grid::Loops<float>* float_grid_loops(int dimensions) {
  return grid_loops<float>(dimensions, static_cast<grid::Loops<float>*>(nullptr));
}

const grid::Loops<double>* double_grid_loops(int dimensions) {
  return grid_loops<double>(dimensions, static_cast<grid::Loops<double>*>(nullptr));
}

}  // namespace vortica::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace vortica::cpu {
HWY_EXPORT(float_grid_loops);
HWY_EXPORT(double_grid_loops);
}  // namespace vortica::cpu

template <>
const vortica::grid::Loops<float>& vortica::grid::loops<float>(int dimensions) {
  using namespace cpu;
  return *HWY_DYNAMIC_DISPATCH(float_grid_loops)(dimensions);
}

template <>
const vortica::grid::Loops<double>& vortica::grid::loops<double>(int dimensions) {
  using namespace cpu;
  return *HWY_DYNAMIC_DISPATCH(double_grid_loops)(dimensions);
}
#endif
