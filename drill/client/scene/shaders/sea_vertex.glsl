uniform samplerBuffer corners;
uniform mat4 world_to_clip;

out vec4 water;  // Its place, and how far that is from the hull.

void main() {
  water = texelFetch(corners, gl_VertexID);
  gl_Position = world_to_clip * vec4(water.xyz, 1.0);
}
