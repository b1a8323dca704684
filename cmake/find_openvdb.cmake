# Sets OpenVDB_FOUND. OpenVDB installs a find module, in a folder that CMake does not search, and
# that module stops the whole build if Boost's iostreams is missing.
find_path(VORTICA_OPENVDB_MODULE_DIR FindOpenVDB.cmake
  PATH_SUFFIXES lib/cmake/OpenVDB lib64/cmake/OpenVDB lib/${CMAKE_LIBRARY_ARCHITECTURE}/cmake/OpenVDB)
find_package(Boost QUIET CONFIG COMPONENTS iostreams)
if(VORTICA_OPENVDB_MODULE_DIR AND Boost_FOUND)
  list(APPEND CMAKE_MODULE_PATH ${VORTICA_OPENVDB_MODULE_DIR})
  find_package(OpenVDB 10 QUIET)
  list(POP_BACK CMAKE_MODULE_PATH)
endif()
