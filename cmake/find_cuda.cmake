# Sets vortica_has_cuda, as VORTICA_CUDA asks, and then enables the language.
set(vortica_has_cuda OFF)
if(NOT VORTICA_CUDA)
  return()
endif()

# Enabling the language sets CMAKE_CUDA_ARCHITECTURES, so only a value from before that is the user's.
set(vortica_architectures "")
if(DEFINED CMAKE_CUDA_ARCHITECTURES)
  set(vortica_architectures ${CMAKE_CUDA_ARCHITECTURES})
elseif(DEFINED ENV{CUDAARCHS})
  set(vortica_architectures $ENV{CUDAARCHS})
endif()
set(VORTICA_CUDA_ARCHITECTURES "${vortica_architectures}" CACHE STRING "The GPUs to compile for; empty for 7.5 and later")

include(CheckLanguage)
if(NOT CMAKE_CUDA_COMPILER)
  unset(CMAKE_CUDA_COMPILER CACHE)  # Look again: it may have been installed since.
endif()
check_language(CUDA)
if(CMAKE_CUDA_COMPILER)
  enable_language(CUDA)
endif()

if(CMAKE_CUDA_COMPILER_ID STREQUAL "NVIDIA" AND CMAKE_CUDA_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
  find_package(CUDAToolkit REQUIRED)
  set(vortica_has_cuda ON)
elseif(VORTICA_CUDA STREQUAL "AUTO")
  message(STATUS "nvcc 13 or later was not found: building without the CUDA back end")
else()
  message(FATAL_ERROR "VORTICA_CUDA needs the CUDA Toolkit, 13 or later, with nvcc on the PATH or in CUDACXX")
endif()
