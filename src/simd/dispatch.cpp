// Highway includes this file once for each instruction set, and picks one at run time.

#include "simd/targets.hpp"
#include "vortica/core/range.hpp"
#include "vortica/vortex/cpu/simd.hpp"
#include "vortica/vortex/diffusion.hpp"
#include "vortica/vortex/integrators.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/dispatch.cpp"
#include <hwy/foreach_target.h>

#include "simd/series-inl.hpp"
#include "simd/sharing-inl.hpp"
#include "simd/sifting-inl.hpp"
#include "simd/sorting-inl.hpp"
#include "simd/stepping-inl.hpp"
#include "simd/sums-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace vortica::cpu::HWY_NAMESPACE {

template <Real T>
constexpr Simd<T> loops{.add_sources = add_sources<T>,
                        .add_particles = add_particles<T>,
                        .share_out = share_out<T>,
                        .evaluate_series = evaluate_series<T>,
                        .transform = transform<T>,
                        .inherit = inherit<T>,
                        .probe_error2 = probe_error2<T>,
                        .combine = combine<T>,
                        .load_points = load_points<T>,
                        .displace = displace<T>,
                        .partition = partition<T>,
                        .sift = sift<T>,
                        .hand_down = hand_down<T>,
                        .sum_gaussians = sum_gaussians<T>,
                        .rough_error = can_estimate<T> ? estimate_error : 0};

const Simd<float>* float_loops() { return &loops<float>; }
const Simd<double>* double_loops() { return &loops<double>; }
const char* target_name() { return hwy::TargetName(HWY_TARGET); }

}  // namespace vortica::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace vortica::cpu {

HWY_EXPORT(float_loops);
HWY_EXPORT(double_loops);
HWY_EXPORT(target_name);

template <>
const Simd<float>& simd() {
  return *HWY_DYNAMIC_DISPATCH(float_loops)();
}

template <>
const Simd<double>& simd() {
  return *HWY_DYNAMIC_DISPATCH(double_loops)();
}

std::string simd_target() { return HWY_DYNAMIC_DISPATCH(target_name)(); }

}  // namespace vortica::cpu
#endif
