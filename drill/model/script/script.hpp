#pragma once

// A drill as its file describes it: the scene, and the procedure as prerequisites.

#include "facts.hpp"

namespace vortica::drill {

inline constexpr int script_format_version = 1;

/// Of STCW tables A-VI/1-2 and A-VI/3. Each has its wording in the text's `headings`.
enum class Heading : std::uint8_t {
  readiness,
  fighting,
  controlling,
  organising,
  inspecting,
  reporting
};

constexpr auto names_of(Heading /*any*/) {
  return std::array<std::string_view, 6>{"readiness",  "fighting",   "controlling",
                                         "organising", "inspecting", "reporting"};
}

/// A fact, or its opposite.
struct Claim {
  Fact fact = Fact::alarm;
  bool wanted = true;

  [[nodiscard]] bool holds(const Situation& situation, const Person& person) const {
    return situation.holds(fact, person) == wanted;
  }
  [[nodiscard]] Claim opposite() const { return {fact, !wanted}; }
};

/// It is met when all its steps are behind and all its claims hold.
struct Prerequisite {
  std::vector<std::size_t> steps = {};
  std::vector<Claim> claims = {};
};

/// What a step and a mistake have alike.
struct Criterion {
  std::string origin = {};
  Verb verb = Verb::work;
  std::vector<std::string> what = {};    ///< Any of them; if none, anything.
  std::vector<std::string> serves = {};  ///< Likewise.
  std::vector<Claim> only_if = {};
  bool critical = false;
  Heading heading = Heading::fighting;
  std::string source = {};  ///< With none, it is unconfirmed.
  std::string say = {};
  std::string why = {};

  [[nodiscard]] bool names(std::string_view thing) const {
    return what.empty() || std::ranges::count(what, thing) > 0;
  }
  [[nodiscard]] bool allows(std::string_view served) const {
    return serves.empty() || std::ranges::count(serves, served) > 0;
  }
  [[nodiscard]] bool matches(const Deed& deed) const {
    const bool is_door = verb == Verb::open || verb == Verb::shut;
    return deed.verb == verb &&
           ((names(deed.what) && allows(deed.serves)) || (is_door && names(deed.serves)));
  }
  /// Its first `what`, which must be the name of one of these.
  template <class Enum>
  [[nodiscard]] Enum first() const {
    constexpr auto all = names_of(Enum());
    return static_cast<Enum>(std::ranges::find(all, what.at(0)) - all.begin());
  }
};

struct Step : Criterion {
  std::string id = {};
  Role role = Role::master;
  Prerequisite after = {};            ///< To act before it is met is an error.
  Prerequisite cue = {};              ///< The step is not asked for until this is met too.
  Prerequisite until = {};            ///< A fight goes on until it is met.
  std::optional<Vector3d> at = {};    ///< Of several that would do, bots use the one nearest here.
  std::optional<double> within = {};  ///< s from when it is due
  bool optional = false;              ///< The drill does not wait for it to become due.
  bool ends = false;                  ///< It ends the drill, as a failure. Such a step is optional.
};

struct Outbreak {
  std::string fuel = {};
  std::optional<std::size_t> container = {};
  std::string material = {};  ///< Of the container's cargo.
  double time = 0;            ///< s
  double power = 0;           ///< kW
};

struct CrewMember {
  Role role = Role::master;
  Stance start = {};
  bool injured = false;
};

struct Script {
  std::string name = {};  ///< Its file's, without the ending.
  std::string title = {};
  std::string summary = {};
  std::string space = {};
  Figures figures = {};
  std::vector<CrewMember> crew = {};  ///< In the order of the roles.
  Role usual_role = Role::master;     ///< For a trainee who chooses none.
  std::vector<Outbreak> fires = {};
  Vector3d wind = Vector3d::Zero();  ///< m/s over the deck
  Conditions conditions = {};
  int jammed_dampers = 0;
  bool free = false;  ///< Whether trainees may set fires.
  Vector3d muster = Vector3d::Zero();
  double time_limit = 3600;  ///< s
  double patience = 600;     ///< s for which a step may be left undone
  double pass_mark = 70;     ///< %
  std::vector<Claim> goals = {};
  std::vector<Claim> won_if =
      {};  ///< If there are any and all hold, the steps that are left are not needed.
  std::vector<Step> steps = {};
  std::vector<Criterion> mistakes = {};

  /// The one that the deed would be now, if any.
  [[nodiscard]] const Criterion* mistake_in(const Deed& deed, const Person& person,
                                            const Situation& situation) const;
  /// Those that have a step which the drill waits for.
  [[nodiscard]] std::vector<Role> required_roles() const;
  /// Those that a trainee can take.
  [[nodiscard]] std::vector<Role> playable_roles() const;
};

/// A file that it includes is looked for beside it, and then in `library`. Throws an `InputError`
/// that gives the file and the line.
Script load_script(const std::filesystem::path& file, const std::filesystem::path& library,
                   const World& world, Figures figures);

}  // namespace vortica::drill
