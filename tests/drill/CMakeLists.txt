add_executable(vortica-drill-tests
  client_test.cpp drills_test.cpp effects_test.cpp exercise_test.cpp fire_test.cpp gear_test.cpp
  motion_test.cpp props_test.cpp script_test.cpp ship_file_test.cpp sound_test.cpp surface_test.cpp voyage_test.cpp)
target_include_directories(vortica-drill-tests PRIVATE ..)
target_compile_definitions(vortica-drill-tests PRIVATE VORTICA_DRILL_DATA="${PROJECT_SOURCE_DIR}/drill/data")
target_link_libraries(vortica-drill-tests PRIVATE vortica-drill-client Catch2::Catch2WithMain)
vortica_compiler_options(vortica-drill-tests)

catch_discover_tests(vortica-drill-tests TEST_SPEC "~[bundled]" TEST_PREFIX "drill: ")
# Each of these builds the whole ship once.
add_test(NAME "drill: The bundled ship" COMMAND vortica-drill-tests [bundled]~[drills])
add_test(NAME "drill: The bundled drills" COMMAND vortica-drill-tests [drills])
