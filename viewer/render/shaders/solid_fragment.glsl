// The distance in m from the eye to the solids in the host's depth buffer.

uniform sampler2D depths;
uniform mat4 window_to_eye;

in vec2 place;
out float range;

void main() {
  const float far_away = 1e18;
  vec4 seen = window_to_eye * vec4(place, textureLod(depths, place, 0.0).r, 1.0);
  range = length(seen.xyz) / max(seen.w, length(seen.xyz) / far_away);
}
