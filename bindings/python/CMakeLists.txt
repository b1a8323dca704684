find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.12 REQUIRED CONFIG)

pybind11_add_module(vortica-python NO_EXTRAS
  src/exports.cpp src/field.cpp src/gpu_array.cpp src/grid.cpp src/module.cpp src/rendering.cpp
  src/scene.cpp src/simulation.cpp)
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
if(TARGET vortica::render)
  target_compile_definitions(vortica-python PRIVATE VORTICA_HAS_RENDER)
  target_link_libraries(vortica-python PRIVATE vortica::render)
endif()

if(SKBUILD)
  install(TARGETS vortica-python LIBRARY DESTINATION vortica COMPONENT python)
  return()
endif()

# Outside pip, a folder of the build holds a package that can be imported in place.
function(vortica_lay_out_package module package)
  set_target_properties(${module} PROPERTIES LIBRARY_OUTPUT_DIRECTORY $<1:${package}> OUTPUT_NAME _core PREFIX "")
  file(MAKE_DIRECTORY ${package})
  set(source ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/vortica)
  file(GLOB files CONFIGURE_DEPENDS RELATIVE ${source} ${source}/*.py* ${source}/py.typed)
  foreach(file IN LISTS files)
    file(CREATE_LINK ${source}/${file} ${package}/${file} SYMBOLIC COPY_ON_ERROR)
  endforeach()
endfunction()

vortica_lay_out_package(vortica-python ${PROJECT_BINARY_DIR}/python/vortica)
