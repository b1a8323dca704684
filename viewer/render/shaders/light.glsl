// The light in and around the smoke.

uniform sampler3D vortica_density;  // The optical depth across a cell.
uniform sampler3D vortica_shade;    // The optical depth from the sun.
uniform mat4 vortica_to_grid;
uniform float vortica_cell;  // m
uniform vec3 vortica_to_sun;
uniform vec3 vortica_sun;
uniform vec3 vortica_sky;
uniform float vortica_fire;
uniform int vortica_fire_count;
uniform vec4 vortica_fire_places[8];
uniform vec3 vortica_fire_powers[8];

vec3 vortica_in_grid(vec3 position) { return (vortica_to_grid * vec4(position, 1.0)).xyz; }

// From outside the grid, it looks up the place where the way to the sun enters it.
float vortica_sun_depth(vec3 position) {
  vec3 inset = 1.5 / vec3(textureSize(vortica_shade, 0));
  vec3 start = vortica_in_grid(position);
  vec3 ray = mat3(vortica_to_grid) * vortica_to_sun * vortica_cell;
  ray += step(abs(ray), vec3(1e-12)) * 2e-12;
  vec3 entry = min((inset - start) / ray, (1.0 - inset - start) / ray);
  vec3 end = start + ray * max(max(entry.x, entry.y), max(entry.z, 0.0));
  bool missed = any(greaterThan(abs(end - 0.5), 0.501 - inset));
  return missed ? 0.0 : textureLod(vortica_shade, end, 0.0).r;
}

float vortica_sun_share(vec3 position) { return exp(-vortica_sun_depth(position)); }

vec3 vortica_firelight(vec3 position, vec3 normal) {
  vec3 light = vec3(0.0);
  for (int i = 0; i < vortica_fire_count; ++i) {
    vec3 way = vortica_fire_places[i].xyz - position;
    float radius2 = vortica_fire_places[i].w;
    float nearness = inversesqrt(dot(way, way) + radius2);
    // Part of a ball shows even when its centre is on the horizon.
    float facing = max(dot(way, normal) + 0.3 * sqrt(radius2), 0.0) * nearness;
    light += vortica_fire_powers[i] * facing * nearness * nearness;
  }
  return vortica_fire * light;
}

vec3 vortica_light(vec3 position, vec3 normal) {
  vec3 sun = vortica_sun * max(dot(normal, vortica_to_sun), 0.0) * vortica_sun_share(position);
  return sun + vortica_sky * (0.7 + 0.3 * normal.z) + vortica_firelight(position, normal);
}
