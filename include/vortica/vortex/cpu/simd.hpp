#pragma once

// The inner loops. src/simd compiles them once for each instruction set, and `simd<T>()` picks the
// best that the processor has. Unless a loop says otherwise it reads and writes whole registers, up
// to `padded(count)`.

#include <array>
#include <cmath>
#include <cstddef>
#include <span>
#include <string>

#include "vortica/vortex/cpu/rows.hpp"
#include "vortica/vortex/quantities.hpp"
#include "vortica/vortex/smoothness.hpp"
#include "vortica/vortex/tolerance.hpp"

namespace vortica::cpu {

/// Nodes and coefficients are stored in planes of constant z, in which x runs fastest. Each plane
/// is padded to whole registers.
constexpr std::size_t plane_size(std::size_t order) { return padded(order * order); }

/// A linear map along each axis: row `axis * order + i` holds the weights of input `i`, for each
/// output in a plane (x and y) or for each plane (z).
template <Real T>
using AxisMaps = Rows<T>;

/// The nodes of [-1, 1]³.
template <Real T>
struct NodeTable {
  std::size_t order;
  Rows<T> grid;     ///< The rows x and y of a plane, and the row z of the planes.
  const T* scales;  ///< Of the Lagrange polynomials: 1 / product of (node - other node).
};

template <Real T>
std::array<T, highest_order> lagrange_scales(std::span<const T> nodes) {
  std::array<T, highest_order> scales{};
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    double product = 1;
    for (std::size_t k = 0; k < nodes.size(); ++k)
      product *= k == i ? 1 : double{nodes[i]} - nodes[k];
    scales[i] = static_cast<T>(1 / product);
  }
  return scales;
}

/// The number of points at which a box's polynomial is checked.
inline constexpr std::size_t probe_count = widest_register;

/// How `Simd::add_sources` is to sum.
struct Formula {
  lanes::Kernel kernel;
  lanes::Quantity quantity;
  bool rough;  ///< Leaves the processor's estimates of reciprocals unrefined.
};

/// `count` points, or a stack of `planes` of them: then x and y are given once, z once a plane, and
/// the values of a plane follow those of the last.
template <Real T>
struct Targets {
  Rows<T> points;
  std::size_t count;
  std::size_t planes = 0;
};

template <Real T>
struct Partition {
  std::size_t below;  ///< How many points went to the front.
  std::array<Bounds<T>, 2> bounds;
};

/// How much of the error a box may take on.
template <Real T>
struct Allowance {
  T each;
  T total;
};

/// Writes one column of candidates.
template <Real T>
VORTICA_FORMULA void put_candidate(const lanes::Candidate<T>& from, std::size_t tag, Rows<T> to) {
  const std::array column{from.left.x,         from.left.y,   from.left.z,    from.edge.x,
                          from.edge.y,         from.edge.z,   from.smoothing, from.strength,
                          from.inverse_length, to_tag<T>(tag)};
  VORTICA_UNROLL
  for (std::size_t row = 0; row < column.size(); ++row) *to[row] = column[row];
}

template <Real T>
void put_candidate(const lanes::Source<T>& source, std::size_t tag, Rows<T> to) {
  const T inverse_length = 1 / std::sqrt(source.length2);
  put_candidate(lanes::Candidate<T>{source.left, source.edge, source.smoothing,
                                    source.spin / 3 * inverse_length, inverse_length},
                tag, to);
}

/// A particle passes for a segment far shorter than its cluster's `size`. It is tagged when it
/// is taken. Returns its moment's size.
template <Real T>
T put_candidate(const lanes::Particle<T>& particle, T size, Rows<T> to) {
  const T moment = std::sqrt(dot(particle.moment, particle.moment));
  const T length = size / 64;
  put_candidate(
      lanes::Candidate<T>{
          particle.position, {length, 0, 0}, particle.smoothing, moment / length, 1 / length},
      0, to);
  return moment;
}

/// The rows that `Simd::sift` fills: the errors, and the tags of the smooth and of the rest.
inline constexpr std::size_t error_row = 0;
inline constexpr std::size_t smooth_row = 1;
inline constexpr std::size_t near_row = 2;

template <Real T>
struct Sifted {
  std::size_t smooth_count;
  T limit;     ///< The smooth candidates are those whose errors are below this.
  T estimate;  ///< The sum of their errors.
};

/// A point that carries four weights, for `Simd::sum_gaussians`.
template <Real T>
struct Blob {
  lanes::Triple<T> centre;
  std::array<T, 4> weight;
};

/// An array whose first element has this tag.
template <class Element>
struct Tagged {
  const Element* first;
  std::size_t first_tag;
};

template <Real T>
struct Simd {
  /// Adds the sources whose indices are in `tags` to `values`.
  void (*add_sources)(Formula, const lanes::Source<T>* sources, std::span<const T> tags,
                      const Targets<T>&, Rows<T> values);

  void (*add_particles)(Formula, Tagged<lanes::Particle<T>>, std::span<const T> tags,
                        const Targets<T>&, Rows<T> values);

  /// Shares four weights of each point among the nodes, of which x runs fastest, with no padding.
  /// Rows 0 to 2 place up to `block_size` points in [-1, 1]³. The weights follow, padded with
  /// zeros.
  void (*share_out)(const NodeTable<T>&, Rows<T> points, std::size_t count, Rows<T> shares);

  /// Sets `values` to a Chebyshev series, and returns how far the points reach from the box's
  /// centre, in half sizes.
  T(*evaluate_series)
  (const lanes::Interpolation<T>&, Rows<T> coefficients, Rows<T> points, std::size_t count,
   Rows<T> values);

  /// Applies the maps to each row of `from`.
  void (*transform)(std::size_t order, std::size_t components, AxisMaps<T>, Rows<T> from,
                    Rows<T> to);

  /// Adds the polynomials of one box to the values at the nodes of another.
  void (*inherit)(const NodeTable<T>&, const lanes::Interpolation<T>& outer, Rows<T> from,
                  const lanes::Interpolation<T>& inner, Rows<T> to);

  /// The largest squared difference between `exact` values at the probes and a polynomial.
  /// `weights` gives each node's weight at every probe.
  T(*probe_error2)
  (std::size_t order, std::size_t components, const T* weights, Rows<T> values, Rows<T> exact);

  /// to = scale from + offset + base, on three rows. `base` may be null, or the same as `to`.
  void (*combine)(const lanes::Triple<T>& scale, Rows<T> from, const lanes::Triple<T>& offset,
                  Rows<T> base, std::size_t count, Rows<T> to);

  /// Writes exactly `points.size()` columns: the points less `origin`, tagged from `first_index`.
  Bounds<T> (*load_points)(std::span<const Vector3<T>> points, const lanes::Triple<T>& origin,
                           std::size_t first_index, Rows<T> to);

  /// Adds `dt (velocity + wind)` to exactly these points, and returns whether all stay in range.
  bool (*displace)(std::span<Vector3<T>> points, Vector3<T>* remainders, const Vector3<T>* velocity,
                   const lanes::Triple<T>& wind, T dt);

  /// Copies exactly `count` points, at least `2 * widest_register`, those below `pivot` first.
  Partition<T> (*partition)(Rows<T> from, std::size_t count, std::size_t axis, T pivot, Rows<T> to);

  /// Finds the candidates that are smoothest over the box, as many as the allowance covers.
  Sifted<T> (*sift)(const lanes::Interpolation<T>&, Allowance<T>, Rows<T> candidates,
                    std::size_t count, Rows<T> lists);

  /// Copies the candidates that `sift` found not to be smooth.
  void (*hand_down)(Rows<T> candidates, std::size_t count, Rows<T> lists, T limit, Rows<T> to);

  /// Sets the four rows of `values` to the sum of weight exp(-r²) over the listed blobs within
  /// `cutoff`.
  void (*sum_gaussians)(const Blob<T>* blobs, std::span<const std::uint32_t> list, T cutoff,
                        Rows<T> points, std::size_t count, Rows<T> values);

  /// The relative error of `rough` reciprocals.
  double rough_error;
};

template <Real T>
const Simd<T>& simd();
template <>
const Simd<float>& simd();
template <>
const Simd<double>& simd();

/// The instruction set in use, such as "AVX2".
std::string simd_target();

}  // namespace vortica::cpu
