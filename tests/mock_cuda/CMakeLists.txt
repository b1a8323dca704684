# The library and its clients once more, with cuda/ compiled for the host and linked to the mock.
set(device_source ${PROJECT_SOURCE_DIR}/cuda/device.cu)
add_library(vortica-mock STATIC
  $<TARGET_OBJECTS:vortica> ${device_source} ${PROJECT_SOURCE_DIR}/cuda/runtime.cpp mock_cuda.cpp)
# The formulas' fused multiply-adds are slow without the instruction.
set_source_files_properties(${device_source} PROPERTIES LANGUAGE CXX COMPILE_OPTIONS -march=native)
target_compile_definitions(vortica-mock PRIVATE THRUST_DEVICE_SYSTEM=THRUST_DEVICE_SYSTEM_CPP)
list(TRANSFORM CUDAToolkit_INCLUDE_DIRS APPEND /cccl OUTPUT_VARIABLE thrust_dirs)
target_include_directories(vortica-mock SYSTEM PUBLIC ${CUDAToolkit_INCLUDE_DIRS} PRIVATE ${thrust_dirs})
vortica_library_settings(vortica-mock)

# Links the objects of `original` with that library instead.
function(vortica_relink target original)
  target_sources(${target} PRIVATE $<TARGET_OBJECTS:${original}>)
  get_target_property(libraries ${original} LINK_LIBRARIES)
  list(TRANSFORM libraries REPLACE "^vortica$" vortica-mock)
  if("vortica::openvdb" IN_LIST libraries)
    list(TRANSFORM libraries REPLACE "^vortica::openvdb$" OpenVDB::openvdb)
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:vortica-openvdb>)
  endif()
  if("vortica::render" IN_LIST libraries)
    list(REMOVE_ITEM libraries vortica::render)
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:vortica-render>)
  endif()
  list(FILTER libraries EXCLUDE REGEX "CLI11|nlohmann|pybind11|Python")  # These have nothing to link.
  target_link_libraries(${target} PRIVATE ${libraries})
  set_target_properties(${target} PROPERTIES LINKER_LANGUAGE CXX)
  vortica_compiler_options(${target})
endfunction()

add_executable(vortica-mock-tests runtime_test.cpp)
target_include_directories(vortica-mock-tests PRIVATE ..)
vortica_relink(vortica-mock-tests vortica-tests)

# The whole suite, with small inputs taking the paths that large ones take on a large GPU. The soak
# tests only repeat steps, and are too slow here; scripts/gpu-check runs them.
set(spec "~[mock]~[soak]~[cpu]")
set(mock_spec "[mock]")
if(VORTICA_SANITIZE)
  set(spec "[backend]~[long]~[heavy]")
  set(mock_spec "[mock]~[heavy]")
  # Thrust binds references to null pointers, and checks on every temporary are very slow.
  set_property(SOURCE ${device_source} APPEND PROPERTY COMPILE_OPTIONS ${vortica_lighter_sanitizers})
endif()
catch_discover_tests(vortica-mock-tests TEST_SPEC ${spec} TEST_PREFIX "cuda: "
  PROPERTIES ENVIRONMENT_MODIFICATION VORTICA_BACKEND=set:cuda ENVIRONMENT VORTICA_CUDA_MULTIPROCESSORS=1)
catch_discover_tests(vortica-mock-tests TEST_SPEC ${mock_spec} TEST_PREFIX "cuda: "
  PROPERTIES ENVIRONMENT VORTICA_BACKEND=auto)

if(TARGET vortica-cli)
  add_executable(vortica-mock-cli)
  vortica_relink(vortica-mock-cli vortica-cli)
endif()

if(TARGET vortica-python)
  add_library(vortica-mock-python MODULE)
  vortica_relink(vortica-mock-python vortica-python)
  vortica_lay_out_package(vortica-mock-python ${PROJECT_BINARY_DIR}/mock-python/vortica)
endif()
