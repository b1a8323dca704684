#include "fire_plume.hpp"

#include "ship_solids.hpp"

namespace vortica::drill {
namespace {

constexpr std::size_t most_plume_sources = 8;
constexpr double neighbourhood = 8;  // m from a plume's first fuel, within which others join it

std::string kind_name(const char* kind, std::size_t source) {
  return kind + std::to_string(source);
}

/// As far as smoke is likely to go while it lives.
Box plume_region(const Layout& layout, const Fuel& fuel) {
  const Vector3d& at = fuel.load.at;
  const Box around(at - Vector3d(14, 14, neighbourhood), at + Vector3d(14, 14, 22));
  if (!fuel.room) return around;
  const Box& room = layout.rooms[*fuel.room].box;
  const Vector3d past_doors(3, 3, 0.5);
  return around.intersection({room.min() - past_doors, room.max() + past_doors});
}

Scene plume_scene(const World& world, const Box& region, std::span<const std::size_t> doors,
                  const Fuel& fuel, const EffectsBudget& budget) {
  // m/s. Eddies too small to resolve blur the rings, which would otherwise tangle at a wall.
  // Indoors there is less blur, or smoke would not run along the deckhead.
  const double eddy_speed = fuel.room ? 0.02 : 0.08;
  Scene scene{.dt = budget.step,
              .viscosity = eddy_speed * fuel.load.diameter,
              .tolerance = 0.03,
              .kinds = {},
              .solids = ship_solids(world, region, fuel.load.at),
              .panels = budget.panels,
              .segment_budget = budget.segments};
  for (const std::size_t door : doors) scene.solids.push_back(door_solid(world.layout, door));
  for (std::size_t i = 0; i < most_plume_sources; ++i) {
    // Smoke that saw the rings sharply would be rolled up into separate puffs.
    scene.kinds.push_back({kind_name("smoke", i), 2.4});
    scene.kinds.push_back({kind_name("billow", i), 1.3});
    scene.kinds.push_back({.name = kind_name("flame", i), .temperature = 1900});
  }
  return scene;
}

/// m. A pool that is smaller or fiercer than this would need many more steps.
double pool_width(const Fuel& fuel) {
  constexpr double fiercest = 2;  // Q*
  return std::max(
      {fuel.flame_width(), 0.35, std::pow(reduced_power(fuel.power, 1) / fiercest, 0.4)});
}

bool differ_by(double factor, double a, double b) { return a > factor * b || b > factor * a; }

}  // namespace

FirePlume::FirePlume(const World& world, const State& state, std::size_t fuel,
                     const EffectsBudget& budget)
    : obstacles_(world.obstacles),
      hearth_(state.fuels[fuel].load.at),
      room_(state.fuels[fuel].room),
      region_(plume_region(world.layout, state.fuels[fuel])),
      doors_(world.obstacles.door_index().near(region_)),
      simulation_(plume_scene(world, region_, doors_, state.fuels[fuel], budget),
                  {.backend = BackendChoice::cpu}) {
  adopt(state, fuel);
}

bool FirePlume::has(std::size_t fuel) const {
  return std::ranges::count(sources_, fuel, &Source::fuel) > 0;
}

bool FirePlume::burns() const {
  return std::ranges::any_of(sources_, [](const Source& each) { return each.emitter.has_value(); });
}

bool FirePlume::adopt(const State& state, std::size_t fuel) {
  const Fuel& newcomer = state.fuels[fuel];
  if (newcomer.room != room_ || (newcomer.load.at - hearth_).norm() > neighbourhood) return false;
  const std::size_t count = sources_.size();
  if (count < most_plume_sources) {
    sources_.push_back(
        {fuel, {.smoke_kind = kind_name("smoke", count), .flame_kind = kind_name("flame", count)}});
    return true;
  }
  const auto spent = std::ranges::find_if(sources_, [&](const Source& each) {
    return !each.emitter && !state.fuels[each.fuel].burns();
  });
  if (spent != sources_.end()) spent->fuel = fuel;
  return spent != sources_.end();
}

/// A Vortica fire keeps its size and its number of tracers, so it is replaced when they are stale.
void FirePlume::feed(Source& source, const Fuel& fuel, double tracers) {
  Fire& fire = source.fire;
  const double width = pool_width(fuel);
  const bool stale =
      differ_by(1.15, width, fire.diameter) || differ_by(1.4, tracers / 3, fire.flame_tracers);
  if (source.emitter && (stale || !fuel.burns())) {
    simulation_.remove_emitter(*source.emitter);
    source.emitter.reset();
  }
  if (!fuel.burns()) return;
  fire.power = fuel.power;
  if (!source.emitter) {
    fire.position = fuel.load.at + upwards(0.02);
    fire.diameter = width;
    fire.soot_yield = fuel.material.soot_yield;
    fire.heat_of_combustion = std::clamp(1000 * fuel.material.heat_of_combustion, 100.0, 2e5);
    fire.lifetime = 7;
    fire.flame_tracers = fire.smoke_tracers = static_cast<int>(tracers / 3);  // And billows.
    source.emitter = simulation_.add_emitter(fire);
  }
  simulation_.set_power(*source.emitter, fuel.power);
}

/// A fire's own smoke keeps to the middle of its rings. These tracers start all about the flame,
/// and stand for the smoke that eddies too small for the rings would have mixed outwards.
void FirePlume::shed_billows(const State& state, std::size_t source, double seconds) {
  const Fire& fire = sources_[source].fire;
  const double count = fire.smoke_tracers * seconds / fire.chosen_lifetime();
  const Surroundings around{obstacles_, state.openness};
  const Vector3d middle = fire.position + upwards(0.3);
  std::vector<Vector3f> points(static_cast<std::size_t>(count + random_.uniform()));
  for (Vector3f& point : points) {
    const double up = random_.uniform();
    const double out = std::sqrt(random_.uniform());
    const Vector3d way =
        fire.diameter * (upwards(0.9 + 1.5 * up) + out * direction_of(360 * random_.uniform()));
    const std::optional<Hit> hit = around.cast(middle, middle + way, StoppedBy::opaque_solids);
    point = (middle + (hit ? 0.8 * hit->share : 1) * way).cast<float>();
  }
  simulation_.add_tracers(points, kind_name("billow", source), fire.lifetime);
}

void FirePlume::advance(const State& state, double seconds, double tracers) {
  const auto alight = std::ranges::count_if(
      sources_, [&](const Source& each) { return state.fuels[each.fuel].burns(); });
  for (Source& source : sources_)
    feed(source, state.fuels[source.fuel], tracers / std::max(1.0, static_cast<double>(alight)));

  const std::span leaves = std::span(simulation_.scene().solids).last(doors_.size());
  for (std::size_t i = 0; i < doors_.size(); ++i) {
    const bool shut = state.openness[doors_[i]] < 0.4;
    if (leaves[i].on != shut) simulation_.switch_solid(leaves[i].name, shut);
  }
  if (!room_ && state.wind != simulation_.scene().wind) simulation_.set_wind(state.wind);

  const std::int64_t steps = simulation_.claim_steps(seconds);
  if (steps == 0) return;
  for (std::int64_t step = 0; step < steps; ++step) {
    for (std::size_t i = 0; i < sources_.size(); ++i) {
      if (sources_[i].emitter) shed_billows(state, i, simulation_.scene().dt);
    }
    simulation_.step();
  }
  bounds_.setEmpty();
  for (const Vector3f& position : simulation_.tracers().position) bounds_.extend(position);
}

/// The library's, but bolder, since they must show with few tracers and against bright paint.
std::vector<render::Material> FirePlume::materials() const {
  Scene looks{.kinds = simulation_.scene().kinds};
  for (const Source& source : sources_) looks.fires.push_back(source.fire);
  std::vector<render::Material> all = render::materials_of(looks, simulation_.tracers());
  for (std::size_t i = 0; i < sources_.size(); ++i) {
    const Fire& fire = sources_[i].fire;
    render::Material& flame = all[looks.kind_index(fire.flame_kind)];
    flame.cooling = 0.45;
    flame.streak = 2.5;
    flame.disc_radius *= 0.8;
    flame.cross_section *= 1.6;
    flame.detail_size *= 0.6;
    render::Material& smoke = all[looks.kind_index(fire.smoke_kind)];
    smoke.ageing_time = 2;
    smoke.swelling = std::clamp(0.5 / smoke.disc_radius, 1.2, 3.5);  // Large discs are slow.
    smoke.onset *= 1.2;
    render::Material& billow = all[looks.kind_index(kind_name("billow", i))] = smoke;
    billow.soot = 0;  // These tracers carry none, so they thin with age instead.
    billow.cross_section *= 3;
  }
  return all;
}

}  // namespace vortica::drill
