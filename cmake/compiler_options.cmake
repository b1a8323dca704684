# For the files of inner loops, which would run too slowly at the -Og of scripts/sanitize.
set(vortica_lighter_sanitizers -O1
  -fno-sanitize-address-use-after-scope -fno-sanitize=null,alignment,pointer-overflow,object-size)

# Options for the project's own targets. None of them reach a host that links the library.
function(vortica_compiler_options target)
  # Most of a source's time goes on reading Eigen and the standard library.
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${VORTICA_UNITY} UNITY_BUILD_BATCH_SIZE 16)
  if(MSVC)
    target_compile_options(${target} PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:/W3;/utf-8>")
    return()
  endif()
  # Formulas ask for each fused multiply-add, so a point's bits do not depend on which loop takes it.
  set(options -ffp-contract=off -fno-math-errno -Wall -Wextra -Wpedantic -Wshadow
    $<$<BOOL:${VORTICA_WERROR}>:-Werror>)
  target_compile_options(${target} PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:${options}>")
  if(VORTICA_SANITIZE)
    target_compile_options(${target} PRIVATE
      -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all -fno-omit-frame-pointer
      $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)  # False alarms in <regex> under ASan.
    target_compile_definitions(${target} PRIVATE _GLIBCXX_ASSERTIONS
      XXH_NO_INLINE_HINTS=1)  # xxHash asks for inlining that -Og cannot do.
    target_link_options(${target} PRIVATE -fsanitize=address,undefined)
  endif()
endfunction()
