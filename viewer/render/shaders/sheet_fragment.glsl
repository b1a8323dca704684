// A 2D grid, as a slab of air 1 m deep in the plane y = 0.

vec3 at(sampler3D values, vec2 point) {
  return textureLod(values, vec3(point.x / cells.x, 0.5, point.y / cells.z), 0.0).rgb;
}

float opacity(vec2 point) { return 1.0 - exp(-at(fields, point).x); }

// Four samples round off the cells' corners.
float solidity(vec2 point) {
  const vec2 off = vec2(0.5, -0.5);
  return 0.25 * (at(solid, point + off.xx).x + at(solid, point + off.xy).x +
                 at(solid, point + off.yx).x + at(solid, point + off.yy).x);
}

void main() {
  vec3 ray = view_ray(place);
  vec2 point = eye.xz - ray.xz * eye.y / ray.y;
  float pixel = max(fwidth(point.x), fwidth(point.y));
  vec3 here = at(fields, point);

  // Light from the upper left picks out the edges of thick smoke.
  float cover = opacity(point);
  float relief = cover - 0.5 * (opacity(point + vec2(-1.0, 1.5)) + opacity(point + vec2(-3.0, 4.5)));
  vec3 smoke = smoke_colour * (0.75 + 0.55 * relief) * (0.3 + 0.7 * cover) * unlit(here.y);
  vec3 seen = mix(behind(), smoke, cover) + glow(here.y) * (0.4 + 0.6 * cover);
  if (coloured) seen = scale_light(here.z);

  const vec3 steel = vec3(0.10, 0.16, 0.24);
  float filled = solidity(point);
  seen = mix(seen, steel, clamp((filled - 0.4) / max(fwidth(filled), 1e-3) + 0.5, 0.0, 1.0));

  // A wall is a thick line, and an open side none.
  vec4 past = vec4(-point, point - cells.xz) / pixel;
  float out_by = max(max(past.x, past.y), max(past.z, past.w));
  vec4 lines = vec4(bvec4(low_walls.xz, high_walls.xz)) * step(-0.5, past);
  float wall = min(dot(lines, vec4(1.0)), 1.0) * clamp(max(3.5, cells.x / pixel / 200.0) - out_by, 0.0, 1.0);
  seen = mix(seen, mix(vec3(0.008, 0.009, 0.013), steel, wall), clamp(out_by + 0.5, 0.0, 1.0));
  colour = vec4(seen, 1.0);
}
