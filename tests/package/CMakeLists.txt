# A host's project, which sees only the installed package.
cmake_minimum_required(VERSION 3.22)
project(host LANGUAGES CXX)

find_package(vortica 0.1 REQUIRED)
add_executable(host ../../examples/cpp/first.cpp)
target_link_libraries(host PRIVATE vortica::vortica)

if(WITH_OPENVDB)
  find_package(vortica 0.1 REQUIRED COMPONENTS openvdb)
  add_executable(volumes ../../examples/cpp/volumes.cpp)
  target_link_libraries(volumes PRIVATE vortica::openvdb)
endif()

if(WITH_RENDER)
  find_package(vortica 0.1 REQUIRED COMPONENTS render)
  add_executable(picture ../../examples/cpp/picture.cpp)
  target_link_libraries(picture PRIVATE vortica::render)
endif()
