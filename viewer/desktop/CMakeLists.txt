# What the viewer and the drill share: a window, an overlay and a font.
find_package(glfw3 3.3 CONFIG REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET GLOBAL imgui)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET GLOBAL stb)

# The font goes into the program, so that it looks the same wherever it is copied.
find_file(VORTICA_FONT DejaVuSans.ttf REQUIRED PATHS /usr/share/fonts
  PATH_SUFFIXES truetype/dejavu dejavu-sans-fonts TTF DOC "A TrueType font for panels and signs")
file(READ ${VORTICA_FONT} bytes HEX)
string(REGEX REPLACE ".." "0x\\0," bytes ${bytes})
file(CONFIGURE OUTPUT font.cpp @ONLY CONTENT "#include <span>
namespace vortica::desktop {
std::span<const unsigned char> font_file() {
  static const unsigned char bytes[]{@bytes@};
  return bytes;
}
}
")

add_library(vortica-desktop STATIC overlay.cpp png.cpp surface.cpp ${CMAKE_CURRENT_BINARY_DIR}/font.cpp)
target_include_directories(vortica-desktop PUBLIC ${PROJECT_SOURCE_DIR}/viewer)
target_compile_definitions(vortica-desktop PUBLIC GLFW_INCLUDE_NONE)
target_link_libraries(vortica-desktop PUBLIC vortica::gl PkgConfig::imgui PkgConfig::stb glfw)
vortica_compiler_options(vortica-desktop)
