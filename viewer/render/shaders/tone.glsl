// Between linear light and sRGB. The curve is Narkowicz's fit to the ACES film response.

vec3 tone_map(vec3 light) {
  vec3 x = clamp(0.7 * light, 0.0, 1e4);
  x = mix(x, vec3(dot(x, vec3(1.0 / 3.0))), 0.05);  // So that the brightest flames whiten.
  vec3 shown = min(x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14), 1.0);
  return mix(12.92 * shown, 1.055 * pow(shown, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, shown));
}

// The light that shows as about this colour, which is neither black nor white.
vec3 light_for(vec3 srgb) {
  vec3 shown = min(pow((srgb + 0.055) / 1.055, vec3(2.4)), 0.85);
  vec3 a = 2.51 - 2.43 * shown;
  vec3 b = 0.03 - 0.59 * shown;
  vec3 x = (sqrt(b * b + 0.56 * a * shown) - b) / (2.0 * a);
  return max(x - 0.05 * dot(x, vec3(1.0 / 3.0)), 0.0) / (0.95 * 0.7);
}
