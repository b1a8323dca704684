// The solids' shadow, for the ground and for themselves. Places are in m from the eye.

uniform bool has_bodies;
uniform sampler2D sun_depths;
uniform mat4 to_sun_view;
uniform float sun_texel;  // m

float unshaded_by_bodies(vec3 position, vec3 normal) {
  if (!has_bodies) return 1.0;
  vec3 at = 0.5 + 0.5 * (to_sun_view * vec4(position + 3.0 * sun_texel * normal, 1.0)).xyz;
  if (any(greaterThan(abs(at.xy - 0.5), vec2(0.5)))) return 1.0;
  float lit = 0.0;
  for (int i = 0; i < 4; ++i) {
    vec2 shift = (vec2(i & 1, i >> 1) - 0.5) * 1.5 / vec2(textureSize(sun_depths, 0));
    lit += step(min(at.z, 1.0), textureLod(sun_depths, at.xy + shift, 0.0).r);
  }
  return lit / 4.0;
}

vec3 light_among_bodies(vec3 position, vec3 normal) {
  vec3 sun = vortica_sun * max(dot(normal, vortica_to_sun), 0.0) * vortica_sun_share(position);
  return vortica_light(position, normal) - sun * (1.0 - unshaded_by_bodies(position, normal));
}
