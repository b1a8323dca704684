#include <nlohmann/json.hpp>

#include "report.hpp"

namespace vortica::drill {
namespace {

using Json = nlohmann::ordered_json;

double to_tenths(double value) { return std::round(10 * value) / 10; }
Json time_or_null(std::optional<double> seconds) {
  return seconds ? Json(to_tenths(*seconds)) : Json();
}

Json list_of(const auto& values, const auto& convert) {
  Json list = Json::array();
  for (const auto& value : values) list.push_back(convert(value));
  return list;
}

Json entry_json(const Entry& entry) {
  Json json{{"time", to_tenths(entry.time)},
            {"kind", name_of(entry.sort)},
            {"role", entry.role ? Json(name_of(*entry.role)) : Json()},
            {"text", entry.words}};
  if (entry.criterion != nullptr)
    json.update({{"why", entry.why},
                 {"heading", name_of(entry.criterion->heading)},
                 {"critical", entry.critical},
                 {"prevented", entry.prevented},
                 {"confirmed", !entry.criterion->source.empty()}});
  return json;
}

Json step_json(const StepResult& result) {
  const auto& [step, progress, scored] = result;
  return {{"id", step->id},
          {"role", name_of(step->role)},
          {"text", step->say},
          {"heading", name_of(step->heading)},
          {"standing", name_of(progress.standing)},
          {"due", time_or_null(progress.due)},
          {"done", time_or_null(progress.done)},
          {"faulted", progress.faulted},
          {"scored", scored},
          {"critical", step->critical},
          {"confirmed", !step->source.empty()},
          {"source", step->source}};
}

Json score_json(const Score& score) {
  return {{"heading", name_of(score.heading)},
          {"earned", score.earned},
          {"possible", score.possible},
          {"unconfirmed", score.unconfirmed}};
}

}  // namespace

std::string json_of(const Report& report) {
  const auto is_error = [](const Entry& entry) { return entry.sort == Entry::Sort::error; };
  std::vector<Entry> errors;
  std::ranges::copy_if(report.timeline, std::back_inserter(errors), is_error);
  const Json json{
      {"version", report_format_version},
      {"drill", report.script->name},
      {"title", report.script->title},
      {"date", report.date},
      {"mode", name_of(report.mode)},
      {"trainees", list_of(report.trainees, name_of<Role>)},
      {"required_roles", list_of(report.script->required_roles(), name_of<Role>)},
      {"outcome", report.outcome()},
      {"causes", report.causes},
      {"duration", to_tenths(report.duration)},
      {"score", to_tenths(report.score)},
      {"scores", list_of(report.scores, score_json)},
      {"errors", list_of(errors, entry_json)},
      {"steps", list_of(report.steps, step_json)},
      {"timeline", list_of(report.timeline, entry_json)},
      {"heat_release",
       {{"interval", Record::sampling}, {"kilowatts", list_of(report.heat, to_tenths)}}}};
  return json.dump(1, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace vortica::drill
