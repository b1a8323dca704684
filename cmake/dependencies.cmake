# The library's own dependencies: the system's where they are recent enough, or else a pinned copy.
include(FetchContent)

macro(vortica_dependency package version repository tag)
  find_package(${package} ${version} QUIET CONFIG)
  if(NOT ${package}_FOUND)
    message(STATUS "${package} ${version} or later was not found: fetching ${tag}")
    list(APPEND vortica_fetched ${package})
    FetchContent_Declare(${package} GIT_REPOSITORY ${repository} GIT_TAG ${tag} GIT_SHALLOW ON ${ARGN})
    FetchContent_MakeAvailable(${package})
  endif()
endmacro()

# Settings for the fetched copies.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
foreach(option HWY_ENABLE_CONTRIB HWY_ENABLE_EXAMPLES HWY_ENABLE_INSTALL HWY_ENABLE_TESTS
               TBB_STRICT TBB_TEST TBBMALLOC_BUILD
               ASSIMP_BUILD_ALL_IMPORTERS_BY_DEFAULT ASSIMP_BUILD_ASSIMP_TOOLS ASSIMP_BUILD_TESTS
               ASSIMP_INSTALL ASSIMP_WARNINGS_AS_ERRORS)
  set(${option} OFF CACHE BOOL "")
endforeach()
foreach(option ASSIMP_BUILD_GLTF_IMPORTER ASSIMP_BUILD_OBJ_IMPORTER ASSIMP_BUILD_STL_IMPORTER
               ASSIMP_NO_EXPORT)
  set(${option} ON CACHE BOOL "")
endforeach()

# Eigen's own build is not wanted, only its headers.
vortica_dependency(Eigen3 3.4 https://gitlab.com/libeigen/eigen.git 3.4.0 SOURCE_SUBDIR headers-only)
if(NOT TARGET Eigen3::Eigen)
  add_library(Eigen3::Eigen INTERFACE IMPORTED GLOBAL)
  target_include_directories(Eigen3::Eigen INTERFACE ${eigen3_SOURCE_DIR})
endif()
vortica_dependency(hwy 1.0.3 https://github.com/google/highway.git 1.2.0)
if(NOT TARGET hwy::hwy)
  add_library(hwy::hwy ALIAS hwy)
endif()
vortica_dependency(TBB 2021.5 https://github.com/uxlfoundation/oneTBB.git v2022.1.0)
vortica_dependency(fmt 8.1 https://github.com/fmtlib/fmt.git 10.1.1)
vortica_dependency(tomlplusplus 3.3 https://github.com/marzer/tomlplusplus.git v3.4.0)
vortica_dependency(assimp 5.2 https://github.com/assimp/assimp.git v5.4.3)

# xxHash is used as a header alone, so a host never needs it.
find_path(VORTICA_XXHASH_INCLUDE_DIR xxhash.h)
set(vortica_xxhash_dir ${VORTICA_XXHASH_INCLUDE_DIR})
if(NOT vortica_xxhash_dir)
  message(STATUS "xxhash.h was not found: fetching v0.8.2")
  FetchContent_Declare(xxhash GIT_REPOSITORY https://github.com/Cyan4973/xxHash.git GIT_TAG v0.8.2
                       GIT_SHALLOW ON SOURCE_SUBDIR headers-only)
  FetchContent_MakeAvailable(xxhash)
  set(vortica_xxhash_dir ${xxhash_SOURCE_DIR})
endif()
