#include "png.hpp"

#include <stb_image_write.h>

namespace vortica::desktop {

void write_png(std::ostream& file, const render::Image& image) {
  const auto append = [](void* stream, void* bytes, int count) {
    static_cast<std::ostream*>(stream)->write(static_cast<const char*>(bytes), count);
  };
  if (stbi_write_png_to_func(append, &file, image.width, image.height, 3, image.pixels.data(), 0) ==
      0) {
    throw std::bad_alloc();
  }
}

}  // namespace vortica::desktop
