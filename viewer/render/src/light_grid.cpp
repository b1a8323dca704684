#include "light_grid.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "bulk.hpp"

namespace vortica::render {
namespace {

/// Empty cells on each side: one for smoothing to spill into, and one that stays clear.
constexpr int border = 2;
constexpr double most_cells_along = 250;  // OpenGL 3.3 promises 3D textures of 256.

using Line = Eigen::Map<Eigen::ArrayXf>;
using Slice = Eigen::Map<Eigen::ArrayXXf>;

/// The cell with which about `count` cover a box, however flat.
double cell_for(const Vector3d& extent, int count) {
  double cell = extent.maxCoeff() / (most_cells_along - 2 * border - 2);
  while (((extent.array() / cell) + 2 * border + 1).prod() > count) cell *= 1.03;
  return cell;
}

}  // namespace

void LightGrid::fill(const Cloud& cloud, std::span<const Material> materials,
                     const Vector3d& to_sun, const Threads& threads) {
  deposit(cloud, materials, threads);
  smooth(threads);
  cast_shadows(to_sun);
}

Eigen::Affine3d LightGrid::to_texture() const {
  return size_.cast<double>().inverse().matrix().asDiagonal() * to_cells_;
}

void LightGrid::lay_out(const Cloud& cloud, const Vector3d& to_sun, int cell_count) {
  int slowest = 0;
  to_sun.cwiseAbs().maxCoeff(&slowest);
  Eigen::Matrix3d turn = Eigen::Matrix3d::Zero();
  turn(0, (slowest + 1) % 3) = turn(1, (slowest + 2) % 3) = 1;
  turn(2, slowest) = to_sun[slowest] > 0 ? -1 : 1;

  std::vector<Vector3d> points;
  for (const Disc& disc : cloud.sample())
    points.emplace_back(turn * (cloud.origin() + disc.position.cast<double>()));
  if (points.empty()) points.emplace_back(turn * cloud.origin());
  Bounds<double> box = bulk_of<double>(points);
  const double margin = box.sizes().maxCoeff() / 40 + 1e-12 * (1e3 + box.center().norm());
  box = {box.min().array() - margin, box.max().array() + margin};

  // Cells that moved would make the light shimmer. So they keep to multiples of their size, and
  // that size is kept for as long as it will do.
  const double wanted = cell_for(box.sizes(), cell_count);
  if (cell_ < wanted || cell_ > 1.25 * wanted) cell_ = 1.08 * wanted;
  const Eigen::Array3d first = (box.min() / cell_).array().floor() - border;
  size_ = ((box.max() / cell_).array().floor() + 1 + border - first).cast<int>();
  to_cells_ = Eigen::Translation3d(-first.matrix()) * Eigen::Affine3d(turn / cell_);
  for (std::vector<float>& grid : deposits_) grid.resize(count());
  density_.resize(count());
  shade_.resize(count());
}

void LightGrid::deposit(const Cloud& cloud, std::span<const Material> materials,
                        const Threads& threads) {
  std::array<float, 256> depths{};  // For each unit of a disc's strength.
  for (std::size_t kind = 0; kind < materials.size(); ++kind) {
    const double area = materials[kind].burns() ? 0 : materials[kind].cross_section;
    depths.at(kind) =
        static_cast<float>(std::min(area * cloud.disc_weight() / (255 * cell_ * cell_), 1e6));
  }

  // In the world's axes, so that there is nothing to turn; and from the first cell past the border.
  const Eigen::Matrix3d back = to_cells_.linear().transpose().cwiseAbs() * cell_;
  const Eigen::Array3f scale = to_cells_.linear().colwise().sum().cast<float>();
  const Eigen::Array3f shift = (back * (to_cells_ * cloud.origin())).cast<float>().array() - border;
  const auto unturned = [&](const Eigen::Array3i& counts) -> Eigen::Array3f {
    return (back * counts.cast<double>().matrix()).array().round().cast<float>();
  };
  const Eigen::Array3f past = unturned(size_ - 2 * border);
  const Eigen::Array3i stride = unturned({1, size_[0], size_[0] * size_[1]}).cast<int>();

  // A disc's cell, or else cell 0. It has no branch, so the compiler takes several discs at a time.
  const auto cell_of = [=](const Disc& disc) {
    int cell = 0;
    int inside = -1;
    for (int axis = 0; axis < 3; ++axis) {
      const float place = disc.position[axis] * scale[axis] + shift[axis];
      const int within = -(static_cast<int>(place >= 0) & static_cast<int>(place < past[axis]));
      const auto held = std::bit_cast<float>(std::bit_cast<int>(place) & within);
      cell += (static_cast<int>(held) + border) * stride[axis];
      inside &= within;
    }
    return cell & inside;
  };

  constexpr std::size_t batch = 512;
  threads.for_each(2, [&](std::size_t half) {
    std::vector<float>& grid = deposits_.at(half);
    std::ranges::fill(grid, 0.0F);
    std::array<int, batch> cells{};
    for (std::size_t first = half * batch; first < cloud.discs().size(); first += 2 * batch) {
      const auto discs =
          cloud.discs().subspan(first, std::min(batch, cloud.discs().size() - first));
      std::ranges::transform(discs, cells.begin(), cell_of);
      for (std::size_t i = 0; i < discs.size(); ++i) {
        const float depth = depths[discs[i].kind] * static_cast<float>(discs[i].strength);
        if (depth > 0) grid[static_cast<std::size_t>(cells[i])] += depth;
      }
    }
    grid[0] = 0;
  });
}

void LightGrid::smooth(const Threads& threads) {
  // Weights of 1, 2, 1 along each axis. Rows can run into each other, since their ends are empty.
  const Eigen::Index row = size_[0];
  const Eigen::Index slice = row * size_[1];
  const auto blur = [](const auto& from, auto&& to, Eigen::Index step) {
    const Eigen::Index inner = from.size() - 2 * step;
    to.head(step) = 0;
    to.segment(step, inner) = from.head(inner) + 2 * from.segment(step, inner) + from.tail(inner);
    to.tail(step) = 0;
  };
  threads.for_pieces(
      static_cast<std::size_t>(size_[2]), 8, [&](std::size_t begin, std::size_t end) {
        Eigen::ArrayXf first(slice);
        Eigen::ArrayXf second(slice);
        for (auto z = static_cast<Eigen::Index>(begin); std::cmp_less(z, end); ++z) {
          const auto at = [&](std::vector<float>& grid, int offset) {
            return Line(grid.data() + std::clamp<Eigen::Index>(z + offset, 0, size_[2] - 1) * slice,
                        slice);
          };
          const auto both = [&](int offset) {
            return at(deposits_[0], offset) + at(deposits_[1], offset);
          };
          first = (both(-1) + 2 * both(0) + both(1)) * (1.0F / 64);
          blur(first, second, 1);
          blur(second, at(density_, 0), row);
        }
      });
}

void LightGrid::cast_shadows(const Vector3d& to_sun) {
  const Vector3d ray = (to_cells_.linear() * to_sun.stableNormalized()).normalized();
  const auto path = static_cast<float>(-1 / ray.z());  // In cells, from one slice to the next.
  const Eigen::Array2f slant = ray.head<2>().cast<float>() * path;
  const int dx = slant.x() > 0 ? 1 : -1;
  const int dy = slant.y() > 0 ? 1 : -1;
  const float u = std::abs(slant.x());
  const float v = std::abs(slant.y());

  const Eigen::Index slice = Eigen::Index{size_[0]} * size_[1];
  const auto inner = [&](auto&& grid, int x = 0, int y = 0) {
    return grid.block(1 + x, 1 + y, size_[0] - 2, size_[1] - 2);
  };
  std::ranges::fill(shade_, 0.0F);
  Eigen::ArrayXXf leaving = Eigen::ArrayXXf::Zero(size_[0], size_[1]);
  for (Eigen::Index z = 1; z < size_[2]; ++z) {
    Slice shade(shade_.data() + z * slice, size_[0], size_[1]);
    inner(shade) = (1 - u) * (1 - v) * inner(leaving) + u * (1 - v) * inner(leaving, dx, 0) +
                   (1 - u) * v * inner(leaving, 0, dy) + u * v * inner(leaving, dx, dy);
    shade = (shade > 1e-6F).select(shade, 0);  // Denormal numbers are slow.
    leaving = shade + path * Slice(density_.data() + z * slice, size_[0], size_[1]);
  }
}

}  // namespace vortica::render
