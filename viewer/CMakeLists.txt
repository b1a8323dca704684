find_package(CLI11 CONFIG REQUIRED)
find_package(glfw3 3.3 CONFIG REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)

# The font goes into the program, so that it looks the same wherever it is copied.
find_file(VORTICA_FONT DejaVuSans.ttf REQUIRED PATHS /usr/share/fonts
  PATH_SUFFIXES truetype/dejavu dejavu-sans-fonts TTF DOC "A TrueType font for the viewer's panel")
file(READ ${VORTICA_FONT} bytes HEX)
string(REGEX REPLACE ".." "0x\\0," bytes ${bytes})
file(CONFIGURE OUTPUT font.cpp @ONLY CONTENT "#include <span>
namespace vortica::viewer {
std::span<const unsigned char> font_file() {
  static const unsigned char bytes[]{@bytes@};
  return bytes;
}
}
")

# What has no window, and so is tested on its own too.
add_library(vortica-player STATIC player.cpp run.cpp scene_source.cpp tuning.cpp)
target_include_directories(vortica-player PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(vortica-player PUBLIC vortica::render fmt::fmt)
vortica_compiler_options(vortica-player)

add_executable(vortica-view main.cpp overlay.cpp panel.cpp picture_files.cpp shoot.cpp viewer.cpp
  window.cpp ${PROJECT_SOURCE_DIR}/cli/stop_signal.cpp ${CMAKE_CURRENT_BINARY_DIR}/font.cpp
  ${vortica_glad_dir}/src/gl.c)
set_source_files_properties(${vortica_glad_dir}/src/gl.c PROPERTIES LANGUAGE CXX COMPILE_OPTIONS -w)
target_include_directories(vortica-view SYSTEM PRIVATE ${vortica_glad_dir}/include)
target_compile_definitions(vortica-view PRIVATE VORTICA_VERSION="${PROJECT_VERSION}" GLFW_INCLUDE_NONE)
target_link_libraries(vortica-view PRIVATE vortica-player CLI11::CLI11 PkgConfig::imgui PkgConfig::stb glfw)
vortica_compiler_options(vortica-view)
install(TARGETS vortica-view)
