uniform sampler2DShadow near_depths;

in vec2 in_layer;
in vec3 facing;
in vec3 in_volume;
flat in vec4 finish;
in vec3 tint;
out vec4 colour;
#ifdef SUNLIT
in vec3 in_whole;
#endif
#ifdef FIRELIT
in vec3 in_world;
#endif
#ifdef FINE
in vec3 to_eye;
in vec3 in_near;

float highlight(vec3 to_light, vec3 normal, vec3 seen_from) {
  return pow(max(dot(normalize(to_light + seen_from), normal), 0.0), 10.0 + 70.0 * finish.z);
}
#endif

#ifdef SUNLIT
float sun_share() {
  float share = textureLod(whole_depths, in_whole, 0.0);
#ifdef FINE
  vec3 off = abs(in_near - 0.5);
  share = mix(textureLod(near_depths, in_near, 0.0), share, smoothstep(0.42, 0.5, max(off.x, max(off.y, off.z))));
#endif
  return share;
}
#endif

void main() {
  // A little sharper than the rule, since floors and walls are mostly seen aslant.
  vec4 pattern = texture(layers, vec3(in_layer, finish.x), -0.6);
#ifdef CLEAR
  vec3 albedo = 1.25 * pattern.rgb * tint;
  vec2 texels = 512.0 * fwidth(in_layer);
  float sharpness = max(1.0, finish.w * 1.6 / max(texels.x, texels.y));
  colour.a = clamp(0.5 + sharpness * (pattern.a - 0.5), 0.0, 1.0);
#else
  vec3 albedo = 1.25 * pattern.rgb * mix(vec3(1.0), tint, pattern.a);
  colour.a = 1.0;
#endif
  albedo *= albedo;

  vec3 lean;
  vec3 fill = fill_at(in_volume, facing, lean);
  vec3 light = fill * fill_share(lean, facing);
#ifdef SUNLIT
  vec3 sunlight = sunlight_on(facing, sun_share());
  light += sunlight;
#endif
#ifdef FIRELIT
  light += firelight_on(in_world, facing);
#endif
  light = albedo * (light + finish.y);

#ifdef FINE
  vec3 normal = normalize(facing);
  vec3 seen_from = normalize(to_eye);
  float gloss = finish.z * pattern.a;
  float aslant = max(1.0 - abs(dot(normal, seen_from)), 0.0);
  light += gloss * fill * (0.9 * length(lean) * highlight(normalize(lean + vec3(0.0, 0.0, 0.01)), normal, seen_from) + 0.25 * pow(aslant, 5.0));
#ifdef SUNLIT
  light += 0.6 * gloss * sunlight * highlight(to_sun, normal, seen_from);
  light = mix(light, haze, min(0.00015 * length(to_eye), 0.5));
#endif
#endif
  colour.rgb = shown(light);
}
