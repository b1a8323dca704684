#include "run.hpp"

#include <fmt/ranges.h>

#include "model/fire/burning.hpp"
#include "model/fire/exposure.hpp"

namespace vortica::drill {
namespace {

constexpr double thinking_time = 6 * tick_time;  // s
constexpr std::size_t longest_timeline = 20'000;

/// The timeline notes when each of these comes true.
constexpr std::array noted_facts{Fact::alarm,        Fact::sprinkling, Fact::blackout,
                                 Fact::gas_released, Fact::flooded,    Fact::foam_full,
                                 Fact::fire_out,     Fact::fire_cold,  Fact::lost};

/// The key of the wording for why a fuel has caught again.
const char* cause_of_reflash(const Fuel& fuel, const Situation& situation) {
  const Person& anyone = situation.state.people.front();
  if (situation.holds(Fact::gas_released, anyone) && !situation.holds(Fact::sealed, anyone))
    return "events.reflash_air";
  return fuel.load.fed ? "events.reflash_fuel" : "events.reflash_heat";
}

}  // namespace

Run::Run(const World& world, const Text& text, const Script& script, Mode mode,
         std::span<const Role> trainees)
    : text_(text), script_(script), mode_(mode), drill_(world, script.figures) {
  const std::vector<Role> offered = script.playable_roles();
  for (const Role role : trainees) {
    if (std::ranges::count(offered, role) > 0) continue;
    std::vector<std::string_view> names(offered.size());
    std::ranges::transform(offered, names.begin(), name_of<Role>);
    throw InputError(fmt::format("the drill {} has no part for {}; its roles are {}", script.name,
                                 name_of(role), listed(names)));
  }
  record_.steps.resize(script.steps.size());
  const Stage stage = drill_.stage();
  for (const CrewMember& member : script.crew) {
    const Vector3d& feet = member.start.feet;
    const bool is_crowded = std::ranges::any_of(state().people, [&](const Person& other) {
      return (other.stance.feet - feet).norm() < 0.5;
    });
    const PersonId id = drill_.join(
        is_crowded ? spot_near(feet, {.stance = member.start, .role = member.role}, stage)
                   : member.start);
    Person& person = stage.now.people[id];
    person.role = member.role;
    person.is_bot = std::ranges::count(trainees, member.role) == 0;
    if (member.injured) overcome(stage, person, Harm::injury);
    if (person.is_bot && !member.injured) bots_.push_back({id});
    rooms_.push_back(stage.room_of(person));
  }
  set_scene();
}

void Run::set_scene() {
  const Stage stage = drill_.stage();
  stage.now.conditions = script_.conditions;
  stage.now.wind = stage.now.wind_on_course = script_.wind;
  stage.now.on_foot_only = mode_ == Mode::assessment;
  // Before a neighbour's fire can give them ordinary cargo.
  for (const Outbreak& fire : script_.fires) {
    if (fire.container) cargo_of(stage, *fire.container, fire.material);
  }
  int left = script_.jammed_dampers;
  for (const std::size_t i : stage.world.plant.all(Device::damper) | std::views::reverse)
    stage.now.jammed[i] = stage.control(i).serves == script_.space && left-- > 0;
}

PersonId Run::join_as_observer() {
  return drill_.join(state().people[id_of(script_.usual_role)].stance);
}

void Run::apply(PersonId id, const Command& command) {
  const bool is_scene =
      std::holds_alternative<SetFire>(command) || std::holds_alternative<Conditions>(command);
  if (record_.is_over || (is_scene && !script_.free) ||
      std::holds_alternative<StartExercise>(command))
    return;
  drill_.apply(id, command, [&](const Deed& deed) {
    const Person& person = state().people[id];
    if (!person.role) return deed.verb == Verb::open || deed.verb == Verb::shut;
    if (!referee().judge(person, deed)) return false;
    if (const Call* call = std::get_if<Call>(&command)) broadcast(person, *call);
    return true;
  });
}

void Run::order(PersonId by, Role role, Order order) {
  require_named("order", order);
  const auto bot = std::ranges::find(bots_, std::optional(role),
                                     [&](const Bot& each) { return state().people[each.id].role; });
  if (bot == bots_.end() || record_.is_over) return;
  const std::optional<Role> giver = state().people.at(by).role;
  *bot = {.id = bot->id, .order = order, .leader = by};
  record_.diverted.erase(role);
  if (giver && order != Order::carry_on) record_.diverted[role] = *giver;
  const Narrator words = narrator();
  referee().log({.sort = Entry::Sort::radio,
                 .role = giver,
                 .words = text_("events.order", {{"role", words.word("roles", role)},
                                                 {"order", words.word("orders", order)}})});
}

void Run::tick() {
  if (record_.is_over) return;
  start_fires();
  if (state().is_time_for(Record::sampling)) {
    double& total = record_.heat.emplace_back();
    for (const Fuel& fuel : state().fuels) total += fuel.power;
  }
  drill_.tick();
  if (state().is_time_for(fire_time)) {
    watch_fires();
    watch_facts();
    watch_people();
    referee().review();
    if (record_.timeline.size() > longest_timeline) stop();
  }
  if (!state().is_time_for(thinking_time)) return;
  for (Bot& bot : bots_) {
    for (const Command& command : think(bot, script_, record_, situation())) apply(bot.id, command);
  }
  std::erase_if(drill_.stage().events,
                [&](const Event& event) { return state().people[event.person].is_bot; });
}

void Run::stop() {
  if (!script_.free) referee().cut_short(text_("causes.stopped"));
  record_.is_over = true;
}

void Run::start_fires() {
  for (const Outbreak& fire : script_.fires) {
    if (std::cmp_not_equal(std::llround(fire.time / tick_time), state().ticks)) continue;
    const Stage stage = drill_.stage();
    const std::vector<Fuel>& fuels = state().fuels;
    const std::size_t fuel =
        fire.container ? cargo_of(stage, *fire.container, fire.material)
                       : static_cast<std::size_t>(std::ranges::find(fuels, fire.fuel, &Fuel::name) -
                                                  fuels.begin());
    ignite(stage.now.fuels[fuel], fire.power);
  }
}

/// A head count is answered with those who are still in the space.
void Run::broadcast(const Person& person, Call call) {
  const Narrator words = narrator();
  const Situation now = situation();
  const Fuel* fire = now.fire_near(person.eye());
  const std::string place =
      words.word("places", script_.space.empty() ? "open_deck" : script_.space);
  referee().log({.sort = Entry::Sort::radio,
                 .role = person.role,
                 .words = words.word("radio", call,
                                     {{"zones", words.zones()},
                                      {"space", place},
                                      {"thing", fire == nullptr ? place : words.what(*fire)}})});
  if (call != Call::head_count) return;
  std::vector<std::string> missing;
  for (const Person& other : state().people) {
    if (other.role && now.holds(Fact::inside, other))
      missing.push_back(words.word("roles", *other.role));
  }
  referee().log({.sort = Entry::Sort::radio,
                 .words = missing.empty()
                              ? text_("events.all_present")
                              : text_("events.missing",
                                      {{"roles", fmt::format("{}", fmt::join(missing, ", "))}})});
}

void Run::watch_people() {
  const Situation now = situation();
  const Narrator words = narrator();
  for (PersonId id = 0; id < rooms_.size(); ++id) {
    const Person& person = state().people[id];
    if (person.role && person.down && person.down != Harm::injury)
      referee().cut_short(words.word("harms", *person.down,
                                     {{"role", words.word("roles", *person.role)},
                                      {"place", words.where(person.stance.feet + upwards(1))}}));
    if (person.down) continue;
    const std::optional<std::size_t> room = now.room_of(person);
    const std::optional<std::size_t> left = std::exchange(rooms_[id], room);
    const std::string_view name = now.world.plant.name_of_room(room);
    if (room && !now.world.plant.is_in(left, name)) referee().note(person, {Verb::enter, name});
  }
}

void Run::watch_fires() {
  const std::vector<Fuel>& fuels = state().fuels;
  ignitions_.resize(fuels.size());
  for (std::size_t i = 0; i < fuels.size(); ++i) {
    const int before = std::exchange(ignitions_[i], fuels[i].ignitions);
    if (before == fuels[i].ignitions) continue;
    const std::string words =
        text_(before == 0 ? "events.fire" : cause_of_reflash(fuels[i], situation()),
              {{"thing", narrator().what(fuels[i])}});
    if (before > 0) record_.reflash = words;
    referee().log({.words = words});
  }
}

void Run::watch_facts() {
  std::vector<Fact> facts;
  for (const Fact fact : noted_facts) {
    if (!situation().holds(fact, state().people.front())) continue;
    facts.push_back(fact);
    if (std::ranges::count(facts_, fact) == 0)
      referee().log({.words = wording_of(Claim{fact}, narrator())});
  }
  facts_ = std::move(facts);
}

}  // namespace vortica::drill
