find_package(Catch2 CONFIG REQUIRED)
include(Catch)

add_executable(vortica-tests
  backend_test.cpp
  checkpoint_test.cpp
  diagnostics_test.cpp
  diffusion_test.cpp
  emitter_test.cpp
  fast_sum_test.cpp
  fire_test.cpp
  kernel_test.cpp
  motion_test.cpp
  remeshing_test.cpp
  scene_file_test.cpp
  simulation_test.cpp
  solid_test.cpp
  source_tree_test.cpp
  watcher_test.cpp
  $<$<PLATFORM_ID:Linux>:long_run_test.cpp>)  # It asks glibc how much memory is in use.
target_include_directories(vortica-tests PRIVATE .)
target_link_libraries(vortica-tests PRIVATE vortica Catch2::Catch2WithMain hwy::hwy TBB::tbb)
vortica_compiler_options(vortica-tests)

# The long runs repeat the code of the short ones thousands of times.
set(vortica_test_spec "*")
if(VORTICA_SANITIZE)
  set(vortica_test_spec "~[long]")
endif()

add_subdirectory(grid)
if(TARGET vortica::render)
  add_subdirectory(render)
endif()
if(VORTICA_DRILL)
  add_subdirectory(drill)
endif()
if(vortica_has_cuda)
  add_subdirectory(mock_cuda)
endif()

if(VORTICA_SANITIZE)
  catch_discover_tests(vortica-tests TEST_SPEC ${vortica_test_spec})
  return()
endif()
catch_discover_tests(vortica-tests PROPERTIES ENVIRONMENT VORTICA_BACKEND=cpu)

if(VORTICA_EXAMPLES)
  add_test(NAME "The moving-fire example burns out" COMMAND example-moving_fire)
  set_tests_properties("The moving-fire example burns out" PROPERTIES
    PASS_REGULAR_EXPRESSION "cleared after 6\\.9")
  add_test(NAME "The grid example converges" COMMAND example-grid)
  set_tests_properties("The grid example converges" PROPERTIES PASS_REGULAR_EXPRESSION "left (0\\.000|.*e-)")
endif()

if(NOT vortica_fetched)
  set(prefix ${CMAKE_CURRENT_BINARY_DIR}/prefix)
  add_test(NAME "The package installs"
    COMMAND ${CMAKE_COMMAND} --install ${PROJECT_BINARY_DIR} --prefix ${prefix})
  add_test(NAME "A separate project builds the first example against the package"
    COMMAND ${CMAKE_CTEST_COMMAND}
      --build-and-test ${CMAKE_CURRENT_SOURCE_DIR}/package ${CMAKE_CURRENT_BINARY_DIR}/package
      --build-generator ${CMAKE_GENERATOR}
      --build-options -DCMAKE_PREFIX_PATH=${prefix} -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER}
                      -DWITH_OPENVDB=$<TARGET_EXISTS:vortica::openvdb>
                      -DWITH_RENDER=$<TARGET_EXISTS:vortica::render>
      --test-command host)
  set_tests_properties("The package installs" PROPERTIES FIXTURES_SETUP installed)
  set_tests_properties("A separate project builds the first example against the package" PROPERTIES
    FIXTURES_REQUIRED installed PASS_REGULAR_EXPRESSION "24000 tracers after 2 s")
endif()
