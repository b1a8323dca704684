#include <fmt/ranges.h>

#include "report.hpp"

namespace vortica::drill {
namespace {

constexpr std::string_view page_style = R"(
body { font: 15px/1.45 system-ui, sans-serif; color: #1c2530; max-width: 56rem; margin: 2rem auto; padding: 0 1rem }
h1 { margin-bottom: .2rem } h2 { margin: 2rem 0 .5rem; font-size: 1.15rem }
table { border-collapse: collapse; width: 100% }
th, td { text-align: left; vertical-align: top; padding: .3rem .8rem .3rem 0; border-bottom: 1px solid #dde2e8 }
th, small, .radio, .waiting, .needless { color: #5b6775 } td { font-variant-numeric: tabular-nums }
.passed, .failed { padding: .6rem 1rem; border-left: .4rem solid; margin: 1rem 0 }
.passed { color: #14602e; background: #e8f6ec } .failed { color: #9c1c1c; background: #fcecec }
.passed b, .failed b { font-size: 1.3rem } .failed ul { margin: .3rem 0 0 }
.error, .skipped, .due { color: #9c1c1c } .event { font-weight: 600 }
svg text { font-size: 12px; fill: #5b6775 }
)";

/// Text that is safe between tags or in an attribute.
std::string escaped(std::string_view text) {
  std::string safe;
  for (const char letter : text) {
    const bool special = std::string_view("&<>\"'").find(letter) != std::string_view::npos;
    safe += special ? fmt::format("&#{};", static_cast<int>(letter)) : std::string(1, letter);
  }
  return safe;
}

/// 1, 2 or 5 times a power of ten, so that the span has at most six marks.
double mark_spacing(double span) {
  const double power = std::pow(10, std::floor(std::log10(span / 6)));
  for (const double factor : {1, 2, 5}) {
    if (span <= 6 * factor * power) return factor * power;
  }
  return 10 * power;
}

/// Every word that comes from a file is escaped, as a rule by `tag`.
class Page {
 public:
  Page(const Report& report, const Narrator& narrator)
      : report_(report), narrator_(narrator), text_(narrator.text) {}

  std::string write() {
    html_ =
        "<!doctype html>\n<meta charset=\"utf-8\">\n<meta name=\"viewport\" "
        "content=\"width=device-width\">\n";
    tag("title", report_.script->title);
    html_.append("<style>").append(page_style) += "</style>\n";
    verdict();
    scores();
    errors();
    heat();
    steps();
    table("report.timeline", {"report.time", "report.role", "report.what"});
    for (const Entry& entry : report_.timeline)
      row(name_of(entry.sort), {clock_text(entry.time), role_of(entry), entry.words});
    html_ += "</table>\n";
    return html_;
  }

 private:
  void tag(std::string_view name, std::string_view words) {
    html_ += fmt::format("<{0}>{1}</{0}>\n", name, escaped(words));
  }

  void table(std::string_view title, std::initializer_list<std::string_view> columns) {
    tag("h2", text_(title));
    html_ += "<table><tr>";
    for (const std::string_view column : columns) tag("th", text_(column));
    html_ += "</tr>\n";
  }

  void row(std::string_view style, std::initializer_list<std::string> cells) {
    html_ += fmt::format("<tr class=\"{}\">", style);
    for (const std::string& cell : cells) tag("td", cell);
    html_ += "</tr>\n";
  }

  [[nodiscard]] std::string role_of(const Entry& entry) const {
    return entry.role ? narrator_.word("roles", *entry.role) : std::string();
  }

  void verdict() {
    std::vector<std::string> roles;
    roles.reserve(report_.trainees.size());
    for (const Role role : report_.trainees) roles.push_back(narrator_.word("roles", role));
    if (roles.empty()) roles.push_back(text_("report.bots"));
    tag("h1", report_.script->title);
    tag("small", text_("report.byline", {{"roles", fmt::format("{}", fmt::join(roles, ", "))},
                                         {"mode", narrator_.word("modes", report_.mode)},
                                         {"date", report_.date}}));
    html_ += fmt::format("<div class=\"{}\">", report_.outcome());
    tag("b", verdict_of(report_, narrator_));
    if (!report_.passed()) html_ += "<ul>";
    for (const std::string& cause : report_.causes) tag("li", cause);
    html_ += report_.passed() ? "</div>\n" : "</ul></div>\n";
    tag("p", text_("report.disclaimer"));
  }

  void scores() {
    if (report_.scores.empty()) return;
    table("report.scores", {"report.heading", "report.points", "report.unconfirmed_criteria"});
    for (const auto& [heading, earned, possible, unconfirmed] : report_.scores)
      row("score", {narrator_.word("headings", heading), fmt::format("{} / {}", earned, possible),
                    std::to_string(unconfirmed)});
    html_ += "</table>\n";
    tag("small", text_("report.unconfirmed_means"));
  }

  void errors() {
    if (std::ranges::count(report_.timeline, Entry::Sort::error, &Entry::sort) == 0) {
      tag("h2", text_("report.errors"));
      return tag("p", text_("report.no_errors"));
    }
    table("report.errors",
          {"report.time", "report.role", "report.what", "report.why", "report.remarks"});
    for (const Entry& entry : report_.timeline) {
      if (entry.sort == Entry::Sort::error)
        row(entry.critical ? "error" : "slip", {clock_text(entry.time), role_of(entry), entry.words,
                                                entry.why, remarks_on(entry, text_)});
    }
    html_ += "</table>\n";
  }

  void steps() {
    if (report_.steps.empty()) return;
    table("report.steps", {"report.time", "report.took", "report.role", "report.what",
                           "report.remarks", "report.source"});
    for (const auto& [step, progress, scored] : report_.steps) {
      if (!scored) continue;
      row(progress.faulted ? "error" : name_of(progress.standing),
          {progress.done ? clock_text(*progress.done) : "",
           progress.done && progress.due ? clock_text(*progress.done - *progress.due) : "",
           narrator_.word("roles", step->role), step->say,
           progress.faulted ? text_("report.faulted")
                            : narrator_.word("standings", progress.standing),
           step->source.empty() ? text_("report.no_source") : step->source});
    }
    html_ += "</table>\n";
  }

  /// In MW against minutes, with a line at each error.
  void heat() {
    constexpr double left = 50;
    constexpr double width = 830;
    constexpr double foot = 210;
    const double minutes = std::max(report_.duration / 60, 0.5);
    const double peak =
        std::max(report_.heat.empty() ? 0 : std::ranges::max(report_.heat) / 1e3, 0.1);
    const double rise = mark_spacing(peak);
    const int marks = static_cast<int>(std::ceil(peak / rise));
    const auto x = [&](double seconds) { return left + width * seconds / 60 / minutes; };
    const auto y = [&](double megawatts) { return foot - 200 * megawatts / (marks * rise); };
    tag("h2", text_("report.heat"));
    html_ += "<svg viewBox=\"0 0 896 252\" role=\"img\">\n";
    for (int i = 0; i <= marks; ++i)
      html_ += fmt::format(
          R"(<path d="M{0} {1:.1f}h{2}" stroke="#dde2e8"/><text x="42" y="{1:.1f}" dy="4" text-anchor="end">{3:g}</text>)",
          left, y(i * rise), width, i * rise);
    const double run = mark_spacing(minutes);
    for (int i = 0; i * run <= minutes; ++i)
      html_ += fmt::format(R"(<text x="{:.1f}" y="228" text-anchor="middle">{:g}</text>)",
                           x(60 * i * run), i * run);
    html_ += fmt::format(R"(<text x="465" y="247" text-anchor="middle">{}</text>)",
                         escaped(text_("report.minutes")));
    html_ += fmt::format(
        R"(<path fill="#f9d9bd" stroke="#d9620f" stroke-width="1.5" stroke-linejoin="round" d="M{} {})",
        left, foot);
    for (double time = 0; const double power : report_.heat) {
      html_ += fmt::format(" {:.1f} {:.1f}", x(time), y(power / 1e3));
      time += Record::sampling;
    }
    html_ += fmt::format("V{}z\"/>\n", foot);
    for (const Entry& entry : report_.timeline) {
      if (entry.sort == Entry::Sort::error)
        html_ += fmt::format(R"(<path d="M{:.1f} 10V{}" stroke="#9c1c1c" stroke-dasharray="4 3"/>)",
                             x(entry.time), foot);
    }
    html_ += "</svg>\n";
  }

  const Report& report_;
  const Narrator& narrator_;
  const Text& text_;
  std::string html_;
};

}  // namespace

std::string page_of(const Report& report, const Narrator& narrator) {
  return Page(report, narrator).write();
}

}  // namespace vortica::drill
