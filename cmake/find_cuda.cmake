# Sets vortica_has_cuda, as VORTICA_CUDA asks, and then enables the language.
set(vortica_has_cuda OFF)
if(NOT VORTICA_CUDA)
  return()
endif()

include(CheckLanguage)
if(NOT CMAKE_CUDA_COMPILER)
  unset(CMAKE_CUDA_COMPILER CACHE)  # Look again: it may have been installed since.
endif()
check_language(CUDA)
if(CMAKE_CUDA_COMPILER)
  if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
    # Later GPUs compile the PTX of 9.0.
    set(CMAKE_CUDA_ARCHITECTURES "75-real;80-real;86-real;89-real;90" CACHE STRING "CUDA architectures")
  endif()
  cmake_path(GET CMAKE_CUDA_COMPILER PARENT_PATH CUDAToolkit_BIN_DIR)
  find_package(CUDAToolkit 13 QUIET)
endif()

if(CMAKE_CUDA_COMPILER AND CUDAToolkit_FOUND)
  enable_language(CUDA)
  set(vortica_has_cuda ON)
elseif(VORTICA_CUDA STREQUAL "AUTO")
  message(STATUS "nvcc 13 or later was not found: building without the CUDA back end")
else()
  message(FATAL_ERROR "VORTICA_CUDA needs the CUDA Toolkit, 13 or later, with nvcc on the PATH or in CUDACXX")
endif()
