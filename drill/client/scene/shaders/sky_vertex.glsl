// One triangle that covers the viewport, behind all else.

uniform mat4 clip_to_world;  // About the eye.

out vec3 way;

void main() {
  gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0, 1.0, 1.0);
  way = (clip_to_world * vec4(gl_Position.xy, 0.0, 1.0)).xyz;
}
