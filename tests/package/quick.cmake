# Shortens the builds of scripts/test-install.
function(vortica_build_quickly)
  # The cache has neither the renderer with pip's own glad, nor the bindings without the renderer.
  if(TARGET vortica-render)
    target_compile_options(vortica-render PRIVATE -O0)
  else()
    target_compile_options(vortica-python PRIVATE -O0)
  endif()
  # As with the tests on, or the cache would not have the kernels.
  target_compile_options(vortica-device PRIVATE $<$<COMPILE_LANGUAGE:CUDA>:--resource-usage>)
endfunction()

cmake_language(DEFER CALL vortica_build_quickly)
