#pragma once

// Tracers or cells coloured by a quantity, in place of their materials.

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <vector>

#include "vortica/grid/state.hpp"
#include "vortica/vortex/state.hpp"

namespace vortica::render {

enum class ColourBy : std::uint8_t { material, q, speed, age, temperature, vorticity };

constexpr auto names_of(ColourBy /*any*/) {
  return std::array<std::string_view, 6>{"material", "q",           "speed",
                                         "age",      "temperature", "vorticity"};
}

/// What can colour a grid, or else tracers.
constexpr std::array<ColourBy, 4> colours_of(bool grid) {
  using enum ColourBy;
  return grid ? std::array{material, vorticity, speed, temperature}
              : std::array{material, q, speed, age};
}

inline void require_colour(ColourBy quantity, bool grid) {
  std::string known;
  for (const ColourBy each : colours_of(grid)) {
    if (each == quantity) return;
    known += (known.empty() ? "" : ", ") + std::string(name_of(each));
  }
  throw SettingError("colour", "is \"" + std::string(name_of(quantity)) + "\"; for " +
                                   (grid ? "a grid" : "tracers") + " it must be one of " + known);
}

/// Maps values to colours. Those past either end take that end's.
struct ColourScale {
  double low = 0;
  double high = 1;
  bool diverging = false;  ///< Blue through grey to red, and not violet through green to yellow.

  /// The scale for the next frame, which would be `wanted` on its own. It grows at once but shrinks
  /// only by more than half, so that colours do not flicker.
  [[nodiscard]] ColourScale then(const ColourScale& wanted) const {
    return wanted.high < high && wanted.high > 0.45 * high ? *this : wanted;
  }

  using Stops = std::array<Vector3f, 5>;

  /// Evenly spaced, in sRGB.
  [[nodiscard]] Stops stops() const {
    if (diverging) {
      return {{{0.13F, 0.36F, 0.85F},
               {0.42F, 0.62F, 0.90F},
               {0.80F, 0.80F, 0.80F},
               {0.96F, 0.55F, 0.36F},
               {0.86F, 0.13F, 0.13F}}};
    }
    return {{{0.33F, 0.13F, 0.52F},
             {0.22F, 0.38F, 0.70F},
             {0.13F, 0.62F, 0.60F},
             {0.42F, 0.80F, 0.36F},
             {0.99F, 0.91F, 0.20F}}};
  }
};

/// A value for each tracer or cell. With no values, they show their materials.
struct Colouring {
  std::vector<float> values = {};
  ColourScale scale = {};
};

/// The finite value that this share, less than 1, of a sample of them lie below; 0 if there are
/// none.
template <class Measure = std::identity>
double quantile(const std::vector<float>& values, double share, const Measure& measure = {}) {
  std::vector<float> some;
  for (std::size_t i = 0; i < values.size(); i += values.size() / 4096 + 1) {
    if (std::isfinite(values[i])) some.push_back(measure(values[i]));
  }
  std::ranges::sort(some);
  return some.empty() ? 0
                      : some[static_cast<std::size_t>(share * static_cast<double>(some.size()))];
}

/// A scale with round ends that holds a share of the values: from 0, or else even about it.
inline ColourScale scale_from_zero(const std::vector<float>& values, bool diverging,
                                   double share = 0.9) {
  const double most = quantile(values, share, [](float value) { return std::abs(value); });
  double high = 1;
  if (most > 0) {
    const double decade = std::pow(10, std::floor(std::log10(most)));
    constexpr std::array round{1.0, 2.0, 3.0, 5.0, 10.0};
    high = decade * *std::lower_bound(round.begin(), round.end() - 1, most / decade);
  }
  return {diverging ? -high : 0, high, diverging};
}

/// A scale for values of any sort, which holds nine tenths of them.
inline ColourScale scale_for(const std::vector<float>& values) {
  const ColourScale scale{quantile(values, 0.05), quantile(values, 0.95)};
  const bool crosses_zero = scale.low < 0 && scale.high > 0;
  return crosses_zero || scale.low == scale.high ? scale_from_zero(values, scale.low < 0) : scale;
}

/// Q is in 1/s², speed in m/s with the wind included, and age in s.
template <Real T>
Colouring colouring_of(const Snapshot<T>& snapshot, ColourBy quantity) {
  require_colour(quantity, false);
  const Tracers<T>& tracers = snapshot.tracers;
  std::vector<float> values(quantity == ColourBy::material ? 0 : tracers.size());
  const auto fill = [&](const auto& from, const auto& formula) {
    std::ranges::transform(from, values.begin(),
                           [&](const auto& each) { return static_cast<float>(formula(each)); });
  };
  FieldOptions flow = snapshot.flow;
  flow.tolerance = std::max(flow.tolerance, 1e-2);  // Finer than the eye can tell.
  if (quantity == ColourBy::q) {
    fill(q_criterion(snapshot.segments, tracers.position, flow), std::identity());
  } else if (quantity == ColourBy::speed) {
    fill(velocity(snapshot.segments, tracers.position, flow),
         [](const Vector3<T>& each) { return each.norm(); });
  } else if (quantity == ColourBy::age) {
    fill(tracers.birth, [&](double birth) { return snapshot.time - birth; });
  }
  const ColourScale scale = scale_from_zero(values, quantity == ColourBy::q);
  return {std::move(values), scale};
}

/// In 1/s at a cell, by differences between its neighbours.
template <Real T>
Vector3<T> vorticity_at(const GridSnapshot<T>& snapshot, std::size_t cell) {
  Vector3<T> curl = Vector3<T>::Zero();
  std::size_t stride = 1;
  for (int axis = 0; axis < 3; stride *= snapshot.cells[axis++]) {
    const auto place = static_cast<int>(cell / stride % snapshot.cells[axis]);
    const int back = place > 0 ? 1 : 0;
    const int ahead = place + 1 < snapshot.cells[axis] ? 1 : 0;
    const Vector3<T> change =
        snapshot.velocity[cell + ahead * stride] - snapshot.velocity[cell - back * stride];
    curl += Vector3<T>::Unit(axis).cross(change) /
            static_cast<T>(std::max(back + ahead, 1) * snapshot.cell_size);
  }
  return curl;
}

/// Temperature is in K above the air. A 2D grid's vorticity is positive anticlockwise.
template <Real T>
Colouring colouring_of(const GridSnapshot<T>& snapshot, ColourBy quantity) {
  require_colour(quantity, true);
  validate(snapshot);
  const bool turning = quantity == ColourBy::vorticity && snapshot.is_flat();
  std::vector<float> values(quantity == ColourBy::material ? 0 : snapshot.density.size());
  for (std::size_t i = 0; i < values.size(); ++i) {
    T value = quantity == ColourBy::speed ? snapshot.velocity[i].norm() : snapshot.temperature[i];
    if (quantity == ColourBy::vorticity)
      value = turning ? -vorticity_at(snapshot, i).y() : vorticity_at(snapshot, i).norm();
    values[i] = static_cast<float>(value);
  }
  const ColourScale scale =
      scale_from_zero(values, turning || quantile(values, 0.005) < 0, 0.99);  // Most air is still.
  return {std::move(values), scale};
}

}  // namespace vortica::render
