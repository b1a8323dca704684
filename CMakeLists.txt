cmake_minimum_required(VERSION 3.22)
project(vortica VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Real-time smoke and fire on vortex segments")

option(VORTICA_CLI "Build the vortica command" ${PROJECT_IS_TOP_LEVEL})
option(VORTICA_EXAMPLES "Build the C++ examples" ${PROJECT_IS_TOP_LEVEL})
option(VORTICA_PYTHON "Build the Python package" OFF)
option(VORTICA_TESTS "Build the tests" OFF)
option(VORTICA_BENCHMARKS "Build the kernel benchmarks" OFF)
option(VORTICA_SANITIZE "Build with AddressSanitizer and UBSan" OFF)
option(VORTICA_UNITY "Compile each target's sources together, for a quicker full build" ON)
option(VORTICA_WERROR "Treat warnings as errors" OFF)
set(VORTICA_CUDA AUTO CACHE STRING "Build the CUDA back end: ON, OFF, or AUTO for where the toolkit is found")
set(VORTICA_OPENVDB OFF CACHE STRING "Build vortica::openvdb: ON, OFF, or AUTO for where OpenVDB is found")
set(VORTICA_RENDER OFF CACHE STRING "Build vortica::render: ON, OFF, or AUTO for where glad is found")
option(VORTICA_VIEWER "Build vortica-view, and so the renderer" OFF)
option(VORTICA_DRILL "Build vortica-drill, and so the renderer" OFF)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_CXX_STANDARD 20)
  set(CMAKE_CXX_EXTENSIONS OFF)
  set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endif()

include(GNUInstallDirs)
include(cmake/compiler_options.cmake)
include(cmake/dependencies.cmake)
include(cmake/find_cuda.cmake)
include(cmake/bundle_scenes.cmake)

# For the library and for each of its parts.
function(vortica_library_settings target)
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target}
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
    PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(${target}
    PUBLIC Eigen3::Eigen
    PRIVATE assimp::assimp hwy::hwy TBB::tbb fmt::fmt tomlplusplus::tomlplusplus)
  vortica_compiler_options(${target})
endfunction()

add_library(vortica STATIC
  src/core/memory.cpp
  src/core/range.cpp
  src/core/threads.cpp
  src/grid/grid_simulation.cpp
  src/io/checkpoint.cpp
  src/io/files.cpp
  src/io/mesh_file.cpp
  src/io/paraview_series.cpp
  src/io/scene_file.cpp
  src/io/scene_writer.cpp
  src/io/toml_file.cpp
  src/io/vti.cpp
  src/io/vtp.cpp
  src/simd/dispatch.cpp
  src/simd/grid_dispatch.cpp
  src/solids/geometry.cpp
  src/solids/net.cpp
  src/solids/panels.cpp
  src/solids/walls.cpp
  src/vortex/backends.cpp
  src/vortex/remeshing.cpp
  src/vortex/self_check.cpp
  src/vortex/simulation.cpp
  src/vortex/summation.cpp)
add_library(vortica::vortica ALIAS vortica)
vortica_library_settings(vortica)
target_include_directories(vortica PRIVATE ${PROJECT_BINARY_DIR}/generated)
target_include_directories(vortica SYSTEM PRIVATE ${vortica_xxhash_dir})
# Highway includes its files again, and the solvers' speed must not depend on their neighbours.
set_source_files_properties(src/simd/dispatch.cpp src/simd/grid_dispatch.cpp src/grid/grid_simulation.cpp
  src/vortex/backends.cpp src/vortex/simulation.cpp src/vortex/summation.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(VORTICA_SANITIZE)
  # Unrolled, and with checks on every temporary, the SIMD loops take ten minutes to compile.
  set_source_files_properties(src/simd/dispatch.cpp src/simd/grid_dispatch.cpp PROPERTIES
    COMPILE_DEFINITIONS "VORTICA_UNROLL="
    COMPILE_OPTIONS "${vortica_lighter_sanitizers}")
elseif(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # Otherwise GCC leaves the loops' independent chains of arithmetic one after the other.
  set_source_files_properties(src/simd/dispatch.cpp PROPERTIES
    COMPILE_OPTIONS "-fschedule-insns;-fsched-pressure")
  # Otherwise it copies structs of AVX2 registers through the stack in halves, which stalls the loops.
  include(CheckCXXCompilerFlag)
  check_cxx_compiler_flag(-mmove-max=512 VORTICA_HAS_MOVE_MAX)
  if(VORTICA_HAS_MOVE_MAX)
    set_property(SOURCE src/simd/dispatch.cpp src/simd/grid_dispatch.cpp APPEND PROPERTY
      COMPILE_OPTIONS -mmove-max=512 -mstore-max=512)
  endif()
endif()

if(vortica_has_cuda AND NOT VORTICA_SANITIZE)  # The sanitizers see cuda/ in tests/mock_cuda.
  add_subdirectory(cuda)
else()
  add_library(vortica-device OBJECT src/vortex/no_device.cpp)
endif()
vortica_library_settings(vortica-device)
target_sources(vortica PRIVATE $<TARGET_OBJECTS:vortica-device>)

if(VORTICA_OPENVDB)
  include(cmake/openvdb.cmake)
endif()
if(VORTICA_VIEWER OR VORTICA_DRILL)
  set(VORTICA_RENDER ON)
endif()
if(VORTICA_RENDER)
  add_subdirectory(viewer/render)
endif()
if(VORTICA_VIEWER OR VORTICA_DRILL)
  add_subdirectory(viewer/desktop)
endif()
if(VORTICA_VIEWER)
  add_subdirectory(viewer)
endif()
if(VORTICA_DRILL)
  add_subdirectory(drill)
endif()
if(VORTICA_PYTHON)
  add_subdirectory(bindings/python)
endif()
if(VORTICA_CLI)
  add_subdirectory(cli)
endif()
if(VORTICA_EXAMPLES)
  add_subdirectory(examples/cpp)
endif()
if(VORTICA_BENCHMARKS)
  add_subdirectory(benchmarks)
endif()
if(VORTICA_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

include(cmake/install.cmake)
