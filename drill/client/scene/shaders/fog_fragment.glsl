// The veil's farthest layer: all the fog between the eye and the solids.

in vec2 place;
out vec4 colour;

void main() {
  vec3 ray = ray_through(place);
  vec4 fog = fog_along(normalize(ray), min(length(ray) * solid_depth(gl_FragCoord.xy), 1e3));
  colour = vec4(fog.rgb, 1.0 - fog.a);
}
