target_sources(vortica-drill-client PRIVATE
  client/effects/effects.cpp
  client/effects/effects_painter.cpp
  client/effects/fire_plume.cpp
  client/effects/fire_plumes.cpp
  client/effects/particle_system.cpp
  client/effects/room_fog.cpp
  client/effects/sprite_sheet.cpp
  client/effects/vapours.cpp)
