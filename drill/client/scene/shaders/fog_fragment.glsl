// The fog between the eye and the solids, or else within a range.

uniform float range;  // m; 0 for as far as the solids

in vec2 place;
out vec4 colour;

void main() {
  vec3 ray = ray_through(place);
  vec4 fog = fog_along(normalize(ray), range > 0.0 ? range : min(length(ray) * solid_depth(gl_FragCoord.xy), 1e3));
  colour = vec4(fog.rgb, 1.0 - fog.a);
}
