// One eye's view of the solids, for the passes that draw what is in the air.

uniform mat4 projection;
uniform mat4 eye_to_world;
// For each of the veil's pixels, one over the solids' depth there and at the next three: to the
// right, above, and both.
uniform sampler2D nearnesses;

float nearness_of(float window_depth) {
  return max((2.0 * window_depth - 1.0 + projection[2][2]) / projection[3][2], 1e-5);
}

vec3 eye_position() { return eye_to_world[3].xyz; }

// The way through a place in the viewport, for each metre of depth.
vec3 ray_through(vec2 place) {
  vec2 slope = (2.0 * place - 1.0 + projection[2].xy) / vec2(projection[0][0], projection[1][1]);
  return mat3(eye_to_world) * vec3(slope, -1.0);
}

float solid_depth(vec2 pixel) { return 1.0 / texelFetch(nearnesses, ivec2(pixel), 0).x; }
