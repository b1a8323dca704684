uniform sampler2DArray sprites;

in vec3 in_sprite;
in vec4 tint;
in float depth;
flat in vec3 haze_before;
flat in vec2 wear_and_softness;
out vec4 colour;

void main() {
  vec4 sprite = texture(sprites, in_sprite);
  // It thins as it nears a solid, and so shows no edge where it would cut one.
  float clearance = clamp((solid_depth(gl_FragCoord.xy) - depth) * wear_and_softness.y + 0.3, 0.0, 1.0);
  float opacity = tint.a * mix(sprite.r, sprite.g, wear_and_softness.x) * clearance;
  colour = opacity * vec4(2.0 * sprite.b * tint.rgb + haze_before, 1.0);
}
