#include "screens.hpp"
#include "widgets.hpp"

namespace vortica::drill {
namespace {

void offer_calls(Session& session, const Step* step) {
  write(session.text("choose.calls"), quiet_colour);
  if (!ImGui::BeginTable("calls", 3)) return;
  for (std::size_t i = 0; i < names_of(Call()).size(); ++i) {
    const auto call = static_cast<Call>(i);
    const bool is_asked = step != nullptr && step->matches({Verb::call, name_of(call)});
    ImGui::TableNextColumn();
    ImGui::PushStyleColor(ImGuiCol_Text, is_asked ? accent_colour : IM_COL32_WHITE);
    ImGui::PushID(static_cast<int>(i));
    if (press(session.word("calls", call), {-1, 0}) || (is_asked && takes_default())) {
      session.send(call);
      session.screen = Screen::ship;
    }
    ImGui::PopID();
    ImGui::PopStyleColor();
  }
  ImGui::EndTable();
}

void offer_orders(Session& session, Run& run) {
  constexpr std::size_t count = names_of(Order()).size();
  write(session.text("choose.orders"), quiet_colour);
  if (!ImGui::BeginTable("orders", count + 1)) return;
  for (const Bot& bot : run.bots()) {
    const Role role = run.state().people[bot.id].role.value_or(Role::master);
    ImGui::TableNextColumn();
    ImGui::AlignTextToFramePadding();
    write(session.word("roles", role));
    for (std::size_t i = 0; i < count; ++i) {
      const auto order = static_cast<Order>(i);
      ImGui::TableNextColumn();
      ImGui::PushID(static_cast<int>(bot.id * count + i));
      if (ImGui::RadioButton(as_label(session.word("orders", order)).c_str(), bot.order == order))
        run.order(session.id(), role, order);
      ImGui::PopID();
    }
  }
  ImGui::EndTable();
}

void offer_materials(Session& session, const Figures& figures) {
  const Narrator narrator = session.narrator();
  ImGui::SetNextItemWidth(lines(18));
  if (!ImGui::BeginCombo(as_label(session.text("choose.fuel")).c_str(),
                         as_label(narrator.material(session.material)).c_str()))
    return;
  for (const auto& [name, material] : figures.materials) {
    if (ImGui::Selectable(as_label(narrator.material(name)).c_str())) session.material = name;
  }
  ImGui::EndCombo();
}

}  // namespace

void draw_radio(Session& session, const Step* step) {
  const Card card("radio", {0.5F, 0.3F}, {lines(50), 0});
  head_screen(session, Screen::ship);
  if (session.run->script().free) offer_materials(session, session.run->script().figures);
  if (step != nullptr && step->verb == Verb::call)
    write_wrapped(session.text("choose.enter", {{"step", step->say}}), accent_colour);
  offer_calls(session, step);
  offer_orders(session, *session.run);
}

}  // namespace vortica::drill
