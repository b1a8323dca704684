// A box, as one strip of triangles.

uniform mat4 world_to_clip;
uniform vec3 low;
uniform vec3 high;

out vec3 in_world;

void main() {
  in_world = mix(low, high, vec3((ivec3(0x287a, 0x02af, 0x31e3) >> gl_VertexID) & 1));
  gl_Position = world_to_clip * vec4(in_world, 1.0);
}
