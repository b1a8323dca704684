// Shrinks a picture, and keeps what is brighter than sunlit white.

uniform sampler2D light;
uniform vec2 size;
uniform float exposure;

in vec2 place;
out vec4 colour;

void main() {
  colour = vec4(0.0);
  for (int i = 0; i < 9; ++i) {
    vec2 offset = (vec2(i % 3, i / 3) - 1.0) / (3.0 * size);
    vec3 seen = clamp(exposure * textureLod(light, place + offset, 0.0).rgb, 0.0, 1e3);
    colour.rgb += seen * smoothstep(1.5, 4.0, max(seen.r, max(seen.g, seen.b))) / 9.0;
  }
}
