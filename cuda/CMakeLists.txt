add_library(vortica-device OBJECT device.cu runtime.cpp)
target_link_libraries(vortica-device PRIVATE CUDA::cudart_static)
# The static runtime looks for the driver only when it is called, so a program starts without one.
target_link_libraries(vortica PRIVATE CUDA::cudart_static)
set_target_properties(vortica-device PROPERTIES CUDA_RUNTIME_LIBRARY None)

set(nvcc_options
  -std=c++20  # CMake before 3.25.2 does not know it for CUDA.
  --extended-lambda
  --expt-relaxed-constexpr --diag-suppress=20012  # For Eigen, std::span and std::array.
  --diag-error=20011,20013,20014,20015,20178  # Device code that uses the host's functions or `this`.
  --fmad=false  # As on the CPU, formulas ask for each fused multiply-add.
  --threads=0 --compress-mode=size
  -DTHRUST_FORCE_32_BIT_OFFSET_TYPE  # Halves the number of kernels.
  $<$<BOOL:${VORTICA_WERROR}>:--Werror=all-warnings>)
if(VORTICA_CUDA_ARCHITECTURES)
  set_target_properties(vortica-device PROPERTIES CUDA_ARCHITECTURES "${VORTICA_CUDA_ARCHITECTURES}")
else()
  # Making PTX takes most of the time, so a family shares one. Later GPUs compile that of 9.0.
  set_target_properties(vortica-device PROPERTIES CUDA_ARCHITECTURES OFF)
  list(APPEND nvcc_options
    --generate-code=arch=compute_75,code=sm_75
    --generate-code=arch=compute_80,code=[sm_80,sm_86,sm_89]
    --generate-code=arch=compute_90,code=[sm_90,compute_90])
endif()
target_compile_options(vortica-device PRIVATE "$<$<COMPILE_LANGUAGE:CUDA>:${nvcc_options}>")

if(VORTICA_TESTS AND UNIX)
  # Keeps the report of registers and spills, for tests/cli/test_nvcc_build.py.
  target_compile_options(vortica-device PRIVATE $<$<COMPILE_LANGUAGE:CUDA>:--resource-usage>)
  set(launcher ${PROJECT_SOURCE_DIR}/cmake/keep_report.sh ${CMAKE_CURRENT_BINARY_DIR}/ptxas.txt)
  set_property(TARGET vortica-device PROPERTY CUDA_COMPILER_LAUNCHER ${launcher} ${CMAKE_CUDA_COMPILER_LAUNCHER})
endif()
