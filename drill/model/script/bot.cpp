#include "bot.hpp"

#include "model/gear/discharge.hpp"

namespace vortica::drill {
namespace {

constexpr double pause_between_acts = 1.2;  // s

/// One moment's thought.
class Mind {
 public:
  Mind(Bot& bot, const Script& script, const Record& record, const Situation& situation)
      : bot_(bot),
        script_(script),
        record_(record),
        situation_(situation),
        me_(situation.state.people[bot.id]),
        held_(situation.held_by(me_)) {}

  std::vector<Command> commands;

  /// From the CO2 siren, or with half of the dose that would overcome it.
  [[nodiscard]] bool must_flee() const {
    if (me_.dose() > situation_.figures.dose_limit / 2 && me_.dose_rate > 0.02) return true;
    return is_barred(me_.eye());
  }

  void retire_to(const Vector3d& feet) {
    release();
    if (held_ != nullptr && held_->hydrant) return act(Handle::put_down);
    reach({.point = feet, .is_floor = true});
  }

  /// At the whistle it leaves for a full set, and goes on air again.
  bool renews_air() {
    if (!me_.breathing_set) return false;
    bot_.changes_set =
        (bot_.changes_set && !me_.is_masked()) || (me_.breathing_set->whistles && me_.is_masked());
    if (!bot_.changes_set) return false;
    Step step;
    step.what = {std::string(name_of(Device::breathing_set))};
    if (!me_.breathing_set->whistles) {
      act(me_.breathing_set->checked ? Handle::mask_on : Handle::check_set);
    } else if (const std::optional<Errand> errand = errand_for(step, me_, situation_)) {
      use(*errand);
    }
    return true;
  }

  void halt() {
    release();
    if (me_.route) commands.emplace_back(DropRoute());
    bot_.bound_for.reset();
  }

  void follow(PersonId id) {
    const Person& leader = situation_.state.people[id];
    if ((leader.stance.feet - me_.stance.feet).norm() < 1.8) return halt();
    if (!leader.climb) reach({.point = leader.stance.feet, .is_floor = true});
  }

  void back_up(PersonId id) {
    const Person& holder = situation_.state.people[id];
    const Item* hose = situation_.held_by(holder);
    if (me_.backing || hose == nullptr || !hose->hydrant) return follow(id);
    if (me_.holding) return act(Handle::put_down);
    use({box_of(holder).center(), {Target::Sort::person, id}});
  }

  void take_step(const Step& step) {
    bot_.backs.reset();
    if (step.verb == Verb::call) {
      halt();
      return act(step.first<Call>());
    }
    const std::optional<Errand> errand = errand_for(step, me_, situation_);
    if (step.verb == Verb::handle) {
      if (!errand || (reach(*errand) && face(errand->point - me_.eye()))) act(step.first<Handle>());
      return;
    }
    if (!errand) return;
    if (is_barred(errand->point)) return retire_to(script_.muster);
    if (step.verb == Verb::fight && errand->target.sort == Target::Sort::nothing)
      return fight(*errand);
    release();
    if (step.verb == Verb::go)
      return awaits_partner(step, *errand) ? halt() : keep_seeking(*errand);
    if (step.verb == Verb::back_up) {
      bot_.backs = errand->target.index;
      return back_up(errand->target.index);
    }
    if (needs_hands(step) && (me_.holding || me_.carrying)) return act(Handle::put_down);
    use(*errand);
  }

  void release() {
    if (held_ != nullptr && held_->open) commands.emplace_back(Squeeze{false});
  }

 private:
  /// By the CO2 siren, to those who are not on air.
  [[nodiscard]] bool is_barred(const Vector3d& point) const {
    return !me_.is_masked() && situation_.is_on(Device::co2_cabinet) &&
           situation_.is_on_for(Device::co2_cabinet, situation_.world.layout.room_at(point));
  }

  static bool needs_hands(const Step& step) {
    if (step.verb != Verb::work) return step.verb == Verb::fight || step.verb == Verb::carry;
    const auto device = step.first<Device>();
    return is_taken(device) && device < Device::outfit;
  }

  void rest(double seconds) { bot_.rests_until = situation_.state.time() + seconds; }

  void act(const Command& command) {
    commands.push_back(command);
    rest(pause_between_acts);
  }

  /// Turns at a person's pace, and says whether it was facing that way already.
  bool face(const Vector3d& way) {
    const Vector2d left(std::remainder(heading_of(way) - me_.stance.heading, 360),
                        pitch_of(way) - me_.stance.pitch);
    const Vector2d turn = left * std::min(1.0, 45 / (left.norm() + 1e-9));
    commands.emplace_back(Look{turn.x(), turn.y()});
    return left.norm() < 10;
  }

  /// Sets out if need be, and says whether it has arrived.
  bool reach(const Errand& errand) {
    if (me_.climb) return false;
    const double slack = errand.target.sort == Target::Sort::control ? 0.01 : 0.4 * errand.distance;
    if (bot_.bound_for && (*bot_.bound_for - errand.point).norm() < slack) {
      const bool is_near = (errand.point - me_.eye()).norm() < 1.5 * errand.distance + 3;
      if (me_.route || is_near) return !me_.route;
    }
    const std::optional<Destination> destination = destination_for(errand, me_, situation_);
    bot_.bound_for = destination ? std::optional(errand.point) : std::nullopt;
    rest(destination ? 0.3 : 3);
    if (!destination) return false;
    const bool laden = me_.backing || (held_ != nullptr && held_->pressure > 0);
    commands.emplace_back(Move{.hurry = !laden});
    commands.emplace_back(GoTo{*destination});
    return false;
  }

  /// If it arrives and that is not enough, it looks for another spot.
  void keep_seeking(const Errand& errand) {
    if (!reach(errand)) return;
    bot_.bound_for.reset();
    rest(1);
  }

  void use(const Errand& errand) {
    const std::optional<Vector3d> way =
        me_.route ? std::nullopt : way_to_use(errand, me_, situation_);
    if (!way) return keep_seeking(errand);
    if (face(*way)) act(Use{*way});
  }

  /// Those who go on air together start together, and the one who is ahead waits.
  [[nodiscard]] bool awaits_partner(const Step& step, const Errand& errand) const {
    for (std::size_t i = 0; i < script_.steps.size() && me_.is_masked(); ++i) {
      const Step& theirs = script_.steps[i];
      if (theirs.id != step.id || &theirs == &step || record_.steps[i].is_behind()) continue;
      const Vector3d eye =
          situation_.state.people[situation_.person_in(theirs.role).value_or(0)].eye();
      const bool lags = (eye - me_.eye()).norm() > pairing_distance / 2 &&
                        (eye - errand.point).norm() > (me_.eye() - errand.point).norm();
      if (lags || record_.steps[i].standing == Standing::waiting) return true;
    }
    return false;
  }

  void fight(const Errand& errand) {
    if (held_->kind == Device::extinguisher && (held_->pinned || !held_->lifted))
      return act(held_->pinned ? Handle::pull_pin : Handle::lift);
    const bool stays = held_->open && (errand.point - me_.eye()).norm() < 1.4 * errand.distance &&
                       situation_.is_in_sight(me_.eye(), errand.point);
    if (!stays && !reach(errand)) return release();
    const bool is_aimed = face(aim_at(errand.point, me_, situation_));
    const Fuel* fuel = situation_.fire_near(me_.eye());
    const bool is_wanted =
        held_->kind == Device::hose ||
        (fuel != nullptr && (fuel->burns() || fuel->temperature > fuel->material.ignition));
    const Deed deed{Verb::fight, name_of(stream_from(situation_, *held_).agent)};
    if (held_->open ==
        (is_aimed && is_wanted && script_.mistake_in(deed, me_, situation_) == nullptr))
      return;
    commands.emplace_back(Squeeze{!held_->open});
    rest(0.5);
  }

  Bot& bot_;
  const Script& script_;
  const Record& record_;
  const Situation& situation_;
  const Person& me_;
  const Item* held_;
};

}  // namespace

std::optional<std::size_t> next_step(Role role, const Script& script, const Record& record) {
  std::optional<std::size_t> next;
  for (std::size_t i = 0; i < script.steps.size(); ++i) {
    if (record.steps[i].standing != Standing::due || script.steps[i].role != role) continue;
    if (!next || (script.steps[i].optional && !script.steps[*next].optional)) next = i;
  }
  return next;
}

std::vector<Command> think(Bot& bot, const Script& script, const Record& record,
                           const Situation& situation) {
  const Person& me = situation.state.people[bot.id];
  if (me.down || !me.role || situation.state.time() < bot.rests_until) return {};
  Mind mind(bot, script, record, situation);
  const std::optional<std::size_t> step = next_step(*me.role, script, record);
  if (mind.renews_air()) return std::move(mind.commands);
  if (bot.order == Order::muster || mind.must_flee()) {
    mind.retire_to(script.muster);
  } else if (bot.order == Order::wait) {
    mind.halt();
  } else if (bot.order == Order::follow) {
    mind.follow(bot.leader);
  } else if (bot.order == Order::back_up) {
    mind.back_up(bot.leader);
  } else if (step) {
    mind.take_step(script.steps[*step]);
  } else if (bot.backs && situation.state.people[*bot.backs].holding) {
    mind.back_up(*bot.backs);
  } else {
    mind.release();
  }
  return std::move(mind.commands);
}

}  // namespace vortica::drill
