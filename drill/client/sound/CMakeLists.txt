pkg_check_modules(openal REQUIRED IMPORTED_TARGET GLOBAL openal)
target_sources(vortica-drill-client PRIVATE
  client/sound/clip.cpp
  client/sound/hearing.cpp
  client/sound/lasting_voices.cpp
  client/sound/mixer.cpp
  client/sound/sound.cpp
  client/sound/sudden_voices.cpp)
target_link_libraries(vortica-drill-client PUBLIC PkgConfig::openal)
