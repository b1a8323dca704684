uniform float weather_layer;
uniform float time;
uniform float stars;

in vec3 way;
out vec4 colour;

void main() {
  vec3 ray = normalize(way);
  vec3 light = sky_at(ray.z);
  float off_sun = 1.0 - dot(ray, to_sun);
  light += sun * (0.004 / (off_sun + 0.02)) + vec3(4.0 * step(off_sun, 0.00008));

  vec3 cell = floor(ray * 300.0);
  float chance = fract(dot(fract(cell * vec3(0.1031, 0.11369, 0.13787) + cell.yzx * cell.zxy * 0.00731), vec3(97.31, 61.17, 83.71)));
  light += stars * ray.z * max(chance - 0.996, 0.0) * 500.0 * max(0.45 - length(ray * 300.0 - cell - 0.5), 0.0);

  vec2 overhead = ray.xy / (abs(ray.z) + 0.18) * 0.22 + vec2(time / 3600.0, 0.0);
  float cloud = texture(layers, vec3(overhead, weather_layer)).a;
  vec3 lit = (0.52 * sun + 0.5 * haze) * (1.25 - 1.7 * max(cloud - 0.6, 0.0));
  light = mix(light, lit, smoothstep(0.54, 0.74, cloud) * smoothstep(0.0, 0.14, ray.z));
  colour = vec4(shown(light), 1.0);
}
