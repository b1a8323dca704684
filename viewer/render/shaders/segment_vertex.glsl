// A segment as a strip of even width in the picture.

uniform samplerBuffer ends;
uniform mat4 to_clip;
uniform vec2 size;

noperspective out float across;  // From -1 to 1.

const vec2 corners[6] = vec2[](vec2(0, -1), vec2(1, -1), vec2(1, 1), vec2(0, -1), vec2(1, 1), vec2(0, 1));

void main() {
  int segment = gl_VertexID / 6;
  vec2 corner = corners[gl_VertexID % 6];
  vec4 left = to_clip * texelFetch(ends, 2 * segment);
  vec4 right = to_clip * texelFetch(ends, 2 * segment + 1);
  vec2 along = normalize((right.xy * left.w - left.xy * right.w) * size + 1e-30);
  float width = max(2.6, size.y / 240.0);  // In pixels.
  across = corner.y;
  gl_Position = corner.x == 0.0 ? left : right;
  gl_Position.xy += gl_Position.w * across * width * vec2(-along.y, along.x) / size;
}
