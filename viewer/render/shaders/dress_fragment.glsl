// Gives each disc, as one pixel, the colour and the shape that it has in every view.

uniform usamplerBuffer discs;
uniform int disc_count;
uniform int row_length;
uniform float weight;  // How many tracers a disc stands for.
uniform samplerBuffer materials;
uniform bool false_colour;
uniform bool diverging;
uniform vec3 stops[5];

layout(location = 0) out vec4 radiance_and_area;
layout(location = 1) out vec4 outward_and_radius;
layout(location = 2) out vec4 streak_and_veil;
layout(location = 3) out vec4 swirl_and_rest;

int record;  // Where the disc's MaterialRecord starts.
vec4 material(int row) { return texelFetch(materials, record + row); }

vec3 flame_colour(float maturity) {
  float row = min(15.0 * maturity, 14.999);
  return mix(material(4 + int(row)), material(5 + int(row)), fract(row)).rgb;
}

vec3 scale_colour(float value) {
  float stop = min(4.0 * value, 3.999);
  return light_for(mix(stops[int(stop)], stops[int(stop) + 1], fract(stop)));
}

void main() {
  int index = int(gl_FragCoord.y) * row_length + int(gl_FragCoord.x);
  uvec4 disc = texelFetch(discs, min(index, disc_count - 1));
  vec3 centre = uintBitsToFloat(disc.xyz);
  record = 20 * int(disc.w & 255u);
  vec3 shares = vec3((uvec3(disc.w) >> uvec3(8, 16, 24)) & 255u) / 255.0;
  float maturity = shares.x;
  vec4 colour_and_burns = material(0);
  vec4 sizes = material(1);
  vec4 pattern = material(2);
  vec4 style = material(3);
  float coarseness = pow(weight, 0.25);
  float radius = sizes.x * coarseness;
  float area = sizes.y * shares.y * weight;
  vec3 in_pattern = pattern.xyz + pattern.w * centre;

  vec3 radiance;
  vec3 outward = vec3(0.0);
  if (colour_and_burns.a > 0.0) {
    if (pattern.w > 0.0) {  // Tongues: some parts burn out sooner.
      in_pattern.z *= 0.5;
      float haste = noise(in_pattern) + 0.5 * noise(2.0 * in_pattern + 7.3) +
                    0.35 * noise(4.0 * in_pattern + 3.1);
      maturity = clamp(maturity * (1.0 + 0.7 * haste) + 0.22 + 0.42 * haste, 0.0, 1.0);
      area *= 1.0 - smoothstep(0.6, 0.85, maturity);
    }
    radiance = vortica_fire * flame_colour(maturity);
  } else {
    radius *= mix(1.0, sizes.z, maturity);
    // Where tracers have drawn apart, they must not show as dots.
    float spacing = pow(area * vortica_cell / (density_at(centre) + 1e-30), 1.0 / 3.0);
    radius = clamp(0.95 * spacing, radius, 2.4 * radius);
    outward = outward_at(centre);
    if (pattern.w > 0.0) {  // Billows finer than the flow resolves. The mean area is kept.
      vec4 large = from_lump(in_pattern);
      vec4 small = from_lump(2.5 * in_pattern + 3.3);
      // They grow in as the smoke leaves the flame, and melt away as it thins.
      float depth = smoothstep(0.12, 0.3, maturity) * (0.3 + 0.7 * smoothstep(0.0, 0.5, shares.y));
      outward += depth * (1.6 * large.xyz + small.xyz);
      outward /= max(1.0, length(outward));
      vec2 crease = smoothstep(0.3, 0.75, vec2(large.w, small.w));
      area *= mix(1.0, 2.9 * (1.0 - crease.x) * (1.2 - crease.y), depth);
    }
    vec3 light = smoke_light(centre, outward, style.y);
    // Soot is blackest where it leaves the flame.
    radiance = colour_and_burns.rgb * light * (pattern.w > 0.0 ? 0.3 + 1.3 * maturity : 1.0);
    if (false_colour) radiance = scale_colour(shares.z) * min(0.55 + 0.4 * light.g, 1.0);
    if (diverging) area *= 0.1 + 3.0 * abs(shares.z - 0.5);  // The extremes show through the rest.
  }

  vec3 along = flow_at(centre);
  float veiling = style.z;
  swirl_and_rest = vec4(0.0, 0.0, 0.0, 1.0);
  if (veiling > 0.0) {  // Streaks circle a vortex in the frame that travels with it.
    Swirl swirl = swirl_at(centre);
    along -= 0.9 * veiling * swirl.drift;
    float share = veiling * swirl.sure;
    swirl_and_rest = vec4(sqrt(2.4 * share) * swirl.axis, 1.0 - 0.68 * share);
  }
  along -= (1.0 - 0.12 * veiling) * outward * dot(outward, along);
  along *= style.x / coarseness * inversesqrt(dot(along, along) + 0.01);
  if (colour_and_burns.a == 0.0) {  // It must not stick out of a sheet that the flow carries.
    vec3 reach = 1.6 * vortica_cell * coarseness / max(style.x, 1.0) * along;
    float ends = density_at(centre + reach) + density_at(centre - reach);
    along *= 1.0 - smoothstep(0.2, 0.65, 1.0 - ends / (2.0 * density_at(centre) + 1e-30));
  }
  radiance_and_area = vec4(radiance, area);
  outward_and_radius = vec4(outward, radius);
  streak_and_veil = vec4(along, veiling);
}
