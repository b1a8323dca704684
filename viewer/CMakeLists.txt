find_package(CLI11 CONFIG REQUIRED)

# What has no window, and so is tested on its own too.
add_library(vortica-player STATIC player.cpp run.cpp scene_source.cpp tuning.cpp)
target_include_directories(vortica-player PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(vortica-player PUBLIC vortica::render fmt::fmt)
vortica_compiler_options(vortica-player)

add_executable(vortica-view legend.cpp main.cpp panel.cpp picture_files.cpp shoot.cpp viewer.cpp window.cpp
  ${PROJECT_SOURCE_DIR}/cli/stop_signal.cpp)
target_compile_definitions(vortica-view PRIVATE VORTICA_VERSION="${PROJECT_VERSION}")
target_link_libraries(vortica-view PRIVATE vortica-player vortica-desktop CLI11::CLI11)
vortica_compiler_options(vortica-view)
install(TARGETS vortica-view)
