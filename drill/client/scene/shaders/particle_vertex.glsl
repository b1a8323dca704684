// Each particle as a square that faces the eye, drawn out along its streak.

uniform samplerBuffer particles;  // Each is a ParticleRecord.
uniform mat4 world_to_eye;
uniform float pixel_angle;

out vec3 in_sprite;
out vec4 tint;
out float depth;
flat out vec3 haze_before;
flat out vec2 wear_and_softness;

const vec2 corners[6] = vec2[](vec2(-1, -1), vec2(1, -1), vec2(1, 1), vec2(-1, -1), vec2(1, 1), vec2(-1, 1));

void main() {
  int first = gl_VertexID / 6 * 5;
  vec4 head_and_radius = texelFetch(particles, first);
  vec4 tail_and_radius = texelFetch(particles, first + 1);
  vec4 albedo_and_opacity = texelFetch(particles, first + 2);
  vec4 light_and_space = texelFetch(particles, first + 3);
  vec3 layer_wear_angle = texelFetch(particles, first + 4).xyz;
  vec2 corner = corners[gl_VertexID % 6];

  vec3 head = (world_to_eye * vec4(head_and_radius.xyz, 1.0)).xyz;
  vec3 tail = (world_to_eye * vec4(tail_and_radius.xyz, 1.0)).xyz;
  vec2 along = tail.xy / min(tail.z, -0.05) - head.xy / min(head.z, -0.05);
  along = normalize(along + 1e-4 * vec2(cos(layer_wear_angle.z), sin(layer_wear_angle.z)));
  vec3 end = corner.y > 0.0 ? head : tail;
  float own_radius = corner.y > 0.0 ? head_and_radius.w : tail_and_radius.w;
  float radius = max(own_radius, -0.9 * pixel_angle * end.z);  // So that none falls between pixels.
  vec2 offset = corner.y * along + corner.x * vec2(along.y, -along.x);
  gl_Position = projection * vec4(end.xy + radius * offset, end.z, 1.0);
  depth = -end.z;

  // What would fill the view fades away, so that it neither blinds nor costs.
  float clear = smoothstep(1.6, 3.5, -head.z / head_and_radius.w);
  if (clear == 0.0) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
  vec3 way = head_and_radius.xyz - eye_position();
  vec4 fog = fog_along(normalize(way), length(way));
  vec3 light = light_and_space.rgb * (1.0 + 0.22 * offset.y) +  // Most of it comes from above.
               firelight_afloat(head_and_radius.xyz, normalize(way), light_and_space.w);
  tint = albedo_and_opacity * vec4(fog.a * light, clear * own_radius / radius);
  haze_before = fog.rgb;
  in_sprite = vec3(0.5 + 0.5 * corner, layer_wear_angle.x);
  wear_and_softness = vec2(layer_wear_angle.y, 1.0 / radius);
}
