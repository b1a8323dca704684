// A triangle of a solid: see Facet in solid_painter.cpp.

uniform samplerBuffer facets;
uniform mat4 to_clip;
uniform vec3 eye;     // These two are in m from the solids' origin.
uniform vec3 subject;
uniform bool for_sun;

out vec3 position;  // From the eye.
out vec3 normal;
out vec2 on_face;  // 0 on an edge of a box.
flat out vec3 albedo;
flat out int cut_away;

void main() {
  int first = 5 * (gl_VertexID / 3);
  int corner = gl_VertexID % 3;
  vec4 a = texelFetch(facets, first);
  vec4 b = texelFetch(facets, first + 1);
  vec4 c = texelFetch(facets, first + 2);
  vec4 plane = texelFetch(facets, first + 4);
  vec3 point = corner == 0 ? a.xyz : corner == 1 ? b.xyz : c.xyz;
  bool is_round = a.w > 0.0;
  bool has_edges = b.w > 0.0;
  bool cutaway = c.w > 0.0;

  position = point - eye;
  normal = is_round ? point - plane.xyz : cross(b.xyz - a.xyz, c.xyz - a.xyz);
  on_face = has_edges ? vec2(corner == 1, corner == 2) : vec2(1.0);
  albedo = texelFetch(facets, first + 3).rgb;
  bool between = dot(plane, vec4(eye, 1.0)) * dot(plane, vec4(subject, 1.0)) < 0.0;
  cut_away = int(cutaway && (between || is_round));
  gl_Position = cutaway && for_sun ? vec4(2.0, 2.0, 2.0, 1.0) : to_clip * vec4(point, 1.0);
}
