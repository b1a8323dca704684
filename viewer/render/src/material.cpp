#include "vortica/render/material.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>

#include "bulk.hpp"

namespace vortica::render {
namespace {

/// Tracers as they start out.
struct Plume {
  double volume = 1e-4;             ///< m³ for each tracer
  double width = 1;                 ///< m
  Vector3d jet = Vector3d::Zero();  ///< m/s
  std::optional<double> lifetime = {};
};

/// The box around an emitter's shape, in its own axes.
Vector3d extent_of(const TracerEmitter& emitter) {
  if (emitter.shape == Shape::box) return emitter.size;
  if (emitter.shape == Shape::mesh) {
    Bounds<double> box;
    for (const Vector3d& vertex : emitter.vertices) box.extend(vertex);
    return box.sizes();
  }
  return 2 * emitter.radius * Vector3d(1, 1, emitter.shape == Shape::sphere ? 1 : 0);
}

/// A flat or thin source soon fills out, and a point has the size of the vortices around it.
Vector3d filled_out(Vector3d extent, double vortex_radius) {
  std::ranges::sort(extent);
  if (extent[2] == 0) return Vector3d::Constant(vortex_radius / 2);
  extent[1] = std::max(extent[1], extent[2] / 10);
  extent[0] = std::max(extent[0], extent[1] / 5);
  return extent;
}

const RingEmitter* nearest_ring(const Scene& scene, const Vector3d& place) {
  const auto found = std::ranges::min_element(
      scene.rings, {}, [&](const RingEmitter& ring) { return (ring.position - place).norm(); });
  return found == scene.rings.end() ? nullptr : &*found;
}

Plume plume_of(const Scene& scene, const TracerEmitter& emitter) {
  const RingEmitter* ring = nearest_ring(scene, emitter.position);
  const Vector3d extent = filled_out(extent_of(emitter), ring == nullptr ? 0.5 : ring->radius);
  // A jet of speed U sheds circulation at U²/2.
  Vector3d jet = Vector3d::Zero();
  if (ring != nullptr) {
    jet =
        std::copysign(std::sqrt(2 * std::abs(ring->circulation) * ring->rate), ring->circulation) *
        ring->direction.stableNormalized();
  }
  // Gusts must not change the look of smoke that a jet carries.
  const double speed = jet.isZero(0) ? scene.wind.norm() : jet.norm();
  const double stay = std::min(speed > 0 ? extent[0] / speed : largest_value,
                               emitter.lifetime.value_or(std::max(scene.duration, scene.dt)));
  const double count = std::max({1.0, 1.0 * emitter.initial, emitter.rate * stay});
  return {std::numbers::pi / 4 * extent.prod() / count, extent[1], jet, emitter.lifetime};
}

template <Real T>
Plume plume_of(const Tracers<T>& tracers, std::size_t kind) {
  const auto count = static_cast<std::size_t>(std::ranges::count(tracers.kind, kind));
  std::vector<Vector3d> some;
  for (std::size_t i = 0, seen = 0; i < tracers.size() && count > 0; ++i) {
    if (tracers.kind[i] != kind || seen++ % (count / 1000 + 1) != 0) continue;
    if (any_value.holds(tracers.position[i]))
      some.push_back(tracers.position[i].template cast<double>());
  }
  if (some.empty()) return {};
  const Vector3d extent = filled_out(bulk_of<double>(some).sizes(), 0.5);
  return {extent.prod() / 3 / static_cast<double>(count), extent[1]};  // Clouds fill no box.
}

/// The emitter that makes the most of a kind.
const TracerEmitter* main_emitter(const Scene& scene, const TracerKind& kind) {
  const auto output = [&](const TracerEmitter& emitter) {
    return emitter.kind == kind.name ? emitter.initial + emitter.rate : -1;
  };
  const auto found = std::ranges::max_element(scene.tracers, {}, output);
  return found == scene.tracers.end() || output(*found) < 0 ? nullptr : &*found;
}

double temperature_of(const TracerKind& kind) {
  return kind.temperature.value_or(kind.name == "flame" ? 1900 : 0);
}

/// In s; about one and a half of a fire's puffs, which come at 1.5 / sqrt(width) Hz.
double burning_time(const Plume& plume) {
  const double natural = std::sqrt(plume.width);
  return std::min(natural, plume.lifetime.value_or(natural));
}

/// For how long flames burn where this smoke starts; 0 if none do.
double flame_time_at(const Scene& scene, const TracerEmitter& smoke,
                     const std::vector<Material>& materials) {
  double longest = 0;
  for (const TracerEmitter& other : scene.tracers) {
    const Material& material = materials[scene.kind_index(other.kind)];
    if (!material.burns()) continue;
    const double reach = extent_of(smoke).norm() + extent_of(other).norm();
    if ((other.position - smoke.position).norm() <= reach)
      longest = std::max(longest, material.ageing_time);
  }
  return longest;
}

double usable(double value) { return std::clamp(value, 1e-30, largest_value); }

/// `grain` is the disc's radius over the tracers' spacing, and `depth` the optical depth across the
/// source.
Material sized_for(const Plume& plume, double grain, double depth) {
  return {.disc_radius = usable(grain * std::cbrt(plume.volume)),
          .cross_section = usable(depth * plume.volume / plume.width)};
}

Material flame(const Plume& plume, double temperature) {
  Material material = sized_for(plume, 0.7, 3);
  material.temperature = temperature;
  material.ageing_time = usable(burning_time(plume));
  material.streak = 3.5;
  // A size that crept from frame to frame would make the pattern race.
  material.detail_size = std::exp2(std::round(std::log2(usable(plume.width / 5))));
  material.detail_drift = plume.jet / 2;
  return material;
}

Material soot(const Plume& plume, double onset) {
  Material material = sized_for(plume, 0.75, 11);
  material.colour = {0.095, 0.089, 0.083};
  material.onset = onset;
  material.swelling = 2.2;
  material.streak = 1;
  material.detail_size = usable(0.62 * plume.width);
  material.detail_drift = plume.jet / 5;
  return material;
}

/// Thin, so that the vortices inside it show.
Material white_smoke(const Plume& plume) {
  const bool puff = plume.jet.isZero(0);  // It has few vortices, and none to hide the others.
  Material material = puff ? sized_for(plume, 0.9, 0.8) : sized_for(plume, 0.58, 0.42);
  material.ageing_time = plume.lifetime ? usable(*plume.lifetime / 10) : 10;
  material.swelling = 1.6;
  material.streak = 5;
  material.shading = 8;
  material.veiling = puff ? 0.35 : 1;
  material.fading = 0.65;
  return material;
}

/// The scene with each fire as the emitters that it comes to, and nothing that looks do not need.
Scene with_plain_emitters(const Scene& from) {
  Scene scene{.dt = from.dt,
              .duration = from.duration,
              .wind = from.wind,
              .kinds = from.kinds,
              .rings = from.rings,
              .tracers = from.tracers};
  for (const Fire& fire : from.fires) {
    const double typical = 1 / reduced_power(1, fire.diameter);  // The power may be changed.
    const FireOutput output = output_of(fire, typical);
    scene.rings.push_back(output.puffs);
    scene.tracers.insert(scene.tracers.end(), {output.smoke, output.flame});
  }
  return scene;
}

/// kg; for each kind, the most that a tracer carries.
template <Real T>
std::vector<float> most_soot(const Tracers<T>& tracers, std::size_t kinds) {
  std::vector<float> most(kinds);
  for (std::size_t i = 0; i < tracers.size(); i += 1 + tracers.size() / 4001) {
    if (tracers.kind[i] < kinds && any_value.holds(tracers.soot[i]))
      most[tracers.kind[i]] = std::max(most[tracers.kind[i]], tracers.soot[i]);
  }
  return most;
}

}  // namespace

template <Real T>
std::vector<Material> materials_of(const Scene& scene, const Tracers<T>& tracers) {
  require_equal_lengths(tracers);
  const Scene plain = with_plain_emitters(scene);
  const std::vector<float> heaviest = most_soot(tracers, plain.kinds.size());
  std::vector<Material> materials(plain.kinds.size());
  std::vector<const TracerEmitter*> emitters;
  std::vector<Plume> plumes;
  for (std::size_t i = 0; i < materials.size(); ++i) {
    emitters.push_back(main_emitter(plain, plain.kinds[i]));
    plumes.push_back(emitters[i] == nullptr ? plume_of(tracers, i) : plume_of(plain, *emitters[i]));
    const bool shut = emitters[i] != nullptr && emitters[i]->initial + emitters[i]->rate == 0;
    if (shut) plumes[i].volume = plume_of(tracers, i).volume;
    const double temperature = temperature_of(plain.kinds[i]);
    if (temperature > 0) materials[i] = flame(plumes[i], temperature);
  }

  for (const Fire& fire : scene.fires) {  // Its tracers live just as long as the flame shows.
    Material& material = materials[plain.kind_index(fire.flame_kind)];
    if (material.burns()) material.cooling = 0.6;
  }

  for (std::size_t i = 0; i < materials.size(); ++i) {
    Material& material = materials[i];
    if (!material.burns()) {
      const double onset =
          emitters[i] == nullptr ? 0 : flame_time_at(plain, *emitters[i], materials);
      material = onset > 0 || heaviest[i] > 0 ? soot(plumes[i], onset) : white_smoke(plumes[i]);
      material.soot = heaviest[i];
      if (material.soot > 0) material.cross_section = usable(soot_extinction * material.soot);
    }
    material.colour = plain.kinds[i].colour.value_or(material.colour);
    material.disc_radius = plain.kinds[i].disc_radius.value_or(material.disc_radius);
    material.cross_section = plain.kinds[i].cross_section.value_or(material.cross_section);
  }
  return materials;
}

template std::vector<Material> materials_of(const Scene&, const Tracers<float>&);
template std::vector<Material> materials_of(const Scene&, const Tracers<double>&);

}  // namespace vortica::render
