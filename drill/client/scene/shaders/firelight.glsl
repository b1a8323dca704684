// The light of flames, which stays in their own space and casts no shadows.

const int fire_count = 3;
uniform vec4 fire_places[fire_count];  // The middle, and the radius squared.
uniform vec4 fire_powers[fire_count];  // The light at 1 m, and the space.

vec3 light_of_fire(int i, vec3 position, vec3 facing) {
  vec3 way = fire_places[i].xyz - position;
  float nearness = inversesqrt(dot(way, way) + fire_places[i].w);
  // A flame is broad, so its light reaches a little way round.
  return fire_powers[i].rgb * (nearness * nearness * max(0.2 + 0.8 * nearness * dot(way, facing), 0.0));
}

// From the first that was lent, or from all.
vec3 firelight_on(vec3 position, vec3 facing) {
  vec3 sum = light_of_fire(0, position, facing);
#ifdef FINE
  for (int i = 1; i < fire_count; ++i) sum += light_of_fire(i, position, facing);
#endif
  return sum;
}

// What fine drops or soot send back along the eye's ray. They scatter mostly forwards.
vec3 firelight_afloat(vec3 position, vec3 ray, float space) {
  vec3 sum = vec3(0.0);
  for (int i = 0; i < fire_count; ++i)
    sum += fire_powers[i].w == space ? 2.0 * light_of_fire(i, position, 0.17 * ray) : vec3(0.0);
  return sum;
}
