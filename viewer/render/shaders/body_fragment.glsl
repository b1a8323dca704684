// A solid, lit as the ground is. Of a box that is cut away, the edges are left.

uniform float eye_height;  // Nothing is drawn under the ground.

in vec3 position;
in vec3 normal;
in vec2 on_face;
flat in vec3 albedo;
flat in int cut_away;
out vec4 colour;

void main() {
  vec2 pixels = on_face / (fwidth(on_face) + 1e-9);
  float from_edge = min(pixels.x, pixels.y);
  if (cut_away != 0 && from_edge > 1.0) discard;
  if (eye_height > 0.0 && position.z < -1.0001 * eye_height) discard;
  vec3 facing = normalize(dot(normal, position) < 0.0 ? normal : -normal);
  float edge = mix(0.45, 1.0, smoothstep(0.6, 1.6, from_edge));
  colour = vec4(0.5 * edge * albedo * light_among_bodies(position, facing), 1.0);
}
