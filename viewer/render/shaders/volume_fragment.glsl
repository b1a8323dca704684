// A 3D grid, by marching a ray through it. Its near walls are cut away.

uniform sampler3D daylight;  // The shares of the sun and of the sky that reach each cell.
uniform vec3 to_sun;
uniform vec3 sun;
uniform vec3 sky;
uniform float cell;    // m
uniform float stride;  // Cells from one sample to the next.
uniform int rays;  // For each pixel.
uniform vec3 smoke_box[2];
uniform vec3 solid_box[2];

// Where a ray enters and leaves a box; in the wrong order if it misses.
vec2 crossing(vec3 ray, vec3 low, vec3 high) {
  vec3 near = (mix(high, low, step(0.0, ray)) - eye) / ray;
  vec3 far = (mix(low, high, step(0.0, ray)) - eye) / ray;
  return vec2(max(max(near.x, near.y), max(near.z, 0.0)), min(min(far.x, far.y), far.z));
}

vec3 least_axis(vec3 v) {
  return v.x < min(v.y, v.z) ? vec3(1.0, 0.0, 0.0) : v.y < v.z ? vec3(0.0, 1.0, 0.0) : vec3(0.0, 0.0, 1.0);
}

// The sky's light, which walls and smoke make greyer on its way into the shade.
vec3 fill(float share) { return mix(vec3(dot(sky, vec3(0.36))), sky, 0.3 + 0.7 * share); }

vec3 light_on(vec3 point, vec3 normal) {
  vec2 share = textureLod(daylight, (point + 0.6 * normal) / cells, 0.0).rg;
  return 0.45 * sun * max(dot(normal, to_sun), 0.0) * share.x + fill(share.y) * (1.1 + 1.5 * share.y) * (0.85 + 0.15 * normal.z);
}

// Walks from cell to cell. It returns the normal of the first solid one and the distance, or zeros.
vec4 first_solid(vec3 ray) {
  vec2 span = crossing(ray, solid_box[0], solid_box[1]);
  vec3 way = sign(ray);
  vec3 voxel = clamp(floor(eye + span.x * ray), solid_box[0], solid_box[1] - 1.0);
  vec3 next = (voxel + step(0.0, ray) - eye) / ray;
  vec3 axis = least_axis(1.0 / abs(ray) - next);
  for (int left = int(dot(cells, vec3(1.0))); left > 0 && span.x < span.y - 1e-3; --left) {
    if (texelFetch(solid, ivec3(voxel), 0).r > 0.5) return vec4(-way * axis, span.x);
    axis = least_axis(next);
    span.x = dot(next, axis);
    voxel += way * axis;
    next += axis / abs(ray);
  }
  return vec4(0.0);
}

// `jitter` moves the samples along the ray, which turns their bands into fine grain.
vec3 trace(vec3 ray, float jitter) {
  ray += step(abs(ray), vec3(1e-7)) * 2e-7;
  vec3 seen = behind();
  vec2 span = crossing(ray, vec3(0.0), cells);
  if (span.x >= span.y) return seen;

  vec3 leaving = least_axis((step(0.0, ray) * cells - eye) / ray);
  if (dot(leaving, mix(vec3(low_walls), vec3(high_walls), step(0.0, ray))) > 0.0)
    seen = backdrop * vec3(0.05, 0.05, 0.052) * light_on(eye + span.y * ray, -sign(ray) * leaving);
  vec4 hit = first_solid(ray);
  if (hit.xyz != vec3(0.0)) {
    span.y = hit.w;
    seen = vec3(0.085, 0.115, 0.16) * light_on(eye + hit.w * ray, hit.xyz);
  }

  vec2 smoky = crossing(ray, smoke_box[0], smoke_box[1]);
  float end = min(smoky.y, span.y);
  vec3 gathered = vec3(0.0);
  float clear = 1.0;
  for (float t = smoky.x; t < end && clear > 0.004; t += stride) {
    float reach = min(stride, end - t);
    vec3 point = (eye + (t + jitter * reach) * ray) / cells;
    vec3 here = textureLod(fields, point, 0.0).rgb;
    vec2 share = textureLod(daylight, point, 0.0).rg;
    float cover = 1.0 - exp(-here.x * cell * reach);
    vec3 light = coloured ? scale_light(here.z) * (0.45 + 0.6 * share.x)
                          : smoke_colour * unlit(here.y) * (0.36 * sun * share.x + fill(share.y) * (0.15 + 1.5 * share.y));
    if (!coloured && here.y > 650.0) gathered += clear * glow(here.y) * (cover + 0.5 * cell * reach);
    gathered += clear * cover * light;
    clear *= 1.0 - cover;
  }
  return gathered + clear * seen;
}

void main() {
  const vec2 spots[4] = vec2[](vec2(0.125, 0.375), vec2(-0.125, -0.375), vec2(0.375, -0.125), vec2(-0.375, 0.125));
  vec2 pixel = fwidth(place);
  float jitter = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403)));
  vec3 total = vec3(0.0);
  for (int i = 0; i < rays; ++i) total += trace(view_ray(place + spots[i] * pixel), (jitter + float(i)) / float(rays));
  colour = vec4(total / float(rays), 1.0);
}
