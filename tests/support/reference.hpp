#pragma once

// Values that were computed without this library.

#include <array>
#include <string_view>

namespace vortica::test {

struct KernelRow {
  std::string_view name;
  std::array<double, 3> left, right;
  double circulation;
  double smoothing;  ///< The core radius, or the paper's R.
  std::array<double, 3> point, velocity;
};

// clang-format off

/// The Rosenhead-Moore line integral, by quadrature in 30 digits.
inline constexpr std::array<KernelRow, 10> core_kernel_rows{{
    {"beside the middle", {0, 0, -0.5}, {0, 0, 0.5}, 1, 0.125, {0.25, 0, 0}, {0, 0.444549835547428, 0}},
    {"inside the core", {0, 0, -0.5}, {0, 0, 0.5}, 1, 0.125, {0.015625, 0, 0.25}, {0, 0.147242798296505, 0}},
    {"oblique", {0.25, -0.5, 1}, {-0.75, 0.5, 1.5}, -2.5, 0.25, {1, 1, 0.5}, {0.0410540079995737, 0.00410540079995737, 0.0738972143992326}},
    {"on the axis", {0, 0, -0.5}, {0, 0, 0.5}, 1, 0.125, {0, 0, 0.25}, {0, 0, 0}},
    {"at an end", {0, 0, -0.5}, {0, 0, 0.5}, 1, 0.125, {0, 0, 0.5}, {0, 0, 0}},
    {"near the axis past an end", {0, 0, -0.5}, {0, 0, 0.5}, 1, 0.125, {0.0009765625, 0, 4}, {0, 1.25118803859571e-06, 0}},
    {"zero length", {1, 2, 3}, {1, 2, 3}, 1, 0.125, {0, 0, 0}, {0, 0, 0}},
    {"long and thin", {0, 0, -32}, {0, 0, 32}, 1, 0.0078125, {0.015625, 0, 3}, {0, 8.14873183955814, 0}},
    {"short and far", {0, 0, 0}, {0, 0, 0.0078125}, 1, 0.125, {300, 200, 100}, {-2.37367726946866e-09, 3.56051590420299e-09, 0}},
    {"no core", {0, 0, -0.5}, {0, 0, 0.5}, 1, 0, {0.25, 0, 0.125}, {0, 0.560393144289858, 0}}}};

/// The paper's equation 4 as printed, in 30 digits.
inline constexpr std::array<KernelRow, 7> paper_kernel_rows{{
    {"beside the middle", {0, 0, -0.5}, {0, 0, 0.5}, 1, 0.001, {0.25, 0, 0}, {0, 0.559442186964953, 0}},
    {"inside the core", {0, 0, -0.5}, {0, 0, 0.5}, 1, 0.001, {0.015625, 0, 0.25}, {0, 1.9913467101724, 0}},
    {"oblique", {0.25, -0.5, 1}, {-0.75, 0.5, 1.5}, -2.5, 0.001, {1, 1, 0.5}, {0.0422294861225536, 0.00422294861225536, 0.0760130750205966}},
    {"on the axis", {0, 0, -0.5}, {0, 0, 0.5}, 1, 0.001, {0, 0, 0.25}, {0, 0, 0}},
    {"at an end", {0, 0, -0.5}, {0, 0, 0.5}, 1, 0.001, {0, 0, 0.5}, {0, 0, 0}},
    {"near the axis past an end", {0, 0, -0.5}, {0, 0, 0.5}, 1, 0.001, {0.0009765625, 0, 4}, {0, 4.92810809308761e-06, 0}},
    {"zero length", {1, 2, 3}, {1, 2, 3}, 1, 0.001, {0, 0, 0}, {0, 0, 0}}}};

struct RingRow {
  int segments;
  double core_radius;
  double vertex_speed;
  double thin_ring_theory;
};

/// The speed of a polygon of radius 1 and circulation 1.
inline constexpr std::array<RingRow, 6> ring_rows{{
    {10, 0.1, 0.151835342528057, 0.269133128288398},
    {64, 0.1, 0.25623028308084, 0.269133128288398},
    {512, 0.1, 0.268480019577183, 0.269133128288398},
    {10, 0.05, 0.153406364166104, 0.324292028326561},
    {64, 0.05, 0.285307014614858, 0.324292028326561},
    {512, 0.05, 0.32335422738312, 0.324292028326561}}};

struct LeapfrogRow {
  double time, radius_a, z_a, radius_b, z_b;
};

/// Two coaxial rings of 64 segments (radius 1, circulation 1, core 0.1, 0.5 apart), by adaptive
/// integration of the eighth order.
inline constexpr std::array<LeapfrogRow, 11> leapfrog_rows{{
    {0, 1, 0, 1, 0.5},
    {1, 0.77130123, 0.63502505, 1.18479443, 0.72507164},
    {2, 0.94502462, 1.37476023, 1.05206747, 0.89181588},
    {3, 1.16405929, 1.66978394, 0.80246771, 1.41779785},
    {4, 1.10004799, 1.79908483, 0.88857529, 2.22924806},
    {5, 0.85187096, 2.22827415, 1.12860211, 2.60179635},
    {6, 0.83399842, 3.05874479, 1.14180982, 2.72135458},
    {7, 1.08439049, 3.51901186, 0.90767273, 3.06678971},
    {8, 1.17306731, 3.65809115, 0.78915202, 3.85927515},
    {9, 0.96385838, 3.92859477, 1.03486272, 4.42115243},
    {10, 0.76742641, 4.6351919, 1.18728821, 4.60575557}}};

// clang-format on

}  // namespace vortica::test
