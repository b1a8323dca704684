#include <fmt/format.h>

#include "screens.hpp"
#include "widgets.hpp"

namespace vortica::drill {
namespace {

std::string with_role(const Session& session, const Entry& entry) {
  return entry.role ? session.word("roles", *entry.role) + ": " + entry.words : entry.words;
}

void draw_scores(const Session& session, const Report& report) {
  if (!ImGui::BeginTable("scores", 3, ImGuiTableFlags_RowBg | ImGuiTableFlags_SizingFixedFit))
    return;
  ImGui::TableSetupColumn("heading", ImGuiTableColumnFlags_WidthStretch);
  ImGui::TableSetupColumn("points", ImGuiTableColumnFlags_WidthFixed, lines(4));
  ImGui::TableSetupColumn("unconfirmed", ImGuiTableColumnFlags_WidthFixed, lines(7));
  for (const char* key : {"report.scores", "report.points", "report.unconfirmed_criteria"}) {
    ImGui::TableNextColumn();
    write(session.text(key), quiet_colour);
  }
  for (const auto& [heading, earned, possible, unconfirmed] : report.scores) {
    for (const std::string& cell :
         {session.word("headings", heading), fmt::format("{} / {}", earned, possible),
          std::to_string(unconfirmed)}) {
      ImGui::TableNextColumn();
      write_wrapped(cell);
    }
  }
  ImGui::EndTable();
  write_wrapped(session.text("report.unconfirmed_means"), quiet_colour);
}

void draw_heat(const Session& session, const Report& report) {
  if (report.heat.size() < 2) return;
  const std::vector<float> heat(report.heat.begin(), report.heat.end());
  const float peak = std::ranges::max(heat);
  write(session.text("debrief.heat", {{"peak", fmt::format("{:.2f}", peak / 1e3)}}), quiet_colour);
  ImGui::PushStyleColor(ImGuiCol_PlotLines, accent_colour);
  ImGui::PlotLines("##heat", heat.data(), static_cast<int>(heat.size()), 0, nullptr, 0,
                   1.05F * peak + 1, {ImGui::GetContentRegionAvail().x, lines(5)});
  ImGui::PopStyleColor();
}

void draw_errors(const Session& session, const Report& report) {
  write(session.text("report.errors"), quiet_colour);
  if (std::ranges::count(report.timeline, Entry::Sort::error, &Entry::sort) == 0)
    write(session.text("report.no_errors"));
  for (const Entry& entry : report.timeline) {
    if (entry.sort != Entry::Sort::error) continue;
    const std::string remarks = remarks_on(entry, session.text);
    write_wrapped(fmt::format("{}  {}{}", clock_text(entry.time), with_role(session, entry),
                              remarks.empty() ? "" : fmt::format(" ({})", remarks)),
                  danger_colour);
    if (!entry.why.empty()) write_wrapped(entry.why);
  }
}

void draw_timeline(const Session& session, const Report& report) {
  write(session.text("report.timeline"), quiet_colour);
  for (const Entry& entry : report.timeline) {
    write(clock_text(entry.time), quiet_colour);
    ImGui::SameLine(lines(3.6F));
    const ImU32 usual = entry.sort == Entry::Sort::event ? accent_colour : IM_COL32_WHITE;
    write_wrapped(with_role(session, entry),
                  entry.sort == Entry::Sort::error ? danger_colour : usual);
  }
}

}  // namespace

void draw_debrief(Session& session) {
  const Report& report = *session.report;
  const Card card("debrief", {0.5F, 0.5F}, {lines(68), lines(38)});
  write_heading(report.script->title);
  ImGui::SameLine(0, lines(1.5F));
  write_heading(verdict_of(report, session.narrator()),
                report.passed() ? good_colour : danger_colour);
  ImGui::Separator();
  const float height = ImGui::GetContentRegionAvail().y - lines(4.6F);
  ImGui::BeginChild("findings", {0.55F * ImGui::GetContentRegionAvail().x, height});
  for (const std::string& cause : report.causes) write_wrapped(cause, danger_colour);
  if (!report.scores.empty()) draw_scores(session, report);
  draw_heat(session, report);
  draw_errors(session, report);
  ImGui::EndChild();
  ImGui::SameLine(0, lines(1));
  ImGui::BeginChild("timeline", {0, height});
  draw_timeline(session, report);
  ImGui::EndChild();
  ImGui::Separator();
  write_wrapped(session.report_fate + "\n" + session.text("report.disclaimer"), quiet_colour);
  const bool again = press(session.text("debrief.again"));
  ImGui::SameLine();
  if (press(session.text("menu.back"))) session.leave_drill();
  if (again) session.start_again();
}

}  // namespace vortica::drill
