#include <sstream>

#include "screens.hpp"
#include "widgets.hpp"

namespace vortica::drill {
namespace {

/// Whether the name has every word of the search, in any order and either case.
bool answers_to(const std::string& name, const std::string& search) {
  const auto alike = [](unsigned char a, unsigned char b) {
    return std::tolower(a) == std::tolower(b);
  };
  std::istringstream words(search);
  for (std::string word; words >> word;) {
    if (std::ranges::search(name, word, alike).empty()) return false;
  }
  return true;
}

}  // namespace

DestinationsScreen::DestinationsScreen(const Session& session) {
  const auto add_all = [&](Destination::Sort sort, std::size_t count) {
    std::map<std::string, std::vector<Destination>> by_name;
    for (std::size_t i = 0; i < count; ++i)
      by_name[session.narrator().what(Destination{sort, i})].push_back({sort, i});
    for (const auto& [name, alike] : by_name) {
      for (int number = 1; const Destination& destination : alike) {
        entries_.push_back(
            {alike.size() == 1
                 ? name
                 : session.text("things.one_of",
                                {{"thing", name}, {"number", std::to_string(number++)}}),
             destination});
      }
    }
  };
  add_all(Destination::Sort::place, session.layout.places.size());
  add_all(Destination::Sort::equipment, session.layout.equipment.size());
}

void DestinationsScreen::draw(Session& session) {
  const Card card("destinations", {0.5F, 0.5F}, {lines(52), lines(32)});
  head_screen(session, Screen::ship);
  if (ImGui::IsWindowAppearing()) {
    search_ = {};
    ImGui::GetIO().ClearInputCharacters();  // The key that opened it.
    ImGui::SetKeyboardFocusHere();
  }
  ImGui::SetNextItemWidth(-1);
  const bool entered = ImGui::InputTextWithHint(
      "##search", as_label(session.text("go.search")).c_str(), search_.data(), search_.size(),
      ImGuiInputTextFlags_EnterReturnsTrue);
  std::vector<const Entry*> found;
  for (const Entry& entry : entries_) {
    if (answers_to(entry.name, search_.data())) found.push_back(&entry);
  }
  if (found.empty()) write(session.text("go.nothing"), quiet_colour);
  if (entered && !found.empty()) session.go(found.front()->destination, GoTo::How::jump);

  if (!ImGui::BeginTable(
          "list", 2,
          ImGuiTableFlags_RowBg | ImGuiTableFlags_ScrollY | ImGuiTableFlags_SizingFixedFit))
    return;
  ImGui::TableSetupColumn("name", ImGuiTableColumnFlags_WidthStretch);
  for (const Entry* entry : found) {
    ImGui::TableNextColumn();
    ImGui::AlignTextToFramePadding();
    write(entry->name,
          entry->destination.sort == Destination::Sort::place ? accent_colour : IM_COL32_WHITE);
    ImGui::TableNextColumn();
    ImGui::PushID(entry);
    offer_ways(session, entry->destination);
    ImGui::PopID();
  }
  ImGui::EndTable();
}

}  // namespace vortica::drill
