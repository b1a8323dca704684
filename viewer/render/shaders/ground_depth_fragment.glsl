uniform mat4 to_clip;

out float depth;

void main() {
  vec3 ray = sight();
  vec4 seen = to_clip * vec4(on_ground(ray), 1.0);
  depth = meets_ground(ray) ? 0.5 + 0.5 * seen.z / seen.w : 1.0;
}
