layout(location = 1) in vec2 grain;
layout(location = 2) in vec4 normal;
layout(location = 3) in vec4 paint;
layout(location = 4) in vec4 look;  // The layer, the glow in 32nds, and its supply.

uniform vec3 eye;
uniform vec3 live;
uniform vec3 volume_corner;
uniform vec3 volume_scale;
uniform float volume_reach;
uniform mat4 whole_from_world;
uniform float whole_texel;
uniform mat4 near_from_world;
uniform float near_texel;

out vec2 in_layer;
out vec3 facing;
out vec3 in_volume;
flat out vec4 finish;  // The layer, the glow, the gloss, and whether it is marked.
out vec3 tint;
#ifdef SUNLIT
out vec3 in_whole;
#endif
#ifdef FIRELIT
out vec3 in_world;
#endif
#ifdef FINE
out vec3 to_eye;
out vec3 in_near;
#endif

void main() {
  vec3 world = posed(vec4(position, 1.0));
  gl_Position = world_to_clip * vec4(world, 1.0);
  facing = normalize(posed(vec4(normal.xyz, 0.0)));
  in_volume = (world + volume_reach * facing - volume_corner) * volume_scale;
  in_layer = grain;
  tint = paint.rgb;
  finish = vec4(look.x, look.y / 32.0 * live[int(look.z)], paint.a, normal.w);
#ifndef CLEAR
  // No two copies have faded alike, or rusted in the same spots.
  float own = normal.w * (fract(dot(vec3(pose_x.w, pose_y.w, pose_z.w), vec3(0.7131, 0.3917, 0.2749)) * 3.7 + sin(pose_y.w * pose_z.w)));
  in_layer.x += floor(22.0 * own) / 22.0;
  tint = mix(tint, vec3(0.5), 0.16 * fract(7.0 * own)) * (1.0 - 0.12 * own);
#endif
#ifdef SUNLIT
  in_whole = (whole_from_world * vec4(world + 1.2 * whole_texel * facing, 1.0)).xyz;
#endif
#ifdef FIRELIT
  in_world = world;
#endif
#ifdef FINE
  to_eye = eye - world;
  in_near = (near_from_world * vec4(world + 1.5 * near_texel * facing, 1.0)).xyz;
#endif
#ifdef BY_VERTEX
  vec3 lean;
  vec3 light = fill_at(in_volume, facing, lean);
  light = light * fill_share(lean, facing) + finish.y;
#ifdef SUNLIT
  light += sunlight_on(facing, textureLod(whole_depths, in_whole, 0.0));
#endif
#ifdef FIRELIT
  light += firelight_on(world, facing);
#endif
  tint = shown(tint * tint * light);
#endif
}
