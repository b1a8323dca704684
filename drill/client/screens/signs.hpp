#pragma once

#include "chart.hpp"

namespace vortica::drill {

struct Sign {
  std::optional<Destination> destination;
  std::string name;          ///< Of a place or an area.
  Vector2d spot;             ///< m; where the thing is
  Eigen::AlignedBox2d area;  ///< m; where its sign is
  const EquipmentKind* kind = nullptr;
};

/// Finds room on a chart for signs, so that none covers another or the trainee.
class Signs {
 public:
  Signs(const Chart& chart, const Vector2d& trainee)
      : scale_(chart.scale), trainee_(area_at(trainee, {lines(1.2F), lines(1.2F)})) {}

  /// Things of one kind that stand together share a sign, until the chart is enlarged.
  void add_icon(const Destination& destination, const Vector2d& spot, double side,
                const EquipmentKind* kind) {
    const auto stands_for_it = [&](const Sign& sign) {
      return sign.kind == kind && (sign.spot - spot).norm() < 1.2 * side / scale_;
    };
    if (std::ranges::none_of(all, stands_for_it))
      all.push_back({destination, {}, spot, find_room(spot, {side, side}), kind});
  }

  /// Each name is shown once.
  void add_name(const std::optional<Destination>& destination, const Vector2d& spot,
                const std::string& name) {
    const ImVec2 size = ImGui::CalcTextSize(name.c_str());
    if (std::ranges::count(all, name, &Sign::name) == 0)
      all.push_back({destination, name, spot, find_room(spot, {size.x + 6, size.y})});
  }

  std::vector<Sign> all;

 private:
  /// Outwards, along a sunflower's spiral.
  [[nodiscard]] Eigen::AlignedBox2d find_room(const Vector2d& spot, const Vector2d& pixels) const {
    Eigen::AlignedBox2d area;
    for (int attempt = 0; attempt < 200; ++attempt) {
      const double away = 0.45 * std::sqrt(attempt) * pixels.y() / scale_;
      area = area_at(spot + away * direction_of(90 + 137.5 * attempt).head<2>(), pixels);
      const auto covers = [&](const Sign& sign) { return sign.area.intersects(area); };
      if (!trainee_.intersects(area) && std::ranges::none_of(all, covers)) break;
    }
    return area;
  }

  [[nodiscard]] Eigen::AlignedBox2d area_at(const Vector2d& middle, const Vector2d& pixels) const {
    const Vector2d half = (pixels.array() + 3) / 2 / scale_;
    return {middle - half, middle + half};
  }

  double scale_;
  Eigen::AlignedBox2d trainee_;
};

}  // namespace vortica::drill
