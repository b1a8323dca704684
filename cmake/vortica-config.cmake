include(CMakeFindDependencyMacro)
foreach(package Eigen3 hwy TBB fmt tomlplusplus)
  find_dependency(${package} CONFIG)
endforeach()

include(${CMAKE_CURRENT_LIST_DIR}/vortica-targets.cmake)
