// Lays one plume's picture on the veil, behind the fog that is nearer than its fire.

uniform sampler2D plume;
uniform sampler2D fog_before;

in vec2 place;
out vec4 colour;

void main() {
  colour = texelFetch(plume, ivec2(gl_FragCoord.xy), 0);
  vec4 fog = textureLod(fog_before, place, 0.0);
  colour.rgb = (1.0 - fog.a) * colour.rgb + colour.a * fog.rgb;
}
