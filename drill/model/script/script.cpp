#include "script.hpp"

#include <fmt/format.h>

#include "draft.hpp"

namespace vortica::drill {
namespace {

using Names = std::vector<std::string_view>;

template <class Enum>
Names names_in() {
  constexpr auto names = names_of(Enum());
  return {names.begin(), names.end()};
}

template <class Enum>
Enum known_as(const std::string& name, const char* what, const std::string& origin) {
  require_known(name, names_of(Enum()), what, origin);
  return named<Enum>(name, what);
}

/// Takes away the steps that wait for no others, until none is left or none can go.
void refuse_circles(const std::vector<Step>& steps) {
  std::vector<std::vector<std::size_t>> awaited(steps.size());
  std::vector<std::vector<std::size_t>> waiting(steps.size());
  std::vector<std::size_t> left(steps.size());
  std::vector<std::size_t> gone;
  for (std::size_t i = 0; i < steps.size(); ++i) {
    for (const Prerequisite* needed : {&steps[i].after, &steps[i].cue, &steps[i].until})
      awaited[i].insert(awaited[i].end(), needed->steps.begin(), needed->steps.end());
    for (const std::size_t other : awaited[i]) waiting[other].push_back(i);
    left[i] = awaited[i].size();
    if (left[i] == 0) gone.push_back(i);
  }
  for (std::size_t next = 0; next < gone.size(); ++next) {
    for (const std::size_t i : waiting[gone[next]]) {
      if (--left[i] == 0) gone.push_back(i);
    }
  }
  if (gone.size() == steps.size()) return;
  auto stuck = static_cast<std::size_t>(std::ranges::max_element(left) - left.begin());
  // So many moves back along those that are left end in a circle.
  for (std::size_t moves = 0; moves < steps.size(); ++moves)
    stuck = *std::ranges::find_if(awaited[stuck], [&](std::size_t i) { return left[i] > 0; });
  throw InputError(steps[stuck].origin + ": the step \"" + steps[stuck].id +
                   "\" waits for itself, directly or through others");
}

/// Looks up every name of a draft.
class Binder {
 public:
  Binder(Draft draft, const World& world)
      : draft_(std::move(draft)), world_(world), script_(draft_.plain) {}

  Script bind(const std::filesystem::path& file) {
    if (script_.title.empty() || draft_.crew.empty())
      throw InputError(file.string() + ":1: a drill needs a title and a [crew]");
    if (std::max(script_.title.size(), script_.summary.size()) > 2000)
      throw InputError(draft_.origins["title"] +
                       ": the title and the summary may each have at most 2,000 bytes");
    script_.name = file.stem().string();
    if (!script_.space.empty())
      require_known(script_.space, room_names(), "room", draft_.origins["space"]);
    bind_crew();
    script_.muster =
        draft_.muster ? stance_of(*draft_.muster).feet : script_.crew.front().start.feet;
    for (const OutbreakDraft& fire : draft_.fires) script_.fires.push_back(outbreak_of(fire));
    script_.goals = aims_of(draft_.goals, draft_.origins["goals"]);
    if (script_.goals.empty() && !script_.fires.empty()) script_.goals = {{Fact::fire_out}};
    script_.won_if = aims_of(draft_.won_if, draft_.origins["won_if"]);
    for (const MistakeDraft& mistake : draft_.mistakes)
      script_.mistakes.push_back(mistake_of(mistake));
    for (const StepDraft& step : draft_.steps) add_step(step);
    for (std::size_t i = 0; i < script_.steps.size(); ++i)
      link_step(script_.steps[i], *sources_[i]);
    refuse_circles(script_.steps);
    if (script_.steps.empty() && script_.goals.empty() && !script_.free)
      throw InputError(file.string() + ":1: a drill needs steps or goals, unless it is free");
    return std::move(script_);
  }

 private:
  [[nodiscard]] Names room_names() const {
    Names names;
    for (const Room& room : world_.layout.rooms) {
      if (!room.name().empty()) names.emplace_back(room.name());
    }
    return names;
  }

  [[nodiscard]] Names place_names() const {
    Names names;
    for (const Place& place : world_.layout.places) names.emplace_back(place.name());
    return names;
  }

  [[nodiscard]] Stance stance_of(const Location& spot) const {
    if (const auto* name = std::get_if<std::string>(&spot.where)) {
      require_known(*name, place_names(), "place", spot.origin);
      return world_.stance_at({.index = world_.layout.find_place(*name).value_or(0)})
          .value_or(Stance());
    }
    const auto feet = world_.navigation().floor_near(std::get<Vector3d>(spot.where), {1, 1, 1});
    if (!feet) throw InputError(spot.origin + ": nobody can walk to within a metre of this point");
    return {*feet};
  }

  void bind_crew() {
    for (const std::string& name : draft_.injured)
      require_in(draft_.crew, "role in the crew", name, draft_.origins["injured"]);
    for (const auto& [name, spot] : draft_.crew)
      script_.crew.push_back({known_as<Role>(name, "role", spot.origin), stance_of(spot),
                              std::ranges::count(draft_.injured, name) > 0});
    std::ranges::sort(script_.crew, {}, &CrewMember::role);
    const std::vector<Role> playable = script_.playable_roles();
    if (playable.empty()) throw InputError(draft_.origins["injured"] + ": nobody is left to play");
    script_.usual_role = draft_.usual_role.value_or(playable.front());
    if (std::ranges::count(playable, script_.usual_role) == 0)
      throw InputError(draft_.origins["role"] + ": this role is not among the crew that are fit");
  }

  [[nodiscard]] Outbreak outbreak_of(const OutbreakDraft& fire) const {
    if (fire.fuel.empty() != fire.container.has_value())
      throw InputError(fire.origin + ": a fire needs either a fuel or a container");
    if (fire.time >= script_.time_limit)
      throw InputError(fire.origin + ": this fire would start after the time_limit");
    Outbreak outbreak{fire.fuel, {}, fire.material.value_or("cargo"), fire.time, fire.power};
    if (!fire.container) {
      if (fire.material)
        throw InputError(fire.origin + ": only a container takes a material; a fuel has its own");
      require_in(world_.layout.ship.fuels, "fuel", fire.fuel, fire.origin);
      return outbreak;
    }
    require_in(script_.figures.materials, "material", outbreak.material, fire.origin);
    const std::vector<Container>& all = world_.layout.containers;
    const Slot slot{fire.container->x(), fire.container->y(), fire.container->z()};
    const auto found = std::ranges::find(all, slot, &Container::slot);
    if (found == all.end())
      throw InputError(fmt::format("{}: there is no container in bay {}, row {}, tier {}",
                                   fire.origin, slot.bay, slot.row, slot.tier));
    outbreak.container = static_cast<std::size_t>(found - all.begin());
    return outbreak;
  }

  [[nodiscard]] Claim claim_of(const std::string& word, const std::string& origin) const {
    const bool denied = word.starts_with("not ");
    const auto fact = known_as<Fact>(word.substr(denied ? 4 : 0), "fact", origin);
    if (needs_space(fact) && script_.space.empty())
      throw InputError(origin + ": " + word + " is about the drill's `space`, and it has none");
    return {fact, !denied};
  }

  [[nodiscard]] std::vector<Claim> aims_of(const Words& words, const std::string& origin) const {
    std::vector<Claim> claims = claims_of(words, origin);
    if (std::ranges::any_of(claims, is_personal, &Claim::fact))
      throw InputError(origin + ": this takes facts about the ship, and not about one person");
    return claims;
  }

  [[nodiscard]] std::vector<Claim> claims_of(const Words& words, const std::string& origin) const {
    std::vector<Claim> claims;
    for (const std::string& word : words) claims.push_back(claim_of(word, origin));
    return claims;
  }

  [[nodiscard]] Names objects_of(Verb verb) const {
    Names names;
    switch (verb) {
      case Verb::work:
      case Verb::restore:
        for (const std::string_view name : names_of(Device())) {
          const auto device = named<Device>(name, {});
          if (!world_.plant.all(device).empty() &&
              (verb == Verb::work ? is_worked(device) : is_switch(device)))
            names.push_back(name);
        }
        return names;
      case Verb::handle: return names_in<Handle>();
      case Verb::fight: return names_in<Agent>();
      case Verb::connect: return {"hydrant", "lance", "monitor", "container"};
      case Verb::back_up:
      case Verb::carry:
        for (const CrewMember& member : script_.crew) names.push_back(name_of(member.role));
        return names;
      case Verb::call: return names_in<Call>();
      case Verb::go:
        names = place_names();
        names.emplace_back("fire");
        return names;
      default: return room_names();
    }
  }

  void check_serves(const Criterion& criterion) const {
    if (criterion.serves.empty()) return;
    if (criterion.verb > Verb::restore || criterion.what.empty())
      throw InputError(criterion.origin + ": serves goes only with a device to work or restore");
    const auto device = criterion.first<Device>();
    Names served = device == Device::hydrant ? objects_of(Verb::back_up) : Names();
    for (const std::size_t i : world_.plant.all(device)) {
      if (device != Device::hydrant) served.push_back(world_.layout.controls[i].serves);
    }
    for (const std::string& name : criterion.serves)
      require_known(name, served, "thing served by " + criterion.what[0], criterion.origin);
  }

  [[nodiscard]] Criterion criterion_of(const MistakeDraft& draft) const {
    Criterion criterion = draft.plain;
    criterion.origin = draft.origin;
    if (std::ranges::count_if(draft.verbs, [](const auto& words) { return words.has_value(); }) !=
        1)
      throw InputError(draft.origin + ": this needs exactly one of " + listed(names_of(Verb())));
    for (std::size_t i = 0; i < draft.verbs.size(); ++i) {
      if (const std::optional<Words>& words = draft.verbs.at(i)) {
        criterion.verb = static_cast<Verb>(i);
        criterion.what = *words;
      }
    }
    criterion.serves = draft.serves;
    criterion.only_if = claims_of(draft.only_if, draft.origin);
    std::erase(criterion.what, "any");
    for (std::vector<std::string>* words : {&criterion.what, &criterion.serves}) {
      if (!script_.space.empty()) std::ranges::replace(*words, std::string("space"), script_.space);
    }
    const Names objects = objects_of(criterion.verb);
    for (const std::string& name : criterion.what)
      require_known(name, objects, std::string("thing for `").append(name_of(criterion.verb)) + "`",
                    draft.origin);
    check_serves(criterion);
    if (criterion.say.empty())
      throw InputError(draft.origin + ": this needs `say`, the words that the trainee reads");
    if (std::max({criterion.say.size(), criterion.why.size(), criterion.source.size()}) > 2000)
      throw InputError(draft.origin + ": say, why and source may each have at most 2,000 bytes");
    return criterion;
  }

  [[nodiscard]] Criterion mistake_of(const MistakeDraft& draft) const {
    Criterion mistake = criterion_of(draft);
    if (mistake.verb == Verb::go)
      throw InputError(draft.origin + ": a mistake cannot be to go; use enter");
    return mistake;
  }

  void require_doable(const Step& step, const StepDraft& draft) const {
    const auto refuse_if = [&](bool wrong, const std::string& problem) {
      if (wrong) throw InputError(step.origin + ": " + problem);
    };
    refuse_if(step.verb == Verb::open || step.verb == Verb::enter,
              "open and enter are only for mistakes; a step uses go");
    refuse_if(step.verb != Verb::fight && step.what.size() != 1,
              "a step does one thing; make a step for each");
    refuse_if(step.verb == Verb::shut && !step.names(script_.space),
              "a step can shut only the drill's space");
    refuse_if((step.verb == Verb::fight) == draft.until.empty(),
              "a step to fight needs `until`, and no other step has it");
    refuse_if(std::ranges::count(names_of(Fact()), step.id) > 0,
              step.id + " is a fact, so it cannot be a step's id");
  }

  /// Each of its roles gets a step of its own.
  void add_step(const StepDraft& draft) {
    Step step{criterion_of(draft.deed), draft.id};
    require_doable(step, draft);
    if (draft.at) step.at = stance_of(*draft.at).feet;
    step.within = draft.within;
    step.optional = draft.optional || draft.ends;
    step.ends = draft.ends;
    for (const std::string& role : draft.roles)
      require_in(draft_.crew, "role in the crew", role, draft.origin);
    for (const Role role : script_.playable_roles()) {
      if (std::ranges::count(draft.roles, name_of(role)) == 0) continue;
      step.role = role;
      copies_[draft.id].push_back(script_.steps.size());
      script_.steps.push_back(step);
      sources_.push_back(&draft);
    }
    if (!copies_.contains(draft.id))
      throw InputError(draft.origin + ": this step needs a role that is fit to take it");
  }

  /// Where several take both steps, each waits only for their own.
  [[nodiscard]] Prerequisite prerequisite_of(const Words& words, const Step& step) const {
    Prerequisite needed;
    for (const std::string& word : words) {
      const auto found = copies_.find(word);
      if (found == copies_.end()) {
        Names known = names_in<Fact>();
        for (const auto& [id, copies] : copies_) known.emplace_back(id);
        if (!word.starts_with("not ")) require_known(word, known, "step or fact", step.origin);
        needed.claims.push_back(claim_of(word, step.origin));
        continue;
      }
      const std::vector<std::size_t>& copies = found->second;
      const auto own = std::ranges::find(copies, step.role,
                                         [&](std::size_t i) { return script_.steps[i].role; });
      if (own != copies.end() && copies_.at(step.id).size() > 1) {
        needed.steps.push_back(*own);
      } else {
        needed.steps.insert(needed.steps.end(), copies.begin(), copies.end());
      }
    }
    return needed;
  }

  void link_step(Step& step, const StepDraft& draft) const {
    step.after = prerequisite_of(draft.after, step);
    step.cue = prerequisite_of(draft.cue, step);
    step.until = prerequisite_of(draft.until, step);
  }

  Draft draft_;
  const World& world_;
  Script script_;
  Catalogue<std::vector<std::size_t>> copies_;  ///< The steps that have each id.
  std::vector<const StepDraft*> sources_;       ///< Of each step.
};

}  // namespace

const Criterion* Script::mistake_in(const Deed& deed, const Person& person,
                                    const Situation& situation) const {
  const auto found = std::ranges::find_if(mistakes, [&](const Criterion& mistake) {
    return mistake.matches(deed) && std::ranges::all_of(mistake.only_if, [&](const Claim& claim) {
             return claim.holds(situation, person);
           });
  });
  return found == mistakes.end() ? nullptr : &*found;
}

std::vector<Role> Script::playable_roles() const {
  std::vector<Role> roles;
  for (const CrewMember& member : crew) {
    if (!member.injured) roles.push_back(member.role);
  }
  return roles;
}

std::vector<Role> Script::required_roles() const {
  std::vector<Role> roles = playable_roles();
  std::erase_if(roles, [&](Role role) {
    return std::ranges::none_of(steps, [&](const Step& step) {
      return step.role == role && !step.optional && step.only_if.empty();
    });
  });
  return roles;
}

Script load_script(const std::filesystem::path& file, const std::filesystem::path& library,
                   const World& world, Figures figures) {
  Draft draft;
  draft.plain.figures = std::move(figures);
  read_draft(draft, file, library);
  return Binder(std::move(draft), world).bind(file);
}

}  // namespace vortica::drill
