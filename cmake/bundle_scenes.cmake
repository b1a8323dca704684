# Turns examples/scenes/*.toml into the entries of the catalogue in src/io/scene_file.cpp.
function(vortica_bundle_scenes output)
  file(GLOB files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/scenes/*.toml)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  list(TRANSFORM files REPLACE "^.*/(.*)\\.toml$" "\\1" OUTPUT_VARIABLE names)
  list(SORT names)
  foreach(name IN LISTS names)
    file(READ ${PROJECT_SOURCE_DIR}/examples/scenes/${name}.toml text)
    string(APPEND entries "BundledScene{\"${name}\", R\"toml(${text})toml\"},\n")
  endforeach()
  file(CONFIGURE OUTPUT ${output} CONTENT "@entries@" @ONLY)
endfunction()

vortica_bundle_scenes(${PROJECT_BINARY_DIR}/generated/bundled_scenes.inc)
