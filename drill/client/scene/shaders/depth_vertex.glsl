void main() { gl_Position = world_to_clip * vec4(posed(vec4(position, 1.0)), 1.0); }
