#include "particle_system.hpp"

#include "client/scene/noise.hpp"

namespace vortica::drill {
namespace {

/// The unit normal, on the side from which it is met, of the surface that a line has hit.
Vector3d normal_at_hit(const Surroundings& around, const Vector3d& point, const Vector3d& way) {
  const Vector3d little = 1e-3 * way.normalized();
  Vector3d normal = -way;
  around.for_each_facet(grown(Box(point), 1e-3), [&](const Facet& facet, bool /*bears*/) {
    if (facet.crossing(point - little, point + little)) normal = facet.normal();
  });
  return std::copysign(1.0, -normal.dot(way)) * normal.normalized();
}

/// The stream as it was this share of the way back to the last frame.
Stream stream_between(Stream now, const Stream& before, double share) {
  now.origin += share * (before.origin - now.origin);
  if (now.way.dot(before.way) > 0)
    now.way = (now.way + share * (before.way - now.way)).normalized();
  return now;
}

}  // namespace

double Particle::radius_at(double travelled) const {
  const double age = parcel.travelled > 0 ? parcel.age * travelled / parcel.travelled : parcel.age;
  const double gained = widening * travelled + look_of(substance).swelling * age;
  return std::min(radius + (0.6 + 0.8 * luck) * gained, look_of(substance).largest);
}

Vector3d Particle::tail() const {
  const double length = look_of(substance).streak * (0.6 + 0.8 * luck) * parcel.velocity.norm();
  return parcel.position -
         std::min(length, parcel.travelled - last_turn) * parcel.velocity.normalized();
}

double Particle::opacity() const {
  const SubstanceLook& look = look_of(substance);
  const double spent = parcel.age / parcel.stream.life;
  const double left =
      look.landing == Landing::slides ? (1 - spent) * (1 - spent) : ramp(1, 0.6, spent);
  const double arrived = substance >= Substance::smoke ? ramp(0, 0.08, spent) : 1;
  return left * arrived * (1 - std::pow(1 - look.opacity, strength));
}

double Particle::wear() const {
  if (substance == Substance::jet) return ramp(1, 7, radius_at(parcel.travelled) / radius / 2);
  return std::min(1.5 * parcel.age / parcel.stream.life, 1.0);
}

void ParticleSystem::clear() {
  particles_.clear();
  last_streams_.clear();
  random_ = Random(1);
}

void ParticleSystem::land(Particle& particle, const Vector3d& normal) {
  Parcel& parcel = particle.parcel;
  const double impact = -parcel.velocity.dot(normal);
  const Vector3d sliding = parcel.velocity + impact * normal;
  const Vector3d aside =
      Eigen::AngleAxisd(2 * std::numbers::pi * random_.uniform(), normal) * normal.unitOrthogonal();
  const bool again = std::exchange(particle.landed, true);
  particle.last_turn = parcel.travelled;
  const Landing landing = look_of(particle.substance).landing;
  if (landing == Landing::slides) {
    parcel.velocity = 0.8 * sliding + (again ? 0.3 : 0.5) * impact * aside + 0.1 * normal;
    return;
  }
  particle.radius = std::max(particle.radius_at(parcel.travelled), 0.04);
  parcel.age = parcel.travelled = particle.last_turn = parcel.stream.bore = 0;
  if (landing == Landing::sticks) {
    parcel.velocity = 0.15 * sliding + 0.2 * impact * random_.uniform() * aside;
    parcel.stream = {.slowing = 5, .weight = 0, .life = 2};
    particle.radius *= 1.3;
    return;
  }
  const bool fine = random_.uniform() < 0.12;
  particle.substance = fine ? Substance::mist : Substance::spray;
  particle.widening = fine ? 0.25 : 0.12;
  particle.strength = std::min(particle.strength, 2.0);
  parcel.velocity = 0.4 * sliding + impact * (0.5 * aside + 0.3 * random_.uniform() * normal);
  parcel.stream = {.slowing = 3, .weight = fine ? 0.1 : 1, .life = fine ? 1.2 : 0.5};
  if (again) parcel.age = parcel.stream.life;
}

void ParticleSystem::move(const State& state, Particle& particle, double seconds) {
  Parcel& parcel = particle.parcel;
  const bool stuck = particle.landed && look_of(particle.substance).landing == Landing::sticks;
  const bool blown = particle.space == world_.layout.rooms.size() && !stuck;
  const Vector3d from = parcel.position;
  const int steps = static_cast<int>(std::ceil(seconds / (2 * tick_time)));
  for (int i = 0; i < steps; ++i)
    fly(parcel, blown ? state.wind : Vector3d::Zero(), seconds / steps);
  if (parcel.position == from) return;
  const Surroundings around{world_.obstacles, state.openness};
  const std::optional<Hit> hit = around.cast(from, parcel.position, StoppedBy::opaque_solids);
  if (!hit) return;
  const Vector3d way = parcel.position - from;
  const Vector3d normal = normal_at_hit(around, hit->point, way);
  // It steps back along its own path, which is known to be clear.
  const double back = std::min(0.03 / std::max(-way.dot(normal), 1e-9), hit->share);
  parcel.position = hit->point - back * way;
  parcel.travelled -= (1 - hit->share) * way.norm();
  if (stuck) {
    parcel.velocity.setZero();
  } else {
    land(particle, normal);
  }
}

void ParticleSystem::emit(const State& state, const Outflow& outflow, double seconds,
                          double grain) {
  const Stream& stream = outflow.stream;
  const SubstanceLook& look = look_of(outflow.substance);
  const auto last = std::ranges::find(last_streams_, stream.holder, &Stream::holder);
  const Stream& before = stream.holder && last != last_streams_.end() ? *last : stream;
  const Space space = space_at(world_.layout, stream.origin + 0.5 * stream.way);
  // A stream starts as thick as its flow needs.
  const double girth = outflow.substance == Substance::jet ? std::cbrt(stream.flow / 3)
                                                           : std::cbrt(std::max(stream.flow, 1.0));
  // Fewer particles must each be denser, but dense drops would look like lumps.
  const double boldness =
      std::pow(std::max(grain, 0.2), outflow.substance == Substance::spray ? -0.3 : -1);
  const int count =
      static_cast<int>(grain * look.count * seconds / stream.life + random_.uniform());
  for (int i = 0; i < count; ++i) {
    const double earlier = (i + random_.uniform()) / count;
    const bool fine = random_.uniform() < look.mist;
    Particle particle{.parcel = launch(stream_between(stream, before, earlier), random_),
                      .substance = fine ? Substance::mist : outflow.substance,
                      .space = space,
                      .strength = outflow.strength * boldness,
                      .luck = random_.uniform(),
                      .radius = look.radius * std::max(girth, 0.5)};
    particle.widening = look_of(particle.substance).widening * std::tan(stream.spread * degree);
    for (const Vector3d& edge : outflow.mouth)
      particle.parcel.position += (random_.uniform() - 0.5) * edge;
    move(state, particle, earlier * seconds);
    particles_.push_back(particle);
  }
}

void ParticleSystem::advance(const State& state, std::span<const Outflow> outflows, double seconds,
                             const EffectsBudget& budget) {
  for (Particle& particle : particles_) move(state, particle, seconds);
  // Streams in the hand have a budget of their own, so that sprinklers cannot thin them out.
  for (const bool held : {true, false}) {
    const auto belongs = [&](const Outflow& each) {
      return each.stream.holder.has_value() == held;
    };
    double wanted = 1;
    for (const Outflow& outflow : outflows)
      wanted += belongs(outflow) ? look_of(outflow.substance).count : 0;
    for (const Outflow& outflow : outflows) {
      if (belongs(outflow))
        emit(state, outflow, seconds, std::min(budget.grain, budget.particles / wanted));
    }
  }
  std::erase_if(particles_,
                [](const Particle& each) { return each.parcel.age >= each.parcel.stream.life; });
  last_streams_ = state.streams;
}

}  // namespace vortica::drill
