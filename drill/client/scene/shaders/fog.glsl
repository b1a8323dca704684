// The smoke layers and the mist of the rooms that a ray crosses.

const int room_count = 5;             // The largest first, since a smaller room cuts into it.
uniform vec4 room_lows[room_count];   // A corner, and the space.
uniform vec4 room_highs[room_count];  // The other, and the height of the layer's underside.
uniform vec4 room_airs[room_count];   // 1/m of the upper soot, the lower soot and the mist; m of softness.
uniform vec3 room_lights[room_count];
uniform sampler2DArray sprites;
uniform float tile_layer;
uniform float time;
uniform int fog_steps;

struct Room {
  float space;
  float underside;
  vec4 air;
  vec3 light;
};

// From -1 to 1. It drifts and is slowly kneaded.
float billow_at(vec3 point) {
  vec2 at = point.xy + point.z * vec2(0.6, -0.45);
  at += 0.3 * sin(0.9 * at.yx + 0.5 * time) + time * vec2(0.16, 0.1);
  return 2.0 * textureLod(sprites, vec3(at / 9.0, tile_layer), 0.0).r - 1.0;
}

// The mean of clamp(x, 0, 1) between two values of x.
float mean_ramp(float from, float to) {
  vec2 ends = vec2(min(from, to) - 0.005, max(from, to) + 0.005);
  vec2 within = clamp(ends, 0.0, 1.0);
  vec2 areas = 0.5 * within * within + max(ends - 1.0, 0.0);
  return (areas.y - areas.x) / (ends.y - ends.x);
}

// Adds a stretch of the ray to `sum`: the share of the room's light that it scatters to the eye,
// that times the distance at which it does so, and the transmittance so far.
void cross_stretch(Room room, vec3 ray, float from, float to, float billow, inout vec3 sum) {
  vec2 heights = (eye_position().z + ray.z * vec2(from, to) - room.underside) / room.air.w + 0.5 + billow;
  float soot = mix(room.air.y, room.air.x, mean_ramp(heights.x, heights.y));
  float extinction = soot + room.air.z + 1e-6;
  float passed = exp(-extinction * (to - from));
  // Thick soot shades itself, and the lumps that hang from a layer catch the light.
  float albedo = (soot * (0.05 + 0.25 / (1.0 + 2.0 * soot)) * (1.0 + 0.9 * billow) + 1.15 * room.air.z) / extinction;
  float scattered = sum.z * (1.0 - passed) * albedo;
  sum.xy += scattered * vec2(1.0, from + min(0.5 * (to - from), 1.0 / extinction));
  sum.z *= passed;
}

// Only the band in which the underside rolls is taken in steps.
void cross_room(Room room, vec3 ray, float from, float to, inout vec4 fog) {
  float climb = abs(ray.z) < 1e-4 ? 1e-4 : ray.z;
  vec2 band = (room.underside + vec2(-1.5, 1.5) * room.air.w - eye_position().z) / climb;
  float first = clamp(min(band.x, band.y), from, to);
  float last = clamp(max(band.x, band.y), first, min(to, first + 10.0));
  vec3 sum = vec3(0.0, 0.0, fog.a);
  cross_stretch(room, ray, from, first, 0.0, sum);
  float stride = (last - first) / float(fog_steps);
  for (int i = 0; i < fog_steps; ++i) {
    float start = first + float(i) * stride;
    cross_stretch(room, ray, start, start + stride, billow_at(eye_position() + (start + 0.5 * stride) * ray), sum);
  }
  cross_stretch(room, ray, last, to, 0.0, sum);
  vec3 middle = eye_position() + sum.y / max(sum.x, 1e-9) * ray;
  vec3 light = room.light + firelight_afloat(middle, ray, room.space);
  fog = vec4(fog.rgb + sum.x * (1.0 + 0.2 * billow_at(middle)) * light, sum.z);
}

// The light that the air adds along this unit ray, and the share that it lets through.
vec4 fog_along(vec3 ray, float range) {
  vec4 fog = vec4(0.0, 0.0, 0.0, 1.0);
#ifdef FOGGY
  vec3 slowness = 1.0 / (ray + 1e-9);
  float from = 0.0;
  for (int leg = 0; leg < 2 * room_count + 1 && from < range; ++leg) {
    Room room = Room(-1.0, 0.0, vec4(0.0, 0.0, 0.0, 1.0), vec3(0.0));
    float to = range;
    for (int i = 0; i < room_count; ++i) {
      vec3 a = (room_lows[i].xyz - eye_position()) * slowness;
      vec3 b = (room_highs[i].xyz - eye_position()) * slowness;
      vec3 near = min(a, b), far = max(a, b);
      float enters = max(near.x, max(near.y, near.z)), leaves = min(far.x, min(far.y, far.z));
      bool ahead = leaves > max(from, enters), inside = ahead && enters <= from;
      room.space = inside ? room_lows[i].w : room.space;
      room.underside = inside ? room_highs[i].w : room.underside;
      room.air = mix(room.air, room_airs[i], bvec4(inside));
      room.light = mix(room.light, room_lights[i], bvec3(inside));
      to = inside ? min(leaves, range) : min(to, ahead ? enters : to);
    }
    cross_room(room, ray, from, to, fog);
    from = to + 1e-3;
  }
#endif
  return fog;
}
