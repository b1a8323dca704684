#include "light_volume.hpp"

#include <algorithm>

#include "model/ship/hull.hpp"

namespace vortica::drill {
namespace {

using Eigen::Array3d;
using Eigen::Array3f;
using Eigen::Array3i;

class LightBaker {
 public:
  LightBaker(const Box& box, double cell)
      : volume_{box, (box.sizes().array() / cell).ceil().max(2).cast<int>(), {}},
        strides_(1, volume_.cells.x(), volume_.cells.x() * volume_.cells.y()),
        size_(volume_.cell_size()),
        blocking_(static_cast<std::size_t>(volume_.cells.prod()), Array3f::Zero()),
        light_(blocking_.size(), Eigen::Array4f::Zero()) {}

  /// Notes, for each axis, the share of each cell that the box stops light from crossing.
  void block(const Box& solid, double strength) {
    if (!overlap(solid, volume_.box)) return;
    const Array3d low = in_cells(solid.min());
    const Array3d high = in_cells(solid.max());
    for_each_cell(low + 1e-6, high - 1e-6, [&](const Array3i& cell, std::size_t i) {
      const Array3d share =
          (high.min(cell.cast<double>() + 1) - low.max(cell.cast<double>())).max(0);
      const Array3d area(share.y() * share.z(), share.z() * share.x(), share.x() * share.y());
      blocking_[i] = (blocking_[i] + (strength * area).cast<float>()).min(1);
    });
  }

  /// A lamp shines mostly downwards.
  void shine(const Lamp& lamp) {
    const Array3d centre = in_cells(lamp.position);
    const Array3f source = centre.max(0.01).min(volume_.cells.cast<double>() - 0.01).cast<float>();
    const Array3f size = size_.cast<float>();
    const auto range = static_cast<float>(lamp.range);
    for_each_cell(centre - lamp.range / size_, centre + lamp.range / size_,
                  [&](const Array3i& cell, std::size_t i) {
                    const Array3f way = source - cell.cast<float>() - 0.5F;
                    const Vector3f to_lamp = (way * size).matrix();
                    const float far = to_lamp.squaredNorm() / (range * range);
                    if (far >= 1) return;
                    const Vector3f unit = to_lamp.normalized();
                    const float strength = 1.3F * static_cast<float>(lamp.power) * (1 - far) *
                                           (1 - far) / (1 + 9 * far) *
                                           (0.4F + 0.6F * std::max(unit.z(), -0.3F)) *
                                           clear_share(cell, way);
                    light_[i] += strength * Eigen::Array4f(unit.x(), unit.y(), unit.z(), 1);
                  });
  }

  /// Light that comes in along an axis, from its high end or its low one. It spreads sideways, and
  /// slowly returns behind what has stopped it, as light from a whole sky would.
  void sweep_sky(int axis, bool from_high, float strength) {
    const int u = axis == 0 ? 1 : 0;
    const int v = axis == 2 ? 1 : 2;
    Eigen::ArrayXXf passed = Eigen::ArrayXXf::Ones(volume_.cells[u] + 2, volume_.cells[v] + 2);
    Eigen::Array4f lean(0, 0, 0, strength);
    lean[axis] = from_high ? strength : -strength;
    for (int step = 0; step < volume_.cells[axis]; ++step) {
      const auto shifted = [&](int du, int dv) {
        return passed.block(1 + du, 1 + dv, volume_.cells[u], volume_.cells[v]);
      };
      const Eigen::ArrayXXf arriving =
          0.2F * (shifted(0, 0) + shifted(-1, 0) + shifted(1, 0) + shifted(0, -1) + shifted(0, 1));
      const int layer = from_high ? volume_.cells[axis] - 1 - step : step;
      for (int b = 0; b < volume_.cells[v]; ++b) {
        for (int a = 0; a < volume_.cells[u]; ++a) {
          const int index = layer * strides_[axis] + a * strides_[u] + b * strides_[v];
          const auto i = static_cast<std::size_t>(index);
          light_[i] += arriving(a, b) * lean;
          passed(a + 1, b + 1) = (0.97F * arriving(a, b) + 0.03F) * (1 - blocking_[i][axis]);
        }
      }
    }
  }

  [[nodiscard]] float mean_light() const {
    double sum = 0;
    for (const Eigen::Array4f& light : light_) sum += light.w();
    return static_cast<float>(sum / static_cast<double>(light_.size()));
  }

  /// Adds light from all around, and dims it in corners. `border` is 1 if the box has walls.
  LightVolume finish(float ambient, float border) && {
    std::vector<float> crowding(blocking_.size());
    std::ranges::transform(blocking_, crowding.begin(),
                           [](const Array3f& each) { return each.maxCoeff(); });
    for (int pass = 0; pass < (border > 0 ? 6 : 3); ++pass) blur(crowding, pass % 3, border);
    volume_.texels.resize(light_.size());
    for (std::size_t i = 0; i < light_.size(); ++i) {
      const float open = std::clamp(1.2F - (border > 0 ? 1.15F : 0.7F) * crowding[i], 0.3F, 1.0F);
      const float total = (0.5F + 0.5F * open) * light_[i].w() + open * ambient;
      volume_.mean += total / static_cast<double>(light_.size());
      Eigen::Array4f coded = 0.5F + 0.5F * open * light_[i] / std::max(total, 1e-6F);
      coded.w() = std::sqrt(total / LightVolume::brightest);
      Eigen::Map<Eigen::Array<std::uint8_t, 4, 1>>(volume_.texels[i].data()) =
          (255 * coded + 0.5F).max(0).min(255).cast<std::uint8_t>();
    }
    return std::move(volume_);
  }

 private:
  [[nodiscard]] Array3d in_cells(const Vector3d& point) const {
    return (point - volume_.box.min()).array() / size_;
  }
  [[nodiscard]] std::size_t index_of(const Array3i& cell) const {
    return static_cast<std::size_t>((cell * strides_).sum());
  }

  template <class Visit>
  void for_each_cell(const Array3d& low, const Array3d& high, const Visit& visit) const {
    const Array3i first = low.max(0).cast<int>();
    const Array3i last = high.floor().cast<int>().min(volume_.cells - 1);
    for (int z = first.z(); z <= last.z(); ++z) {
      for (int y = first.y(); y <= last.y(); ++y) {
        for (int x = first.x(); x <= last.x(); ++x) visit(Array3i(x, y, z), index_of({x, y, z}));
      }
    }
  }

  /// What gets from the lamp to the cell. A deck just over the lamp stops what goes up.
  [[nodiscard]] float clear_share(const Array3i& cell, const Array3f& way) const {
    const int steps = static_cast<int>(std::lrint(way.abs().maxCoeff()));
    if (steps == 0) return 1;
    const Array3f step = way / static_cast<float>(steps);
    Array3f at = cell.cast<float>() + 0.5F;
    const std::size_t lamp = index_of((at + way).cast<int>());
    float clear = way.z() < -0.8F ? 1 - blocking_[lamp].z() : 1;
    for (int i = 1; i < steps && clear > 0; ++i) {
      at += step;
      clear -= (blocking_[index_of(at.cast<int>())] * step.abs()).sum();
    }
    return std::max(clear, 0.0F);
  }

  void blur(std::vector<float>& values, int axis, float border) const {
    const std::vector<float> before = values;
    const auto stride = static_cast<std::size_t>(strides_[axis]);
    for_each_cell(
        Array3d::Zero(), volume_.cells.cast<double>(), [&](const Array3i& cell, std::size_t i) {
          values[i] = (before[i] + (cell[axis] > 0 ? before[i - stride] : border) +
                       (cell[axis] + 1 < volume_.cells[axis] ? before[i + stride] : border)) /
                      3;
        });
  }

  LightVolume volume_;
  Array3i strides_;
  Array3d size_;
  std::vector<Array3f> blocking_;
  std::vector<Eigen::Array4f> light_;  ///< The sum of strength times direction, and of strength.
};

Box open_air_of(const World& world) {
  const Layout& layout = world.layout;
  Box box = grown(bounds_of(layout.ship.hull), 2);
  box.min().z() = layout.ship.hull.depth - 3;
  for (const Obstacle& solid : world.obstacles.all())
    box.max().z() = std::clamp(solid.box.max().z() + 2, box.max().z(), box.min().z() + 60);
  box.max().z() = box.min().z() + std::ceil(box.sizes().z());
  return box;
}

LightBaker baker_of(const World& world, const Box& box, double cell) {
  LightBaker baker(box, cell);
  for (const std::size_t i : world.obstacles.index().near(box)) {
    const Obstacle& obstacle = world.obstacles.all()[i];
    const Piece& solid = world.layout.solids[i];
    // Of a round thing the bounds are too large, and of a bent or slanting one far too large.
    const bool round = solid.kind() == Kind::lathe ||
                       (solid.kind() == Kind::pipe && solid.shape->points.size() == 2);
    if (obstacle.opaque && (obstacle.is_box || round)) baker.block(obstacle.box, round ? 0.4 : 1);
  }
  return baker;
}

}  // namespace

LightVolume bake_light(const World& world, Space space, const Conditions& conditions) {
  const Layout& layout = world.layout;
  const bool open_air = space == layout.rooms.size();
  if (!open_air && layout.rooms[space].name().empty()) return {};
  const Box box = open_air ? open_air_of(world) : layout.rooms[space].box;
  const double cell =
      std::max({0.25, std::cbrt(box.volume() / 150'000), box.sizes().maxCoeff() / 400});
  LightBaker baker = baker_of(world, box, open_air ? 1 : cell);
  for (const Lamp& lamp : layout.lamps) {
    const bool outshone = open_air && !conditions.night;
    if (!outshone && is_live(lamp.supply, conditions) && box.contains(lamp.position) &&
        space_at(layout, lamp.position) == space)
      baker.shine(lamp);
  }
  if (!open_air) {
    const double daylight = layout.rooms[space].shape->daylight * (conditions.night ? 0.01 : 0.6);
    const float bounced = 0.8F * baker.mean_light() + static_cast<float>(daylight) + 0.002F;
    return std::move(baker).finish(bounced, 1);
  }
  if (conditions.night) return std::move(baker).finish(0.014F, 0);
  // The shade is lighter than life, as it seems to an eye that has adapted to it.
  baker.sweep_sky(2, true, 0.1F);
  for (int side = 0; side < 4; ++side)
    baker.sweep_sky(side / 2, side % 2 == 0, side < 2 ? 0.03F : 0.11F);
  return std::move(baker).finish(0.42F, 0);
}

}  // namespace vortica::drill
