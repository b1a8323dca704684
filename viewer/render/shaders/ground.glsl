// The studio's level ground. Places are in m from the eye.

uniform mat4 from_clip;
uniform float eye_height;  // The ground is not drawn from below.

in vec2 place;

vec3 sight() { return normalize((from_clip * vec4(2.0 * place - 1.0, 1.0, 1.0)).xyz); }

bool meets_ground(vec3 ray) { return eye_height > 0.0 && ray.z < -1e-6; }

vec3 on_ground(vec3 ray) { return ray * eye_height / max(-ray.z, 1e-6); }
