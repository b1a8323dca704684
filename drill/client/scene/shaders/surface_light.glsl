// The light on a matt surface, for either stage.

uniform sampler3D volume;
uniform vec3 from_above;
uniform vec3 from_below;
uniform sampler2DShadow whole_depths;

// All but the sun's. `lean` is towards where most of it comes from, and shorter the more it is spread.
vec3 fill_at(vec3 in_volume, vec3 facing, out vec3 lean) {
  vec4 baked = textureLod(volume, in_volume, 0.0);
  lean = 2.0 * baked.xyz - 1.0;
  return baked.a * baked.a * mix(from_below, from_above, 0.5 + 0.5 * facing.z);
}

float fill_share(vec3 lean, vec3 facing) { return max(1.0 + 1.3 * dot(lean, facing), 0.3); }

vec3 sunlight_on(vec3 facing, float share) { return sun * (max(dot(facing, to_sun), 0.0) * share); }
