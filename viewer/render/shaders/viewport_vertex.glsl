// One triangle that covers the viewport.

out vec2 place;  // From 0 to 1 across it.

void main() {
  place = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
  gl_Position = vec4(2.0 * place - 1.0, 0.5, 1.0);
}
