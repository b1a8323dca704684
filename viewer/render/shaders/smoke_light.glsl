// The light that smoke scatters towards any eye. `shading` multiplies the depth of its shadows.

float density_at(vec3 position) {
  return textureLod(vortica_density, vortica_in_grid(position), 0.0).r;
}

// Points out of the smoke. Its length is near 1 at a surface, and 0 where the smoke is even.
vec3 outward_at(vec3 position) {
  mat3 steps = mat3(vortica_cell);
  vec3 before, after;
  for (int i = 0; i < 3; ++i) {
    before[i] = density_at(position - steps[i]);
    after[i] = density_at(position + steps[i]);
  }
  vec3 fall = before - after;
  float mean = dot(before + after, vec3(1.0 / 6.0));
  return fall * inversesqrt(dot(fall, fall) + 0.12 * mean * mean + 1e-30);
}

// How much light from a wide source gets through the next few cells.
float openness(vec3 position, vec3 way, float shading) {
  way *= vortica_cell;
  float depth = 1.5 * density_at(position + 1.2 * way) + 3.0 * density_at(position + 3.5 * way);
  return 1.0 / (1.0 + shading * depth);
}

vec3 smoke_light(vec3 position, vec3 outward, float shading) {
  // The slower fall stands for light that has been scattered on its way in.
  float depth = shading * vortica_sun_depth(position);
  float sun = 0.78 * exp(-depth) + 0.22 * exp(-0.2 * depth);
  sun *= 1.0 + 0.65 * dot(outward, vortica_to_sun);

  vec3 to_sky = normalize(0.9 * outward + vec3(0.0, 0.0, 1.0));
  float sky = openness(position, to_sky, shading) * (1.0 + 0.5 * outward.z);

  vec3 fire = vec3(0.0);
  vec3 to_fire = vec3(0.0, 0.0, -1e-12);
  for (int i = 0; i < vortica_fire_count; ++i) {
    vec3 way = vortica_fire_places[i].xyz - position;
    float nearness = inversesqrt(dot(way, way) + vortica_fire_places[i].w);
    // More smoke lies in the way the farther it is.
    float clear = min(3.0 * sqrt(vortica_fire_places[i].w) * nearness, 1.0);
    vec3 light = vortica_fire_powers[i] * nearness * nearness * clear * clear;
    fire += light;
    to_fire += way * nearness * light.r;
  }
  if (vortica_fire_count > 0) {
    to_fire = normalize(to_fire);
    fire *= openness(position, to_fire, shading) * (1.0 + 0.9 * dot(outward, to_fire));
  }
  return 0.7 * sun * vortica_sun + 1.2 * sky * vortica_sky + 3.0 * vortica_fire * fire;
}
