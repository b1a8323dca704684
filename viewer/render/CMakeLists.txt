# The optional component vortica::render. It links no OpenGL: the functions are found at run time.
find_program(VORTICA_GLAD glad)
if(NOT VORTICA_GLAD)
  if(VORTICA_RENDER STREQUAL "AUTO")
    return()
  endif()
  message(FATAL_ERROR "The renderer needs glad 2: python3-glad on Debian, or glad2 from PyPI")
endif()

set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
if(NOT EXISTS ${generated}/include/glad/egl.h)
  set(glad ${VORTICA_GLAD} --quiet --reproducible --out-path ${generated})
  execute_process(COMMAND ${glad} --api gl:core=3.3 --extensions= c --mx COMMAND_ERROR_IS_FATAL ANY)
  execute_process(COMMAND ${glad} --api egl=1.5
    --extensions EGL_EXT_device_enumeration,EGL_EXT_platform_device,EGL_MESA_platform_surfaceless c
    COMMAND_ERROR_IS_FATAL ANY)
endif()
set_source_files_properties(${generated}/src/gl.c PROPERTIES LANGUAGE CXX COMPILE_OPTIONS -w)

include(${PROJECT_SOURCE_DIR}/cmake/bundle_shaders.cmake)
vortica_bundle_shaders(shaders ${generated} shaders vortica::render::shaders)

add_library(vortica-render STATIC
  src/black_body.cpp
  src/camera.cpp
  src/cloud.cpp
  src/depth_order.cpp
  src/gl.cpp
  src/grid_painter.cpp
  src/headless.cpp
  src/light_grid.cpp
  src/material.cpp
  src/smoke_renderer.cpp
  src/solid_painter.cpp
  src/studio.cpp
  src/tone_mapper.cpp
  ${generated}/src/gl.c
  ${generated}/src/shaders.cpp)
add_library(vortica::render ALIAS vortica-render)
set_target_properties(vortica-render PROPERTIES EXPORT_NAME render POSITION_INDEPENDENT_CODE ON)
target_include_directories(vortica-render
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_include_directories(vortica-render SYSTEM PRIVATE ${generated}/include)
# A host may link a glad of its own.
target_compile_definitions(vortica-render PRIVATE
  gladLoadGLContext=vortica_load_gl gladLoadGLContextUserPtr=vortica_load_gl_with)
target_link_libraries(vortica-render PUBLIC vortica PRIVATE ${CMAKE_DL_LIBS})
vortica_compiler_options(vortica-render)
set(vortica_glad_dir ${generated} PARENT_SCOPE)

add_library(vortica-gl INTERFACE)
add_library(vortica::gl ALIAS vortica-gl)
set_target_properties(vortica-gl PROPERTIES EXPORT_NAME gl)
target_include_directories(vortica-gl SYSTEM INTERFACE
  $<BUILD_INTERFACE:${generated}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/vortica/gl>)
target_link_libraries(vortica-gl INTERFACE vortica-render)
