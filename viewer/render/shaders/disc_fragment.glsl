// `among_solids` is defined before this.

uniform sampler2D solids;

in vec2 offset;
in float above_floor;  // In radii.
flat in vec4 peak;
flat in vec2 range_and_radius;
out vec4 colour;

void main() {
  float inside = max(1.0 - dot(offset, offset), 0.0);
  // A disc thins as it nears a solid, and so shows no edge where it would cut one.
  float clearance = min(above_floor, 1.0);
  if (among_solids) {
    float gap = texelFetch(solids, ivec2(gl_FragCoord.xy), 0).r - range_and_radius.x;
    clearance = min(clearance, gap / range_and_radius.y);
  }
  colour = peak * (inside * inside * max(clearance, 0.0));
}
