// The host's depth buffer.

uniform bool has_solids;
uniform sampler2D depths;
uniform mat4 window_to_eye;

const float far_away = 1e18;

// In m from the eye.
float solid_distance(vec2 place) {
  if (!has_solids) return far_away;
  vec4 seen = window_to_eye * vec4(place, textureLod(depths, place, 0.0).r, 1.0);
  return length(seen.xyz) / max(seen.w, length(seen.xyz) / far_away);
}
