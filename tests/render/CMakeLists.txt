add_executable(vortica-render-tests host_test.cpp parts_test.cpp smoke_test.cpp)
target_include_directories(vortica-render-tests PRIVATE .. ${PROJECT_SOURCE_DIR}/viewer/render/src)
target_include_directories(vortica-render-tests SYSTEM PRIVATE ${vortica_glad_dir}/include)
target_link_libraries(vortica-render-tests PRIVATE vortica::render Catch2::Catch2WithMain)
vortica_compiler_options(vortica-render-tests)
if(TARGET vortica-player)
  target_sources(vortica-render-tests PRIVATE player_test.cpp)
  target_link_libraries(vortica-render-tests PRIVATE vortica-player)
endif()

# The OpenGL driver keeps memory until the process ends.
catch_discover_tests(vortica-render-tests TEST_PREFIX "render: "
  PROPERTIES ENVIRONMENT ASAN_OPTIONS=detect_leaks=0 ENVIRONMENT_MODIFICATION VORTICA_BACKEND=set:cpu)
