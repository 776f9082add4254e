find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

# What the subcommands and the viewer share.
add_library(coverbake_common STATIC
  common/baked_file.cpp
  common/baked_json.cpp
  common/baked_json_reader.cpp
  common/interrupt.cpp
  common/json.cpp
  common/level_input.cpp
  common/options.cpp
  common/output.cpp
  common/platform.cpp
  common/progress.cpp
  common/terminal.cpp
  common/text.cpp
  common/watcher.cpp)
coverbake_target(coverbake_common)
target_link_libraries(coverbake_common PUBLIC coverbake::bake fmt::fmt PRIVATE nlohmann_json::nlohmann_json)
if(TARGET coverbake::import)
  target_link_libraries(coverbake_common PUBLIC coverbake::import)
endif()

add_executable(coverbake
  command_line.cpp
  commands.cpp
  main.cpp)
coverbake_target(coverbake)
target_link_libraries(coverbake PRIVATE coverbake_common CLI11::CLI11)
set_target_properties(coverbake PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set_property(SOURCE command_line.cpp APPEND PROPERTY COMPILE_DEFINITIONS COVERBAKE_VERSION="${PROJECT_VERSION}")
# The parser runs once, on a dozen words, and takes far longer to optimise than to run.
set_property(SOURCE command_line.cpp APPEND PROPERTY COMPILE_OPTIONS $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
