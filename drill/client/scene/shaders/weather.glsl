// What every shader shares: the sky's light, and the way from linear light to the screen.

uniform vec3 to_sun;
uniform vec3 sun;
uniform vec3 zenith;
uniform vec3 haze;
uniform sampler2DArray layers;

// The square root stands in for sRGB's curve, as the square does for its inverse. Highlights roll off.
vec3 shown(vec3 light) { return sqrt(1.3 * light * inversesqrt(1.0 + 1.69 * light * light)); }

// The light that is shown as this colour.
vec3 light_behind(vec3 colour) {
  vec3 square = colour * colour;
  return square * inversesqrt(1.004 - square * square) * (1.002 / 1.3);
}

vec3 sky_at(float height) {
  float low = 1.0 - clamp(height, 0.0, 1.0);
  low *= low;
  return mix(zenith, haze, low * low);
}
