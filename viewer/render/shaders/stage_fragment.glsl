// The studio's sky and level ground. Places are in m from the eye.

uniform mat4 from_clip;
uniform float eye_height;  // The ground is not drawn from below.
uniform float spacing;  // m between the lines on the ground
uniform vec2 grid_shift;
uniform float haze_distance;
uniform float backdrop;  // Its brightness.

in vec2 place;
out vec4 colour;

void main() {
  vec3 ray = normalize((from_clip * vec4(2.0 * place - 1.0, 1.0, 1.0)).xyz);
  vec3 horizon = backdrop * vortica_sky * vec3(0.5, 0.45, 0.41);
  vec3 seen = mix(horizon, backdrop * vortica_sky * vec3(0.08, 0.11, 0.17), 1.0 - exp(-5.0 * abs(ray.z)));

  vec3 point = ray * eye_height / max(-ray.z, 1e-6);
  vec2 squares = point.xy / spacing + grid_shift;
  vec2 blur = fwidth(squares) + 1e-6;
  if (eye_height > 0.0 && ray.z < -1e-6) {
    vec2 lines = clamp(1.0 - abs(fract(squares + 0.5) - 0.5) / blur, 0.0, 1.0) * min(0.03 / blur, 1.0);
    float albedo = 0.04 * sqrt(backdrop) * (1.0 - 0.35 * max(lines.x, lines.y));
    float haze = 1.0 - exp(-pow(length(point) / haze_distance, 1.5) * 0.5);
    seen = mix(albedo * light_among_bodies(point, vec3(0.0, 0.0, 1.0)), horizon, haze);
  }
  colour = vec4(seen, 1.0);
}
