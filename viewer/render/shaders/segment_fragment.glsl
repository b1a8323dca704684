noperspective in float across;
out vec4 colour;

void main() { colour = vec4(0.1, 0.95, 0.85, 1.0) * (1.0 - smoothstep(0.3, 1.0, abs(across))); }
