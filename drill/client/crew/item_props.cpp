#include "item_props.hpp"

#include <algorithm>

namespace vortica::drill {
namespace {

constexpr double lance_length = 1;      // m
constexpr double monitor_height = 0.5;  // m, of its pivot

/// An item, and whoever holds it.
struct Handling {
  const Item& item;
  const Person* holder = nullptr;
  bool first_person = false;
};

Grip grip_on(const Pose& prop, const Vector3d& at, const Vector3d& bar) {
  return {prop * at, prop.linear() * bar};
}

/// Upright at `height` above the item's position.
Pose pose_standing(const Item& item, double height) {
  return pose_facing(item.position + upwards(height), heading_of(item.way));
}

/// For what is borne in front of the body. The viewer has it higher, where its top can be seen.
Pose pose_borne(const Person& holder, bool first_person, double left) {
  if (first_person) return sight_of(holder) * shifted({0.62, 2 * left, -0.23});
  return pose_facing(holder.stance.feet, holder.stance.heading) * shifted({0.36, left, 1.08});
}

std::string_view extinguisher_kind(const Item& item, const Layout& layout) {
  return item.source < layout.controls.size() ? layout.controls[item.source].serves : "";
}

Pose extinguisher_pose(const Handling& handling) {
  const auto& [item, holder, first_person] = handling;
  if (holder == nullptr) return pose_standing(item, 0.6);
  if (first_person || item.lifted) return pose_borne(*holder, first_person, 0.1) * turned_left(-65);
  return pose_facing(holder->stance.feet, holder->stance.heading) * shifted({0.12, 0.3, 0.85});
}

Grips place_extinguisher(PropList& props, const Handling& handling, std::string_view kind) {
  const Item& item = handling.item;
  const Pose body = extinguisher_pose(handling);
  if (!props.add(std::string("item_extinguisher_").append(kind), body))
    props.add("item_extinguisher", body);
  props.add("item_extinguisher_lever",
            body * shifted({0.015, 0, 0.02}) * tipped_forward(item.open ? 0 : 22));
  if (item.pinned) props.add("item_extinguisher_pin", body);

  const bool aimed = handling.holder != nullptr && item.lifted;
  const Pose horn = aimed ? pose_along(item.position, item.way)
                          : body * shifted({0.145, 0, -0.27}) * tipped_forward(90);
  if (!props.add(std::string("item_horn_").append(kind), horn)) props.add("item_horn", horn);
  const Vector3d outlet = body * Vector3d(0.03, 0, -0.015);
  const Vector3d inlet = horn * Vector3d(-0.05, 0, 0);
  const Vector3d leaving = outlet + 0.05 * front_of(body);
  const Vector3d arriving = inlet - 0.06 * front_of(horn);
  const Vector3d slack = aimed ? upwards(-0.16) : Vector3d(0.03 * front_of(body) + upwards(0.03));
  const Vector3d bight = (leaving + arriving) / 2 + slack;
  props.add_tube("item_horn_hose", std::array{outlet, leaving, bight, arriving, inlet});

  Grips grips{grip_on(body, {-0.09, 0, 0}, Vector3d::UnitX()), {}};
  if (aimed) grips[1] = grip_on(horn, {0.02, 0, 0}, Vector3d::UnitX());
  return grips;
}

Pose lance_pose(const Item& lance) {
  const double beyond = lance.holder ? 0.75 * lance_length : 0;
  return pose_along(lance.position, lance.way) * shifted({beyond, 0, 0});
}

Grips place_lance(PropList& props, const Item& lance) {
  const Pose tip = lance_pose(lance);
  props.add("item_lance", tip);
  return {grip_on(tip, {-0.66, 0, 0}, Vector3d::UnitX()),
          grip_on(tip, {-0.85, 0, 0}, Vector3d::UnitX())};
}

Pose monitor_pose(const Handling& handling) {
  const auto& [item, holder, first_person] = handling;
  if (holder == nullptr) return pose_standing(item, monitor_height);
  return pose_borne(*holder, first_person, 0) * turned_left(-90);
}

Grips place_monitor(PropList& props, const Handling& handling) {
  const Pose pivot = monitor_pose(handling);
  const double raised = handling.holder == nullptr ? pitch_of(handling.item.way) : 0;
  props.add("item_monitor", pivot);
  props.add("item_monitor_barrel", pivot * tipped_forward(-raised));
  return {grip_on(pivot, {-0.2, 0, 0}, Vector3d::UnitX()),
          grip_on(pivot, {0.18, -0.02, 0}, -Vector3d::UnitX())};
}

Grips place_coil(PropList& props, const Handling& handling) {
  const auto& [item, holder, first_person] = handling;
  const Pose coil = holder == nullptr ? pose_standing(item, 0.045)
                                      : pose_borne(*holder, first_person, 0) *
                                            shifted(upwards(-0.12)) * tipped_forward(-70);
  props.add("item_hose_coil", coil);
  return {grip_on(coil, {0.12, 0.19, 0.02}, Vector3d::UnitX()),
          grip_on(coil, {0.12, -0.19, 0.02}, Vector3d::UnitX())};
}

Grips place_nozzle(PropList& props, const Item& hose) {
  const Pose nozzle = pose_along(hose.position, hose.way);
  props.add("item_nozzle", nozzle);
  props.add("item_nozzle_lever",
            nozzle * shifted({0.08, 0, 0}) * tipped_forward(hose.open ? -40 : 40));
  props.add("item_nozzle_tip",
            nozzle * shifted({hose.spraying ? muzzle_length - 0.025 : muzzle_length, 0, 0}) *
                Eigen::AngleAxisd(hose.spraying ? -60 * degree : 0, Vector3d::UnitX()));
  return {grip_on(nozzle, {0.13, 0.035, -0.035}, Vector3d::UnitX()),
          grip_on(nozzle, {0.02, 0, -0.08}, Vector3d::UnitZ())};
}

/// Where a hose joins the item, facing the way that the water goes.
Pose inlet_of(const Handling& handling) {
  const Item& item = handling.item;
  if (item.kind == Device::lance) return lance_pose(item) * shifted({-lance_length, 0, 0});
  if (item.kind == Device::monitor)
    return monitor_pose(handling) * shifted({-0.22, 0, 0.08 - monitor_height});
  return pose_along(item.position, item.way) * shifted({-0.04, 0, 0});
}

/// Its last links give way to a straight lead into what it feeds.
void place_run(PropList& props, const Item& hose, const Handling& fed) {
  constexpr double lead = 0.1;  // m
  const Pose inlet = inlet_of(fed);
  std::vector<Vector3d> points = hose.hose.points;
  const Vector3d end = points.back();
  const double taken = (inlet.translation() - end).norm() + 2 * lead;
  while (points.size() > 1 && (points.back() - end).norm() < taken) points.pop_back();
  points.insert(points.end(), {inlet * Vector3d(-lead, 0, 0), inlet.translation()});
  props.add_tube("item_hose", points, hose.pressure > 0 ? 1 : 0.72);
  props.add("item_hose_coupling", pose_along(points[0], points[1] - points[0]));
  props.add("item_hose_coupling", inlet * turned_left(180));
}

}  // namespace

Grips place_item(PropList& props, const Item& item, const State& state, const Layout& layout,
                 std::optional<PersonId> viewer) {
  const auto handling_of = [&](const Item& each) {
    return each.holder ? Handling{each, &state.people.at(*each.holder), each.holder == viewer}
                       : Handling{each};
  };
  if (item.kind == Device::extinguisher)
    return place_extinguisher(props, handling_of(item), extinguisher_kind(item, layout));
  if (item.kind == Device::lance) return place_lance(props, item);
  if (item.kind == Device::monitor) return place_monitor(props, handling_of(item));
  if (item.hose.points.empty()) return place_coil(props, handling_of(item));
  place_run(props, item, handling_of(item.feeds ? state.items.at(*item.feeds) : item));
  return item.feeds ? Grips() : place_nozzle(props, item);
}

Grips grips_backing(const Person& person, const Hose& hose) {
  if (hose.points.size() < 2) return {};
  const Vector3d lap = pose_facing(person.stance.feet, person.stance.heading) * Vector3d(0.3, 0, 1);
  const auto nearest =
      std::ranges::min_element(hose.points.begin(), hose.points.end() - 1, {},
                               [&](const Vector3d& point) { return (point - lap).squaredNorm(); });
  const Vector3d onward = (nearest[1] - nearest[0]).normalized();
  return {Grip{*nearest + 0.18 * onward, onward}, Grip{*nearest, onward}};
}

}  // namespace vortica::drill
