// Patterns with features one unit across, which repeat every 256 units.

// The cell at one of the eight corners of a cube.
vec3 corner_of(vec3 first, int i) { return first + vec3(i & 1, (i >> 1) & 1, i >> 2); }

// Three numbers from 0 to 1.
vec3 random_in(vec3 cell) {
  uvec3 whole = uvec3(ivec3(cell) & 255) * uvec3(73856093u, 19349663u, 83492791u);
  uint bits = whole.x + whole.y + whole.z;
  bits = (bits ^ (bits >> 15u)) * 2246822519u;
  bits = (bits ^ (bits >> 13u)) * 3266489917u;
  return vec3((uvec3(bits) >> uvec3(2, 12, 22)) & 1023u) / 1023.0;
}

// Smooth, from -1 to 1.
float noise(vec3 at) {
  float sum = 0.0;
  for (int i = 0; i < 8; ++i) {
    vec3 cell = corner_of(floor(at), i);
    vec3 nearness = smoothstep(0.0, 1.0, 1.0 - abs(at - cell));
    sum += nearness.x * nearness.y * nearness.z * random_in(cell).z;
  }
  return 2.0 * sum - 1.0;
}

// The way from the centre of the nearest of some scattered lumps, and its length. Both are blended
// across the creases between lumps.
vec4 from_lump(vec3 at) {
  vec4 sum = vec4(0.0);
  float total = 0.0;
  for (int i = 0; i < 8; ++i) {
    vec3 cell = corner_of(floor(at - 0.5), i);
    vec3 way = at - cell - 0.15 - 0.7 * random_in(cell);
    float weight = exp2(-18.0 * dot(way, way));
    sum += weight * vec4(way, length(way));
    total += weight;
  }
  return sum / total;
}
