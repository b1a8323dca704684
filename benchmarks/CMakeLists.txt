find_package(benchmark CONFIG REQUIRED)

add_executable(vortica-kernels kernels.cpp ratios.cpp)
target_link_libraries(vortica-kernels PRIVATE vortica benchmark::benchmark)
vortica_compiler_options(vortica-kernels)

set_target_properties(vortica-kernels PROPERTIES UNITY_BUILD OFF)
# Otherwise the compiler would turn parts of the scalar loop into SIMD.
target_compile_options(vortica-kernels PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-fno-tree-slp-vectorize>)

add_executable(vortica-gpu-targets gpu_targets.cpp)
target_link_libraries(vortica-gpu-targets PRIVATE vortica fmt::fmt)
vortica_compiler_options(vortica-gpu-targets)

if(TARGET vortica::render)
  add_executable(vortica-frames frames.cpp)
  target_link_libraries(vortica-frames PRIVATE vortica::render fmt::fmt)
  vortica_compiler_options(vortica-frames)
endif()
