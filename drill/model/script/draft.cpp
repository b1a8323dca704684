#include "draft.hpp"

#include <set>

namespace vortica::drill {
namespace {

constexpr std::size_t most_drill_files = 50;
constexpr std::size_t most_criteria = 1000;
constexpr std::size_t longest_list = 100;

struct DraftFormat : DataFormat {
  static void read(const TomlValue& from, Words& words) {
    const std::vector<TomlValue> items =
        from.is_text() ? std::vector{from} : from.items("a word, or a list of words");
    if (items.size() > longest_list) from.mismatch("at most 100 words");
    words.clear();
    for (const TomlValue& item : items) words.push_back(item.text());
  }

  void read(const TomlValue& from, Location& spot) const {
    constexpr std::string_view wanted = "a place's name, or a list of three numbers";
    spot.origin = origin_of(from);
    if (from.is_text()) {
      spot.where = from.text();
      return;
    }
    const std::vector<TomlValue> parts = from.items(wanted);
    if (parts.size() != 3) from.mismatch(wanted);
    const Vector3d point(parts[0].number(), parts[1].number(), parts[2].number());
    require(from.key(), point, on_board);
    spot.where = point;
  }

  static void read(const TomlValue& from, std::function<void(const TomlValue&)>& take) {
    take(from);
  }
};

/// One file. What it leaves out stays as the files before it had it.
struct DraftFile {
  Draft& all;
  std::function<void(const TomlValue&)> figures;
  int version = script_format_version;
  Words include = {};
  Catalogue<Location> crew = {};
  std::vector<StepDraft> steps = {};
  std::vector<MistakeDraft> mistakes = {};

  template <class Self, class Visit>
  static void for_each_setting(Self& self, Visit& visit) {
    constexpr Range hours{.low = 1, .high = 8 * 3600};
    Script& plain = self.all.plain;
    visit("version", self.version);
    visit("include", self.include);
    visit("title", plain.title);
    visit("summary", plain.summary);
    visit("role", self.all.usual_role);
    visit("space", plain.space);
    visit("muster", self.all.muster);
    visit("wind", plain.wind, Range{.low = -40, .high = 40});
    visit("night", plain.conditions.night);
    visit("injured", self.all.injured);
    visit("jammed_dampers", plain.jammed_dampers, not_negative);
    visit("free", plain.free);
    visit("time_limit", plain.time_limit, hours);
    visit("patience", plain.patience, hours);
    visit("pass_mark", plain.pass_mark, Range{.low = 0, .high = 100});
    visit("goals", self.all.goals);
    visit("won_if", self.all.won_if);
    visit("crew", self.crew);
    visit("figures", self.figures);
    visit("fires", self.all.fires);
    visit("steps", self.steps);
    visit("mistakes", self.mistakes);
  }
};

/// A step takes the place of one with its id from an earlier file.
void add_steps(Draft& draft, std::vector<StepDraft>& steps) {
  std::set<std::string> own;
  for (std::size_t i = 0; i < steps.size(); ++i) {
    StepDraft& step = steps[i];
    const std::string key = indexed("steps", i);
    if (step.id.empty()) throw SettingError(key, "needs an id");
    if (!own.insert(step.id).second)
      throw SettingError(key + ".id", "is \"" + step.id.substr(0, 80) + "\" a second time");
    step.deed.origin = step.origin;
    const auto earlier = std::ranges::find(draft.steps, step.id, &StepDraft::id);
    (earlier == draft.steps.end() ? draft.steps.emplace_back() : *earlier) = std::move(step);
    if (draft.steps.size() > most_criteria)
      throw SettingError(key, "passes the limit of 1,000 steps");
  }
}

class DraftReader {
 public:
  DraftReader(Draft& draft, const std::filesystem::path& library)
      : draft_(draft), library_(library) {}

  // NOLINTBEGIN(misc-no-recursion): no file is read twice.
  void read(const std::filesystem::path& file) {
    seen_.insert(std::filesystem::weakly_canonical(file));
    read_data_file(file, script_format_version, [&](const TomlValue& root) {
      const DraftFormat format{{file}};
      DraftFile own{draft_,
                    [&](const TomlValue& table) { amend(draft_.plain.figures, table, file); }};
      if (const auto names = root.find("include")) DraftFormat::read(*names, own.include);
      for (const std::string& name : own.include) include(file, name);
      TableReader(root, format).read_all(own);
      for (const auto& [key, member] : root.members())
        draft_.origins[std::string(key)] = format.origin_of(member);
      for (const auto& [role, spot] : own.crew) draft_.crew[role] = spot;
      add_steps(draft_, own.steps);
      std::ranges::move(own.mistakes, std::back_inserter(draft_.mistakes));
      if (draft_.mistakes.size() > most_criteria)
        throw SettingError("mistakes", "pass the limit of 1,000");
      if (draft_.fires.size() > longest_list) throw SettingError("fires", "pass the limit of 100");
    });
  }

 private:
  /// A school's file may have the name of the bundled one that it builds on.
  void include(const std::filesystem::path& file, const std::string& name) {
    std::error_code error;
    std::filesystem::path path = file_beside(file, name);
    if (!std::filesystem::is_regular_file(path, error) ||
        std::filesystem::equivalent(path, file, error))
      path = file_beside(library_ / "any", name);
    if (!std::filesystem::is_regular_file(path, error))
      throw SettingError("include",
                         "names " + name.substr(0, 200) +
                             ", which is neither beside this file nor among the bundled drills");
    if (seen_.contains(std::filesystem::weakly_canonical(path)))
      throw SettingError("include", "names " + name + ", which is already included");
    if (seen_.size() >= most_drill_files)
      throw SettingError("include", "passes the limit of 50 files");
    read(path);
  }
  // NOLINTEND(misc-no-recursion)

  Draft& draft_;
  const std::filesystem::path& library_;
  std::set<std::filesystem::path> seen_;
};

}  // namespace

void read_draft(Draft& draft, const std::filesystem::path& file,
                const std::filesystem::path& library) {
  DraftReader(draft, library).read(file);
}

}  // namespace vortica::drill
