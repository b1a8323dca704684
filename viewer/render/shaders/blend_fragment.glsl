// Lays the smoke over the host's picture. `among_solids` is defined before this.

uniform sampler2D smoke;
uniform sampler2D solids;  // At the smoke's resolution.
uniform sampler2D full_solids;
uniform bool linear;

in vec2 place;
out vec4 colour;

// Interpolates among those of four pixels that end on the same solid as this one, so that the
// edges of solids stay sharp.
vec4 enlarge() {
  vec2 size = vec2(textureSize(smoke, 0));
  vec2 corner = floor(place * size - 0.5);
  vec2 share = place * size - 0.5 - corner;
  float range = textureLod(full_solids, place, 0.0).r;
  vec4 sum = vec4(0.0);
  float total = 0.0;
  for (int i = 0; i < 4; ++i) {
    vec2 side = vec2(i & 1, i >> 1);
    vec2 at = (corner + side + 0.5) / size;
    float other = textureLod(solids, at, 0.0).r;
    float gap = abs(other - range) / max(other, range) + 0.01;
    vec2 nearness = mix(1.0 - share, share, side) + 1e-3;
    float weight = nearness.x * nearness.y / (gap * gap * gap);
    sum += weight * textureLod(smoke, at, 0.0);
    total += weight;
  }
  return sum / total;
}

void main() {
  colour = among_solids ? enlarge() : textureLod(smoke, place, 0.0);
  if (!linear) colour.rgb = colour.a * tone_map(colour.rgb / max(colour.a, 1e-4));
}
