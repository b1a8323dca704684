#include "hands.hpp"

#include "discharge.hpp"
#include "hose.hpp"

namespace vortica::drill {
namespace {

bool has_hands_free(const Stage& stage, const Person& person) {
  if (person.holding || person.carrying) stage.tell(person, Notice::hands_full);
  return !person.holding && !person.carrying;
}

/// The nozzle points at what the eye is on, so that the stream meets the dot.
void keep_in_hand(const Stage& stage, const Person& person, Item& item) {
  const bool is_cramped = !stage.is_in_sight(person.eye(), person.hand());
  item.position = is_cramped ? person.eye() - upwards(0.4) : person.hand();
  double distance = 5;  // m
  if (item.open) {
    const std::optional<Hit> hit = stage.around().cast(
        person.eye(), person.eye() + 20 * person.gaze(), StoppedBy::opaque_solids);
    distance = std::clamp(hit ? 20 * hit->share : 20, 1.5, 20.0);
  }
  item.way = (person.eye() + distance * person.gaze() - item.position).normalized();
}

void grasp(const Stage& stage, Person& person, std::size_t index) {
  Item& item = stage.now.items[index];
  person.backing.reset();
  person.holding = index;
  item.holder = stage.id_of(person);
  item.open = false;
  item.pierces.reset();
  keep_in_hand(stage, person, item);
  stage.tell(person, Notice::taken, {Target::Sort::item, index});
}

void take_from_place(const Stage& stage, Person& person, const Target& target,
                     const Consent& consent) {
  const Control& control = stage.control(target.index);
  const Device kind = control.device();
  if (stage.state.on[target.index]) return stage.tell(person, Notice::gone, target);
  const bool is_worn = kind == Device::outfit || kind == Device::breathing_set;
  if (is_worn && (kind == Device::outfit ? person.outfit.has_value() : stage.has_fresh_set(person)))
    return stage.tell(person, Notice::already_wearing, target);
  if ((!is_worn && !has_hands_free(stage, person)) ||
      !consent({Verb::work, name_of(kind), control.serves}))
    return;

  stage.now.on[target.index] = true;
  if (kind == Device::outfit) person.outfit = target.index;
  if (kind == Device::breathing_set) {
    // A used set goes back in its place, to be refilled.
    if (person.breathing_set) stage.now.on[person.breathing_set->source] = false;
    person.breathing_set = {target.index, stage.figures.air_capacity};
  }
  if (is_worn) return stage.tell(person, Notice::taken, target);
  Item& item = stage.now.items.emplace_back(Item{.kind = kind, .source = target.index});
  if (kind == Device::extinguisher) item.contents = stage.kind_of(item).contents;
  grasp(stage, person, stage.state.items.size() - 1);
}

/// A lance or a monitor comes off its hose, which must be slack.
void pick_up(const Stage& stage, Person& person, std::size_t index, const Consent& consent) {
  std::vector<Item>& items = stage.now.items;
  const auto hose = std::ranges::find(items, std::optional(index), &Item::feeds);
  if (hose != items.end() && hose->pressure > 0) return stage.tell(person, Notice::under_pressure);
  const Item& item = items[index];
  if (!has_hands_free(stage, person) ||
      !consent({Verb::work, name_of(item.kind), stage.control(item.source).serves}))
    return;
  if (hose != items.end()) hose->feeds.reset();
  grasp(stage, person, index);
}

void couple(const Stage& stage, const Person& person, Item& hose, const Target& hydrant,
            const Consent& consent) {
  if (stage.hose_on(hydrant.index) != nullptr) return stage.tell(person, Notice::hydrant_taken);
  if (!consent({Verb::connect, name_of(Device::hydrant)})) return;
  hose.hydrant = hydrant.index;
  hose.owner = stage.id_of(person);
  unroll(stage, hose);
  stage.tell(person, Notice::coupled, hydrant);
}

void feed(const Stage& stage, Person& person, Item& hose, const Target& fed,
          const Consent& consent) {
  if (!hose.hydrant) return stage.tell(person, Notice::not_coupled);
  if (hose.pressure > 0) return stage.tell(person, Notice::under_pressure);
  if (std::ranges::count(stage.state.items, std::optional(fed.index), &Item::feeds) > 0)
    return stage.tell(person, Notice::hydrant_taken);
  if (!consent({Verb::connect, name_of(stage.state.items[fed.index].kind)})) return;
  let_go(stage, person);
  hose.feeds = fed.index;
  stage.tell(person, Notice::coupled, fed);
}

void pierce(const Stage& stage, Person& person, Item& lance, const Target& container,
            const Consent& consent) {
  if (!consent({Verb::connect, "container"})) return;
  const Box& box = stage.world.layout.containers[container.index].box;
  const Vector3d chest = person.stance.feet + upwards(1.2);
  const Vector3d wall = chest.cwiseMax(box.min()).cwiseMin(box.max());
  let_go(stage, person);
  lance.way = (wall - chest).norm() > 1e-6 ? Vector3d((wall - chest).normalized()) : person.gaze();
  lance.position = wall + 0.4 * lance.way;
  lance.pierces = container.index;
  stage.tell(person, Notice::pierced, container);
}

bool help_person(const Stage& stage, Person& person, const Target& target, const Consent& consent) {
  const Person& other = stage.state.people[target.index];
  const Item* held = stage.held_by(other);
  const bool is_carried =
      std::ranges::count(stage.state.people, std::optional(target.index), &Person::carrying) > 0;
  if (!other.role || is_carried || (!other.down && (held == nullptr || !held->hydrant)))
    return false;
  if (!has_hands_free(stage, person) ||
      !consent({other.down ? Verb::carry : Verb::back_up, name_of(*other.role)}))
    return true;
  person.backing = other.holding;
  if (other.down) person.carrying = target.index;
  stage.tell(person, other.down ? Notice::taken : Notice::backing_up, target);
  return true;
}

/// The thing that is held meets the target, if the two go together.
bool join_things(const Stage& stage, Person& person, Item& held, const Target& target,
                 const Consent& consent) {
  const auto is = [&](Device device) {
    if (target.sort == Target::Sort::item) return stage.state.items[target.index].kind == device;
    return target.sort == Target::Sort::control && device == Device::hydrant &&
           stage.control(target.index).device() == device;
  };
  if (held.kind == Device::hose && !held.hydrant && is(Device::hydrant) &&
      !stage.state.on[target.index]) {
    couple(stage, person, held, target, consent);
  } else if (held.kind == Device::hose && (is(Device::lance) || is(Device::monitor))) {
    feed(stage, person, held, target, consent);
  } else if (held.kind == Device::lance && target.sort == Target::Sort::container) {
    pierce(stage, person, held, target, consent);
  } else {
    return false;
  }
  return true;
}

void handle_set(const Stage& stage, Person& person, Handle handle, const Consent& consent) {
  if (!person.breathing_set) return stage.tell(person, Notice::no_set);
  BreathingSet& set = *person.breathing_set;
  if (!consent({Verb::handle, name_of(handle)})) return;
  if (handle != Handle::check_set) {
    set.masked = handle == Handle::mask_on;
    return;
  }
  set.checked = true;
  stage.tell(person, Notice::set_checked);
}

}  // namespace

bool use_by_hand(const Stage& stage, Person& person, const Target& target, const Consent& consent) {
  if (person.holding &&
      join_things(stage, person, stage.now.items[*person.holding], target, consent))
    return true;
  if (target.sort == Target::Sort::person) return help_person(stage, person, target, consent);
  if (target.sort == Target::Sort::item) {
    pick_up(stage, person, target.index, consent);
    return true;
  }
  if (target.sort != Target::Sort::control || !is_taken(stage.control(target.index).device()))
    return false;
  take_from_place(stage, person, target, consent);
  return true;
}

void handle_gear(const Stage& stage, Person& person, Handle handle, const Consent& consent) {
  if (handle >= Handle::check_set) return handle_set(stage, person, handle, consent);
  const Deed deed{Verb::handle, name_of(handle)};
  if (handle == Handle::put_down) {
    if (!person.holding && !person.carrying && !person.backing)
      return stage.tell(person, Notice::empty_handed);
    if (person.climb || person.is_flying()) return stage.tell(person, Notice::not_on_ladder);
    if (consent(deed)) let_go(stage, person);
    return;
  }
  const Device suited = handle >= Handle::jet ? Device::hose : Device::extinguisher;
  if (!person.holding || stage.state.items[*person.holding].kind != suited)
    return stage.tell(person, Notice::empty_handed);
  Item& item = stage.now.items[*person.holding];
  if (!consent(deed)) return;
  if (handle == Handle::pull_pin) item.pinned = false;
  if (handle == Handle::lift) item.lifted = true;
  if (suited == Device::hose) item.spraying = handle == Handle::spray;
}

void squeeze_lever(const Stage& stage, Person& person, bool held, const Consent& consent) {
  if (!person.holding) return;
  Item& item = stage.now.items[*person.holding];
  if (!held) item.open = false;
  if (!held || item.open) return;
  if (item.kind == Device::extinguisher) {
    if (item.pinned) return stage.tell(person, Notice::pinned);
    if (!item.lifted) return stage.tell(person, Notice::not_lifted);
    if (item.contents == 0) return stage.tell(person, Notice::spent);
  } else if (!item.hydrant) {
    return stage.tell(person, Notice::not_coupled);
  } else if (item.pressure == 0) {
    stage.tell(person, stage.state.main_pressure > 0 ? Notice::hydrant_shut : Notice::no_water);
  }
  item.open = consent({Verb::fight, name_of(stream_from(stage, item).agent)});
  keep_in_hand(stage, person, item);
}

void let_go(const Stage& stage, Person& person) {
  const Vector3d& feet = person.climb ? person.climb->way.front() : person.stance.feet;
  const Vector3d ahead =
      body::walk(stage.around(), feet, 0.2 * direction_of(person.stance.heading));
  if (person.carrying) stage.now.people[*person.carrying].stance.feet = ahead;
  if (person.holding) {
    Item& item = stage.now.items[*person.holding];
    item.holder.reset();
    item.open = item.lifted = false;
    item.position = ahead + upwards(item.kind == Device::lance ? 0.05 : 0);
    item.way = item.kind == Device::monitor ? person.gaze() : direction_of(person.stance.heading);
  }
  person.holding = person.carrying = person.backing = std::nullopt;
}

void bring_along(const Stage& stage, Person& person, const Vector3d& before) {
  Vector3d& feet = person.stance.feet;
  if (person.carrying) stage.now.people[*person.carrying].stance = person.stance;
  if (person.backing) {
    const Item& hose = stage.state.items[*person.backing];
    if (!hose.holder || (hose.position - person.eye()).norm() > 5) person.backing.reset();
  }
  if (!person.holding) return;
  Item& item = stage.now.items[*person.holding];
  if (item.hydrant) {
    const Vector3d outlet = stage.outlet_of(*item.hydrant);
    const double out = (feet - outlet).norm();
    const double length = stage.length_of(item);
    if (out > length && (person.climb || out > length + 0.5)) {
      // It is pulled from the hands of one who climbs or jumps out of its reach.
      stage.tell(person, Notice::hose_taut);
      return let_go(stage, person);
    }
    if (out > length && out > (before - outlet).norm()) {
      feet = before;
      if (person.pace > 0) stage.tell(person, Notice::hose_taut);
    }
  }
  keep_in_hand(stage, person, item);
}

}  // namespace vortica::drill
