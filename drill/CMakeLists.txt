find_package(PkgConfig REQUIRED)
pkg_check_modules(bullet REQUIRED IMPORTED_TARGET bullet)
find_library(VORTICA_RECAST Recast REQUIRED)
find_library(VORTICA_DETOUR Detour REQUIRED)
find_package(Threads REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)

# Every rule, with no window.
add_library(vortica-drill-model STATIC
  model/fire/airflow.cpp
  model/fire/burning.cpp
  model/fire/exposure.cpp
  model/gear/discharge.cpp
  model/gear/hands.cpp
  model/gear/hose.cpp
  model/gear/water.cpp
  model/report/json.cpp
  model/report/page.cpp
  model/report/report.cpp
  model/script/achievement.cpp
  model/script/bot.cpp
  model/script/draft.cpp
  model/script/errand.cpp
  model/script/facts.cpp
  model/script/referee.cpp
  model/script/run.cpp
  model/script/script.cpp
  model/script/waiting.cpp
  model/ship/assembler.cpp
  model/ship/box_index.cpp
  model/ship/cargo.cpp
  model/ship/fittings.cpp
  model/ship/hull.cpp
  model/ship/layout.cpp
  model/ship/names.cpp
  model/ship/ship_file.cpp
  model/ship/ship_format.cpp
  model/ship/surface.cpp
  model/systems/controls.cpp
  model/systems/detection.cpp
  model/systems/extinguishing.cpp
  model/body.cpp
  model/drill.cpp
  model/exercise.cpp
  model/figures.cpp
  model/floor_mesh.cpp
  model/motion.cpp
  model/narrator.cpp
  model/navigation.cpp
  model/obstacles.cpp
  model/pilot.cpp
  model/plant.cpp
  model/status.cpp
  model/text.cpp
  model/world.cpp)
target_include_directories(vortica-drill-model PUBLIC .)
target_link_libraries(vortica-drill-model
  PUBLIC vortica fmt::fmt
  PRIVATE PkgConfig::bullet ${VORTICA_RECAST} ${VORTICA_DETOUR} nlohmann_json::nlohmann_json Threads::Threads)
vortica_compiler_options(vortica-drill-model)

find_package(CLI11 CONFIG REQUIRED)
find_package(meshoptimizer CONFIG REQUIRED)
pkg_check_modules(openal REQUIRED IMPORTED_TARGET GLOBAL openal)

set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
vortica_bundle_shaders(client/scene/shaders ${generated} drill_shaders vortica::drill::shaders)
# What has no window, and so is tested on its own too.
add_library(vortica-drill-client STATIC
  client/crew/item_props.cpp
  client/crew/posture.cpp
  client/crew/prop_list.cpp
  client/crew/props.cpp
  client/crew/skeleton.cpp
  client/effects/effects.cpp
  client/effects/effects_painter.cpp
  client/effects/fire_plume.cpp
  client/effects/fire_plumes.cpp
  client/effects/particle_system.cpp
  client/effects/room_fog.cpp
  client/effects/sprite_sheet.cpp
  client/effects/vapours.cpp
  client/intents.cpp
  client/keys.cpp
  client/settings.cpp
  client/scene/light_volume.cpp
  client/scene/model_builder.cpp
  client/scene/occlusion.cpp
  client/scene/patterns.cpp
  client/scene/scenery.cpp
  client/scene/ship_renderer.cpp
  client/scene/stencils.cpp
  client/sound/clip.cpp
  client/sound/hearing.cpp
  client/sound/lasting_voices.cpp
  client/sound/mixer.cpp
  client/sound/sound.cpp
  client/sound/sudden_voices.cpp
  ${generated}/src/drill_shaders.cpp)
set_source_files_properties(${generated}/src/drill_shaders.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(vortica-drill-client SYSTEM PRIVATE ${generated}/include)
target_link_libraries(vortica-drill-client PUBLIC vortica-drill-model vortica-desktop PkgConfig::openal PRIVATE meshoptimizer::meshoptimizer)
vortica_compiler_options(vortica-drill-client)

add_executable(vortica-drill
  client/screens/debrief.cpp
  client/screens/deck_plan.cpp
  client/screens/destinations.cpp
  client/screens/drill_hud.cpp
  client/screens/drills_screen.cpp
  client/screens/hud.cpp
  client/screens/menu.cpp
  client/screens/radio.cpp
  client/screens/section.cpp
  client/screens/settings_screen.cpp
  client/app.cpp
  client/guide.cpp
  client/hands.cpp
  client/headless.cpp
  client/library.cpp
  client/main.cpp
  client/pictures.cpp
  client/play.cpp
  client/reports.cpp
  client/session.cpp
  client/window.cpp)
# The program finds its data by this way from its own folder, here as when it is installed.
file(RELATIVE_PATH to_data ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/vortica)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/bin/${to_data})
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/data ${PROJECT_BINARY_DIR}/bin/${to_data}/drill SYMBOLIC)
target_compile_definitions(vortica-drill PRIVATE VORTICA_VERSION="${PROJECT_VERSION}" VORTICA_DRILL_DATA="${to_data}/drill")
target_include_directories(vortica-drill PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(vortica-drill PRIVATE vortica-drill-client CLI11::CLI11)
vortica_compiler_options(vortica-drill)
install(TARGETS vortica-drill)
install(DIRECTORY data/ DESTINATION ${CMAKE_INSTALL_DATADIR}/vortica/drill)
