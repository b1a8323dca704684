# A host's project, which sees only the installed package.
cmake_minimum_required(VERSION 3.22)
project(host LANGUAGES CXX)

find_package(vortica 0.1 REQUIRED)
add_executable(host ../../examples/cpp/first.cpp)
target_link_libraries(host PRIVATE vortica::vortica)
