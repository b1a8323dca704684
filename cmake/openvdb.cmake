# The optional component vortica::openvdb.
include(${CMAKE_CURRENT_LIST_DIR}/find_openvdb.cmake)
if(NOT OpenVDB_FOUND)
  if(VORTICA_OPENVDB STREQUAL "AUTO")
    return()
  endif()
  message(FATAL_ERROR "VORTICA_OPENVDB needs OpenVDB 10 or later, and Boost's iostreams: on Debian, "
                      "libopenvdb-dev and libboost-iostreams-dev")
endif()

add_library(vortica-openvdb STATIC src/io/vdb.cpp src/io/vdb_sequence.cpp)
add_library(vortica::openvdb ALIAS vortica-openvdb)
set_target_properties(vortica-openvdb PROPERTIES EXPORT_NAME openvdb POSITION_INDEPENDENT_CODE ON)
target_include_directories(vortica-openvdb PRIVATE src)
target_link_libraries(vortica-openvdb PUBLIC vortica PRIVATE OpenVDB::openvdb fmt::fmt)
vortica_compiler_options(vortica-openvdb)
