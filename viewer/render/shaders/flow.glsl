// A coarse sample of the flow, scaled to an RMS speed of 1.

uniform sampler3D flow;
uniform float swirl_reach;  // m

vec3 flow_at(vec3 position) { return textureLod(flow, vortica_in_grid(position), 0.0).xyz; }

struct Swirl {
  vec3 drift;   // The mean flow around it.
  vec3 axis;    // Its length is 1 in a vortex, and 0 where strain rules.
  float sure;   // 0 where there is no flow to go by.
};

Swirl swirl_at(vec3 position) {
  mat3 steps = mat3(swirl_reach);
  mat3 gradient;
  vec3 drift = vec3(0.0);
  for (int i = 0; i < 3; ++i) {
    vec3 before = flow_at(position - steps[i]);
    vec3 after = flow_at(position + steps[i]);
    gradient[i] = after - before;
    drift += (before + after) / 6.0;
  }
  mat3 spin = gradient - transpose(gradient);
  vec3 curl = vec3(spin[1].z, spin[2].x, spin[0].y);
  float total = dot(gradient[0], gradient[0]) + dot(gradient[1], gradient[1]) + dot(gradient[2], gradient[2]);
  float turning = dot(curl, curl) / (2.0 * total + 1e-12);  // The share of rotation; Q is 0 at a half.
  vec3 axis = curl * inversesqrt(dot(curl, curl) + 1e-12) * sqrt(smoothstep(0.2, 0.7, turning));
  return Swirl(drift, axis, total / (total + 1e-8));
}
