# Makes each shader in a folder a string of its own name, in OUTPUT/include/STEM.hpp and OUTPUT/src/STEM.cpp.
function(vortica_bundle_shaders folder output stem namespace)
  file(GLOB shaders CONFIGURE_DEPENDS ${folder}/*.glsl)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${shaders})
  foreach(shader IN LISTS shaders)
    get_filename_component(name ${shader} NAME_WE)
    file(READ ${shader} text)
    string(APPEND declarations "extern const std::string_view ${name};\n")
    string(APPEND definitions "const std::string_view ${name} = R\"glsl(${text})glsl\";\n")
  endforeach()
  file(CONFIGURE OUTPUT ${output}/include/${stem}.hpp @ONLY CONTENT
    "#pragma once\n#include <string_view>\nnamespace @namespace@ {\n@declarations@}\n")
  file(CONFIGURE OUTPUT ${output}/src/${stem}.cpp @ONLY CONTENT
    "#include \"@stem@.hpp\"\nnamespace @namespace@ {\n@definitions@}\n")
endfunction()
