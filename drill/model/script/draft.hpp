#pragma once

// A drill's files as they are written, before their names are looked up.

#include "script.hpp"

namespace vortica::drill {

/// One word, or a list of them.
struct Words : std::vector<std::string> {};

/// A place's name, or a point.
struct Location {
  std::string origin;
  std::variant<std::string, Vector3d> where;
};

struct MistakeDraft {
  std::string origin = {};
  Criterion plain = {};
  std::array<std::optional<Words>, names_of(Verb()).size()> verbs = {};
  Words serves = {};
  Words only_if = {};

  template <class Self, class Visit>
  static void for_each_setting(Self& self, Visit& visit) {
    visit_each_named<Verb>(self.verbs, visit);
    visit("serves", self.serves);
    visit("only_if", self.only_if);
    visit("critical", self.plain.critical);
    visit("heading", self.plain.heading);
    visit("source", self.plain.source);
    visit("say", self.plain.say);
    visit("why", self.plain.why);
  }
};

struct StepDraft {
  std::string origin = {};
  MistakeDraft deed = {};
  std::string id = {};
  Words roles = {};
  Words after = {};
  Words cue = {};
  Words until = {};
  std::optional<Location> at = {};
  std::optional<double> within = {};
  bool optional = false;
  bool ends = false;

  template <class Self, class Visit>
  static void for_each_setting(Self& self, Visit& visit) {
    visit("id", self.id);
    visit("role", self.roles);
    MistakeDraft::for_each_setting(self.deed, visit);
    visit("after", self.after);
    visit("cue", self.cue);
    visit("until", self.until);
    visit("at", self.at);
    visit("within", self.within, positive);
    visit("optional", self.optional);
    visit("ends", self.ends);
  }
};

struct OutbreakDraft {
  std::string origin = {};
  std::string fuel = {};
  std::optional<Vector3<int>> container = {};  ///< Its bay, row and tier.
  std::optional<std::string> material = {};
  double time = 0;
  double power = 50;

  template <class Self, class Visit>
  static void for_each_setting(Self& self, Visit& visit) {
    visit("fuel", self.fuel);
    visit("container", self.container);
    visit("material", self.material);
    visit("time", self.time, not_negative);
    visit("power", self.power, positive);
  }
};

struct Draft {
  Script plain = {};
  Catalogue<std::string> origins = {};  ///< Of each top key.
  Catalogue<Location> crew = {};
  std::optional<Role> usual_role = {};
  Words injured = {};
  Words goals = {};
  Words won_if = {};
  std::optional<Location> muster = {};
  std::vector<OutbreakDraft> fires = {};
  std::vector<StepDraft> steps = {};
  std::vector<MistakeDraft> mistakes = {};
};

/// Adds the file, after those that it includes.
void read_draft(Draft& draft, const std::filesystem::path& file,
                const std::filesystem::path& library);

}  // namespace vortica::drill
