find_package(CLI11 CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)

add_executable(vortica-cli bench.cpp bench_measure.cpp bench_record.cpp main.cpp run.cpp
  stop_signal.cpp)
set_target_properties(vortica-cli PROPERTIES OUTPUT_NAME vortica)
target_compile_definitions(vortica-cli PRIVATE VORTICA_VERSION="${PROJECT_VERSION}")
target_link_libraries(vortica-cli PRIVATE vortica CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)
vortica_compiler_options(vortica-cli)
install(TARGETS vortica-cli)
