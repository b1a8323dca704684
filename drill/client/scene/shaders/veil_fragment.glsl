// Shows the ship through the veil, which may have fewer pixels.

uniform sampler2D colours;
uniform sampler2D depths;
uniform sampler2D veil;
uniform vec2 veil_size;

in vec2 place;
out vec4 colour;

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  vec2 at = max(place * veil_size - 0.5, 0.0);
  vec2 share = fract(at);
  // Of the four pixels around, those that end on this solid count most, so its edges stay sharp.
  vec4 gaps = abs(texelFetch(nearnesses, ivec2(at), 0) / nearness_of(texelFetch(depths, pixel, 0).r) - 1.0) + 0.02;
  vec4 sides = vec4(1.0 - share, share) + 1e-3;
  vec4 weights = sides.xzxz * sides.yyww / (gaps * gaps);
  share = (weights.yz + weights.w) / dot(weights, vec4(1.0));
  vec4 over = textureLod(veil, (floor(at) + 0.5 + share) / veil_size, 0.0);
  colour = vec4(shown(over.rgb + max(1.0 - over.a, 0.0) * light_behind(texelFetch(colours, pixel, 0).rgb)), 1.0);
}
