// A tent filter. Its opacity is 0, so blending adds it.

uniform sampler2D light;

in vec2 place;
out vec4 colour;

void main() {
  vec2 reach = 0.9 / vec2(textureSize(light, 0));
  colour = vec4(0.0);
  for (int i = 0; i < 4; ++i) {
    colour.rgb += textureLod(light, place + reach * (2.0 * vec2(i & 1, i >> 1) - 1.0), 0.0).rgb / 4.0;
  }
}
