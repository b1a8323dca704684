# Shortens the builds of scripts/test-install.
function(vortica_build_quickly)
  # These read pip's own pybind11 and glad, so the cache never has them.
  foreach(target vortica-python vortica-render)
    if(TARGET ${target})
      target_compile_options(${target} PRIVATE -O0)
    endif()
  endforeach()
  # As with the tests on, or the cache would not have the kernels.
  target_compile_options(vortica-device PRIVATE $<$<COMPILE_LANGUAGE:CUDA>:--resource-usage>)
endfunction()

cmake_language(DEFER CALL vortica_build_quickly)
