#include "deck_plan.hpp"

#include <fmt/format.h>

#include "model/ship/hull.hpp"
#include "section.hpp"
#include "signs.hpp"

namespace vortica::drill {
namespace {

/// Takes up this much of the window, and gives a chart of it that shows `span` metres across.
Chart open_chart(const char* id, const ImVec2& size, const Vector2d& centre, double span) {
  ImGui::InvisibleButton(id, {std::max(size.x, 1.0F), std::max(size.y, 1.0F)});
  const ImVec2 low = ImGui::GetItemRectMin();
  const ImVec2 high = ImGui::GetItemRectMax();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.PushClipRect(low, high, true);
  list.AddRectFilled(low, high, water_colour);
  return {list, {(low.x + high.x) / 2, (low.y + high.y) / 2}, centre, (high.x - low.x) / span};
}

Vector2d from_side(const Vector3d& point) { return {point.x(), point.z()}; }

void draw_trainee(const Chart& chart, const Stance& stance, bool on_this_deck) {
  const auto tip = [&](double turn, double length) {
    return chart.at(
        (stance.feet + direction_of(stance.heading + turn) * lines(1) * length / chart.scale)
            .head<2>());
  };
  const ImU32 colour = on_this_deck ? trainee_colour : IM_COL32(10, 110, 230, 110);
  chart.list.AddTriangleFilled(tip(0, 1.15), tip(-55, 0.5), tip(55, 0.5), colour);
  chart.list.AddCircleFilled(tip(0, 0), lines(0.48F), IM_COL32_WHITE);
  chart.list.AddCircleFilled(tip(0, 0), lines(0.36F), colour);
}

void draw_key(const Session& session) {
  ImGui::BeginChild("key");
  std::multimap<std::string, const EquipmentKind*> by_name;
  for (const auto& [key, kind] : session.layout.ship.equipment)
    by_name.emplace(session.text("equipment." + key), &kind);
  for (const auto& [name, kind] : by_name) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    draw_icon(*ImGui::GetWindowDrawList(), {corner.x + lines(0.6F), corner.y + lines(0.55F)},
              lines(1.05F), *kind, session.layout);
    ImGui::Indent(lines(1.6F));
    ImGui::PushTextWrapPos();
    write(name);
    ImGui::PopTextWrapPos();
    ImGui::Unindent(lines(1.6F));
  }
  ImGui::EndChild();
}

}  // namespace

DeckPlan::DeckPlan(const Layout& layout) : decks_{layout.ship.hull.depth} {
  const auto add = [&](double z) {
    if (std::ranges::none_of(decks_, [&](double deck) { return std::abs(deck - z) < 1.5; }))
      decks_.push_back(z);
  };
  for (const Door& door : layout.doors) add(door.hinge().z());
  for (const Place& place : layout.places) add(place.feet.z());
  std::ranges::sort(decks_);
}

std::size_t DeckPlan::deck_at(double z) const {
  return static_cast<std::size_t>(
      std::max(std::ranges::upper_bound(decks_, z + 0.3) - decks_.begin() - 1, std::ptrdiff_t{0}));
}

void DeckPlan::find_trainee(const Session& session) {
  deck_ = deck_at(session.me().stance.feet.z());
  centre_ = session.me().stance.feet.head<2>();
  centre_.y() *= 0.6;  // More ship, and less sea.
  span_ = 70;
}

void DeckPlan::draw(Session& session) {
  const Card card("plan", {0.5F, 0.5F}, ImGui::GetIO().DisplaySize,
                  ImGuiWindowFlags_NoScrollWithMouse, 1);
  if (ImGui::IsWindowAppearing()) find_trainee(session);
  head_screen(session, session.aboard ? Screen::ship : Screen::menu);
  draw_profile(session);
  draw_buttons(session);
  draw_deck(session);
  ImGui::SameLine();
  draw_key(session);
}

void DeckPlan::draw_buttons(const Session& session) {
  const Text& text = session.text;
  const auto item = [&](const char* key) {
    const bool pressed = press(text(key));
    ImGui::SameLine();
    return pressed;
  };
  if (item("plan.higher") && deck_ + 1 < decks_.size()) ++deck_;
  if (item("plan.lower") && deck_ > 0) --deck_;
  if (item("plan.find_me")) find_trainee(session);
  if (item("plan.whole_ship")) {
    const Box hull = bounds_of(session.layout.ship.hull);
    centre_ = hull.center().head<2>();
    span_ = 1.04 * hull.sizes().x();
  }
  write(text("plan.height", {{"height", fmt::format("{:.1f}", decks_[deck_])}}), accent_colour);
  ImGui::SameLine();
  const Exercise& exercise = session.me().exercise;
  ImGui::PushTextWrapPos();
  if (exercise.is_running()) {
    const Task& task = exercise.tasks[exercise.current];
    write(text("plan.task", {{"thing", session.narrator().what(Destination{
                                           Destination::Sort::equipment, task.equipment})},
                             {"time", clock_text(task.allowed - task.taken)}}));
  } else {
    write(text("plan.hints"), quiet_colour);
  }
  ImGui::PopTextWrapPos();
}

void DeckPlan::draw_profile(const Session& session) {
  const Layout& layout = session.layout;
  const Hull& hull = layout.ship.hull;
  Box all = bounds_of(hull);
  for (const Room& room : layout.rooms) all.extend(room.box);
  const float height = std::min(lines(8), ImGui::GetContentRegionAvail().y / 4);
  const float width = ImGui::GetContentRegionAvail().x;
  const Chart chart =
      open_chart("profile", {width, height}, from_side(all.center()),
                 1.08 * std::max(all.sizes().x(), all.sizes().z() * width / height));
  const Station& stern = hull.stations.front();
  const Station& stem = hull.stations.back();
  chart.polygon({{stern.deck.x(), hull.depth},
                 {stern.waterline.x(), hull.draught},
                 {stern.waterline.x() + hull.draught, 0},
                 {stem.waterline.x(), 0},
                 {stem.waterline.x(), hull.draught},
                 {stem.deck.x(), hull.depth}},
                hull_colour);
  for (const Container& container : layout.containers) {
    if (container.slot.row == 1 && container.slot.on_deck())
      chart.rectangle(from_side(container.box.min()), from_side(container.box.max()), thing_colour);
  }
  for (const bool named : {false, true}) {
    for (const Room& room : layout.rooms) {
      if (room.name().empty() != named)
        chart.rectangle(from_side(room.box.min()), from_side(room.box.max()),
                        named ? floor_colour : thing_colour);
    }
  }
  chart.line({{{centre_.x() - span_ / 2, decks_[deck_]}, {centre_.x() + span_ / 2, decks_[deck_]}}},
             way_colour, 3);
  chart.list.AddCircleFilled(chart.at(from_side(session.me().eye())), lines(0.28F), trainee_colour);
  chart.list.PopClipRect();
  if (!ImGui::IsItemActive()) return;
  const Vector2d point = chart.point_at(ImGui::GetMousePos());
  centre_.x() = point.x();
  deck_ = deck_at(point.y() + 1);
}

void DeckPlan::draw_deck(Session& session) {
  const ImVec2 room = ImGui::GetContentRegionAvail();
  const Chart chart =
      open_chart("deck", {room.x - std::min(lines(14), room.x / 4), room.y}, centre_, span_);
  const ImGuiIO& io = ImGui::GetIO();
  if (ImGui::IsItemActive() && ImGui::IsMouseDragging(0))
    centre_ -= Vector2d(io.MouseDelta.x, -io.MouseDelta.y) / chart.scale;
  if (ImGui::IsItemHovered()) {
    const double span = std::clamp(span_ * std::pow(0.8, io.MouseWheel), 15.0, 700.0);
    centre_ += (1 - span / span_) * (chart.point_at(io.MousePos) - chart.centre);
    span_ = span;
  }
  draw_section(chart, session.drill().world(), decks_[deck_], span_);
  const std::optional<Destination> pointed = draw_destinations(session, chart);
  const Person& me = session.me();
  if (me.route) {
    for (const Waypoint& point : std::span(me.route->path).subspan(me.route->next)) {
      if (deck_at(point.feet.z()) == deck_)
        chart.list.AddCircleFilled(chart.at(point.feet.head<2>()), 2.5F, trainee_colour, 6);
    }
  }
  draw_trainee(chart, me.stance, deck_at(me.stance.feet.z()) == deck_);
  if (ImGui::IsItemHovered()) {
    const Vector2d pointer = chart.point_at(io.MousePos);
    const ImVec2 corner(ImGui::GetItemRectMin().x + lines(5.5F),
                        ImGui::GetItemRectMax().y - lines(0.8F));
    chart.label(chart.point_at(corner),
                fmt::format("[{:.1f}, {:.1f}, {:g}]", pointer.x(), pointer.y(), decks_[deck_]),
                wall_colour, floor_colour);
  }
  chart.list.PopClipRect();

  if (pointed && ImGui::IsItemHovered()) {
    ImGui::SetTooltip("%s", session.narrator().what(*pointed).c_str());
    if (ImGui::IsMouseReleased(0) && io.MouseDragMaxDistanceSqr[0] < 25 &&
        !me.exercise.is_running()) {
      chosen_ = *pointed;
      ImGui::OpenPopup("ways");
    }
  }
  if (!ImGui::BeginPopup("ways")) return;
  write(session.narrator().what(chosen_));
  offer_ways(session, chosen_);
  if (session.screen != Screen::plan) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
}

std::optional<Destination> DeckPlan::draw_destinations(const Session& session,
                                                       const Chart& chart) const {
  const Layout& layout = session.layout;
  Signs signs(chart, session.me().stance.feet.head<2>());
  const auto shows = [&](const Vector3d& spot) {
    return deck_at(spot.z()) == deck_ && (spot.head<2>() - centre_).norm() < span_;
  };
  const float side = lines(std::clamp(static_cast<float>(chart.scale) / 10, 0.65F, 1.5F));
  for (std::size_t i = 0; i < layout.equipment.size(); ++i) {
    const Equipment& item = layout.equipment[i];
    if (shows(item.box.center()))
      signs.add_icon({Destination::Sort::equipment, i}, item.box.center().head<2>(), side,
                     item.kind);
  }
  for (std::size_t i = 0; i < layout.places.size(); ++i) {
    const Vector3d& feet = layout.places[i].feet;
    if (shows(feet))
      signs.add_name(Destination{.index = i}, feet.head<2>(),
                     session.narrator().what(Destination{.index = i}));
  }
  for (const Room& area : layout.areas) {
    const Vector3d spot = levelled(area.box.center()) + upwards(area.box.min().z() + 1);
    if (shows(spot) && area.box.sizes().maxCoeff() < 50)
      signs.add_name({}, spot.head<2>(), session.text("places." + area.name()));
  }

  std::optional<Destination> pointed;
  for (const Sign& sign : signs.all) chart.line({{sign.spot, sign.area.center()}}, wall_colour, 1);
  for (const auto& [destination, name, spot, area, kind] : signs.all) {
    if (area.contains(chart.point_at(ImGui::GetMousePos()))) pointed = destination;
    if (kind != nullptr) {
      draw_icon(chart.list, chart.at(area.center()), side, *kind, layout);
    } else {
      chart.label(area.center(), name, IM_COL32_WHITE, IM_COL32(46, 52, 62, 210));
    }
  }
  return pointed;
}

}  // namespace vortica::drill
