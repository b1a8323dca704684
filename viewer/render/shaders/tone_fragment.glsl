// Adds the glow, and maps the tones.

uniform sampler2D light;
uniform sampler2D halo;
uniform float exposure;
uniform float glow;

in vec2 place;
out vec4 colour;

void main() {
  vec3 seen = exposure * textureLod(light, place, 0.0).rgb + 0.05 * glow * textureLod(halo, place, 0.0).rgb;
  // Half a level of noise hides the bands in a smooth sky.
  float dither = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5;
  colour = vec4(tone_map(seen) + dither / 255.0, 1.0);
}
