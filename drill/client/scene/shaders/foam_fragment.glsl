// Heaps of bubbles, painted on a flat surface.

uniform sampler2DArray sprites;
uniform float tile_layer;
uniform float time;
uniform vec3 light;

in vec3 in_world;
out vec4 colour;

vec4 tile_at(vec2 at) { return texture(sprites, vec3(at, tile_layer)); }

void main() {
  vec2 at = in_world.xy + in_world.z * vec2(0.8, -0.7);
  at += 0.03 * sin(1.3 * at.yx + 0.6 * time);
  vec4 heaps = tile_at(at / 9.0);
  vec4 lumps = tile_at(at.yx / 3.7 + 0.1 * heaps.r);
  float shade = 0.02 + 0.9 * heaps.b + 0.55 * lumps.b + 0.15 * lumps.g + 0.4 * tile_at(at / 0.6).g;
  vec3 albedo = shade * mix(vec3(0.8, 0.87, 0.95), vec3(1.0, 0.99, 0.95), heaps.r);
  colour = vec4(shown(albedo * (light + firelight_on(in_world, vec3(0.0, 0.0, 1.0)))), 1.0);
}
