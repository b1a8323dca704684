// The ship stands still, and the waves run aft past it.

uniform float weather_layer;
uniform float time;
uniform vec3 eye;
uniform vec2 stern;  // The port end of the waterline.

in vec4 water;
out vec4 colour;

void main() {
  vec2 place = water.xy + vec2(7.5 * time, 0.0);
  vec3 ripple = texture(layers, vec3(place.yx / 45.0 + vec2(0.0, time / 60.0), weather_layer)).rgb - 0.5;
  vec3 swell = texture(layers, vec3(mat2(0.8, 0.6, -0.6, 0.8) * place / 330.0, weather_layer)).rgb - 0.5;
  vec3 normal = normalize(vec3(0.55 * ripple.yx + 0.5 * swell.xy, 1.0));

  vec3 ray = water.xyz - eye;
  float away = length(ray);
  vec3 mirrored = reflect(ray / away, normal);
  float glancing = 1.0 - min(abs(mirrored.z) + 0.16, 1.0);
  glancing *= glancing;
  vec3 deep = zenith * vec3(0.05, 0.13, 0.115) * (1.0 + 1.2 * swell.x);
  vec3 light = mix(deep, sky_at(abs(mirrored.z) + 0.16), 0.03 + 0.5 * glancing * glancing);
  float off_sun = 1.0 - dot(mirrored, to_sun);
  light += sun * (0.00004 / (off_sun * off_sun + 0.00006));

  float astern = max(stern.x - water.x, 0.0);
  float wake = min(astern, 1.0) * (1.0 - smoothstep(0.3, 1.2, abs(water.y) / (stern.y + 8.0 + 0.03 * astern))) * 250.0 / (250.0 + astern);
  float churn = max(1.0 - water.w / 13.0, 0.9 * wake);
  light += churn * zenith * vec3(0.25, 0.4, 0.16);
  light = mix(light, 0.4 * sun + 0.4 * haze, smoothstep(0.62, 1.0, 0.8 * churn + 0.9 * ripple.z + 0.6 * swell.z));
  colour = vec4(shown(mix(light, haze, 0.75 * away / (away + 25000.0))), 1.0);
}
