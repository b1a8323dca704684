uniform mat4 world_to_map;

void main() {
  gl_Position = vec4(2.0 * (world_to_map * vec4(posed(vec4(position, 1.0)), 1.0)).xyz - 1.0, 1.0);
}
