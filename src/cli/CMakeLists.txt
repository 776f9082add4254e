find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

# What the subcommands and the viewer share.
add_library(coverbake_common STATIC
  common/baked_file.cpp
  common/baked_json.cpp
  common/baked_json_reader.cpp
  common/choices.cpp
  common/interrupt.cpp
  common/json.cpp
  common/level_input.cpp
  common/options.cpp
  common/output.cpp
  common/platform.cpp
  common/progress.cpp
  common/terminal.cpp
  common/text.cpp
  common/watcher.cpp
  ../viewer/exposure.cpp)
coverbake_target(coverbake_common)
target_link_libraries(coverbake_common PUBLIC coverbake::import fmt::fmt
                                       PRIVATE nlohmann_json::nlohmann_json Recast::Detour ${CMAKE_DL_LIBS})

foreach(script CoverbakeLevel CoverbakeImporter)
  file(READ ${PROJECT_SOURCE_DIR}/tools/unity/${script}.cs ${script})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tools/unity/${script}.cs)
endforeach()
configure_file(formats/unity_scripts.hpp.in generated/unity_scripts.hpp @ONLY)
set_property(SOURCE formats/unity.cpp PROPERTY INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR}/generated)

add_executable(coverbake
  analysis/budgets.cpp
  analysis/compare.cpp
  analysis/explanation.cpp
  bake.cpp
  bake_request.cpp
  bake_summary.cpp
  command_line.cpp
  commands.cpp
  diff.cpp
  explain.cpp
  export.cpp
  formats/csv.cpp
  formats/depfile.cpp
  formats/findings.cpp
  formats/gltf.cpp
  formats/godot.cpp
  formats/record.cpp
  formats/unity.cpp
  formats/unreal.cpp
  info.cpp
  main.cpp
  path.cpp
  play/actor.cpp
  play/events.cpp
  play/json_input.cpp
  play/query_options.cpp
  play/simulation.cpp
  play/situation.cpp
  play/stage.cpp
  query.cpp
  simulate.cpp
  verify.cpp
  view.cpp
)
add_executable(coverbake::coverbake ALIAS coverbake)
coverbake_target(coverbake)
target_link_libraries(coverbake PRIVATE coverbake_common coverbake_viewer CLI11::CLI11)
set_target_properties(coverbake PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set_property(SOURCE command_line.cpp APPEND PROPERTY COMPILE_DEFINITIONS COVERBAKE_VERSION="${PROJECT_VERSION}")
# The parser runs once, on a dozen words, and takes far longer to optimise than to run.
set_property(SOURCE command_line.cpp APPEND PROPERTY COMPILE_OPTIONS $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
