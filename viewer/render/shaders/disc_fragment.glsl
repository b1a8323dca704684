uniform sampler2D solids;

in vec2 offset;
flat in vec4 peak;
flat in vec2 range_and_radius;
out vec4 colour;

void main() {
  float inside = max(1.0 - dot(offset, offset), 0.0);
  // A disc thins as it nears a solid, and so shows no edge where it would cut one.
  float clearance = texelFetch(solids, ivec2(gl_FragCoord.xy), 0).r - range_and_radius.x;
  colour = peak * (inside * inside * clamp(clearance / range_and_radius.y, 0.0, 1.0));
}
