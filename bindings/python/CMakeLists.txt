find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.12 REQUIRED CONFIG)

pybind11_add_module(vortica-python NO_EXTRAS
  src/exports.cpp src/field.cpp src/module.cpp src/scene.cpp src/simulation.cpp)
set_target_properties(vortica-python PROPERTIES OUTPUT_NAME _core INSTALL_RPATH_USE_LINK_PATH ON)
target_compile_definitions(vortica-python PRIVATE VORTICA_VERSION="${PROJECT_VERSION}")
target_link_libraries(vortica-python PRIVATE vortica)
# Other modules in the process may hold other versions of the same libraries.
target_link_options(vortica-python PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs,ALL>)
vortica_compiler_options(vortica-python)
if(TARGET vortica::openvdb)
  target_compile_definitions(vortica-python PRIVATE VORTICA_HAS_OPENVDB)
  target_link_libraries(vortica-python PRIVATE vortica::openvdb)
endif()

if(SKBUILD)
  install(TARGETS vortica-python LIBRARY DESTINATION vortica COMPONENT python)
  return()
endif()

# Outside pip, python/ in the build folder holds a package that can be imported in place.
set(package ${PROJECT_BINARY_DIR}/python/vortica)
set_target_properties(vortica-python PROPERTIES LIBRARY_OUTPUT_DIRECTORY $<1:${package}>)
file(MAKE_DIRECTORY ${package})
file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/vortica vortica/*.py* vortica/py.typed)
foreach(file IN LISTS files)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/vortica/${file} ${package}/${file} SYMBOLIC COPY_ON_ERROR)
endforeach()
