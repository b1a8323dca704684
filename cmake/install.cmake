if(vortica_fetched)
  # A host would have to find these too, and only this build has them.
  message(STATUS "The vortica CMake package is not installable without system copies of: ${vortica_fetched}")
  return()
endif()

include(CMakePackageConfigHelpers)
set(vortica_package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/vortica)
configure_file(cmake/vortica-config.cmake.in vortica-config.cmake @ONLY)
write_basic_package_version_file(vortica-config-version.cmake COMPATIBILITY SameMinorVersion)

install(TARGETS vortica EXPORT vortica-targets)
install(DIRECTORY include/vortica TYPE INCLUDE)
install(EXPORT vortica-targets NAMESPACE vortica:: DESTINATION ${vortica_package_dir})
install(FILES ${PROJECT_BINARY_DIR}/vortica-config.cmake ${PROJECT_BINARY_DIR}/vortica-config-version.cmake
        DESTINATION ${vortica_package_dir})

if(TARGET vortica-openvdb)
  install(TARGETS vortica-openvdb EXPORT vortica-openvdb-targets)
  install(EXPORT vortica-openvdb-targets NAMESPACE vortica:: DESTINATION ${vortica_package_dir})
  install(FILES cmake/find_openvdb.cmake DESTINATION ${vortica_package_dir})
endif()

if(TARGET vortica-render)
  install(TARGETS vortica-render vortica-gl EXPORT vortica-render-targets)
  install(DIRECTORY ${vortica_glad_dir}/include/ DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/vortica/gl
          FILES_MATCHING PATTERN gl.h PATTERN khrplatform.h)
  install(DIRECTORY viewer/render/include/vortica TYPE INCLUDE)
  install(EXPORT vortica-render-targets NAMESPACE vortica:: DESTINATION ${vortica_package_dir})
endif()
