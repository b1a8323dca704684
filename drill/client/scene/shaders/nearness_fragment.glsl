uniform sampler2D depths;
uniform vec2 pixel_size;

in vec2 place;
out vec4 four;

void main() {
  for (int i = 0; i < 4; ++i)
    four[i] = nearness_of(textureLod(depths, place + pixel_size * vec2(i & 1, i >> 1), 0.0).r);
}
