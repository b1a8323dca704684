// Lays one plume's picture on the veil, behind the fog that is nearer than its fire.

uniform sampler2D plume;
uniform float plume_range;

in vec2 place;
out vec4 colour;

void main() {
  colour = texelFetch(plume, ivec2(gl_FragCoord.xy), 0);
  vec3 ray = ray_through(place);
  vec4 fog = fog_along(normalize(ray), min(length(ray) * solid_depth(gl_FragCoord.xy), plume_range));
  colour.rgb = fog.a * colour.rgb + colour.a * fog.rgb;
}
