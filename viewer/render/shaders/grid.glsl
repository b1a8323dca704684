// What flat and solid grids share. Places are in cells from the grid's corner.

uniform mat4 from_clip;  // To a direction.
uniform vec3 eye;
uniform vec3 cells;
uniform sampler3D fields;  // Density in 1/m, temperature in K, and a place on the colour scale.
uniform sampler3D solid;
uniform bvec3 low_walls;
uniform bvec3 high_walls;
uniform vec3 smoke_colour;
uniform float backdrop;  // Its brightness.
uniform float fire;
uniform vec3 black_body[16];  // From 800 K, every 200 K.
uniform bool coloured;
uniform vec3 stops[5];

in vec2 place;
out vec4 colour;

vec3 view_ray(vec2 through) { return normalize((from_clip * vec4(2.0 * through - 1.0, 1.0, 1.0)).xyz); }

// Real flames brighten far faster with heat than a screen can show.
vec3 glow(float kelvin) {
  float heat = clamp((kelvin - 650.0) / 1000.0, 0.0, 2.0);
  float entry = clamp((1.15 * kelvin - 800.0) / 200.0, 0.0, 14.999);
  int low = int(entry);
  return 0.75 * fire * heat * heat * heat * mix(black_body[low], black_body[low + 1], fract(entry));
}

// Smoke that glows shows its own colour, and little of the daylight.
float unlit(float kelvin) { return 1.0 - 0.9 * smoothstep(550.0, 1000.0, kelvin); }

vec3 scale_light(float share) {
  float entry = clamp(4.0 * share, 0.0, 3.999);
  return light_for(mix(stops[int(entry)], stops[int(entry) + 1], fract(entry)));
}

vec3 behind() { return backdrop * mix(vec3(0.034, 0.038, 0.046), vec3(0.016, 0.021, 0.034), place.y); }
