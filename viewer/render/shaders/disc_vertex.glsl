// Each tracer as a triangle around a disc that faces the eye.
//
// A round disc would blur the sheets that smoke is drawn into. So a disc is the outline of a ball
// that is flattened along the smoke's surface and lengthened along its flow. Its opacity falls as
// its area grows, so it stops the same light whatever its size and shape.

uniform usamplerBuffer discs;
uniform usamplerBuffer order;
uniform sampler2D radiances;
uniform sampler2D outwards;
uniform sampler2D streaks;
uniform sampler2D swirls;
uniform int row_length;
uniform mat4 to_eye;
uniform mat4 projection;
uniform float pixel_angle;
uniform vec3 up;  // In the eye's axes.
uniform float eye_height;  // Above the floor; 0 for none.

out vec2 offset;  // In radii from the centre.
out float above_floor;
flat out vec4 peak;
flat out vec2 range_and_radius;

const float profile_area = 3.14159265 / 3.0;  // The integral of the profile in disc_fragment.

void main() {
  int index = int(texelFetch(order, gl_VertexID / 3).r);
  ivec2 pixel = ivec2(index % row_length, index / row_length);
  vec4 radiance_and_area = texelFetch(radiances, pixel, 0);
  vec4 outward_and_radius = texelFetch(outwards, pixel, 0);
  vec3 seen = (to_eye * vec4(uintBitsToFloat(texelFetch(discs, index).xyz), 1.0)).xyz;
  float range = length(seen);
  float radius = max(outward_and_radius.w, 0.1 * pixel_angle * range);
  float area = radiance_and_area.a / (profile_area * radius * radius);

  vec3 right = normalize(vec3(-seen.z, 0.0, seen.x));
  mat2x3 plane = mat2x3(right, cross(right, seen / range));
  vec2 outward = mat3(to_eye) * outward_and_radius.xyz * plane;
  vec4 streak_and_veil = texelFetch(streaks, pixel, 0);
  vec2 streak = mat3(to_eye) * streak_and_veil.xyz * plane;

  // Veils are densest where the eye looks along a sheet, or down a vortex.
  vec4 swirl_and_rest = texelFetch(swirls, pixel, 0);
  float end_on = dot(mat3(to_eye) * swirl_and_rest.xyz, seen / range);
  area *= mix(1.0, 0.15 + 1.8 * dot(outward, outward), streak_and_veil.w);
  area *= swirl_and_rest.w + end_on * end_on;

  float blur = 1.3 * pixel_angle * range / radius;  // So that none falls between the pixels.
  mat2 spread = mat2(1.0 + blur * blur) - 0.93 * outerProduct(outward, outward) +
                outerProduct(streak, streak);
  float size = sqrt(determinant(spread));
  float growth = max(1.0, area / (0.95 * size));  // A disc cannot be more than opaque.
  mat2 axes = mat2(spread[0], 0.0, size) * sqrt(growth / spread[0][0]);

  int corner = gl_VertexID % 3;
  offset = corner == 0 ? vec2(0.0, 2.0) : vec2(corner == 1 ? -1.7320508 : 1.7320508, -1.0);
  vec3 point = seen + radius * (plane * (axes * offset));
  above_floor = eye_height > 0.0 ? 0.5 + (dot(point, up) + eye_height) / radius : 1.0;
  gl_Position = projection * vec4(point, 1.0);
  gl_Position.z = 0.5 * gl_Position.w;  // The host's near and far planes cut nothing off.

  // It fades as it passes the eye.
  float opacity = area / (size * growth) * smoothstep(0.0, radius, -seen.z);
  if (!(opacity > 1e-9)) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
  peak = opacity * vec4(radiance_and_area.rgb, 1.0);
  range_and_radius = vec2(range, radius * sqrt(size * growth));
}
