find_package(CLI11 REQUIRED)

add_executable(coverbake
  bake.cpp
  bake_request.cpp
  bake_summary.cpp
  batch.cpp
  command_line.cpp
  commands.cpp
  correct.cpp
  diff.cpp
  explain.cpp
  export.cpp
  info.cpp
  main.cpp
  materials.cpp
  path.cpp
  query.cpp
  query_options.cpp
  query_output.cpp
  recorder.cpp
  sight.cpp
  simulate.cpp
  verify.cpp
  view.cpp)
add_executable(coverbake::coverbake ALIAS coverbake)
coverbake_target(coverbake)
coverbake_includes(coverbake core runtime mesh classify bake text support files analysis exports simulation viewer)
target_link_libraries(coverbake PRIVATE coverbake_exports coverbake_simulation coverbake_viewer coverbake::detour CLI11::CLI11)
set_target_properties(coverbake PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(MINGW)
  enable_language(RC)
  target_sources(coverbake PRIVATE windows.rc)
  set_property(SOURCE windows.rc PROPERTY OBJECT_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/windows.manifest)
  # The readers' limits on nesting are tested with the 8 MiB of stack that Linux gives.
  target_link_options(coverbake PRIVATE LINKER:--stack,0x800000)
elseif(MSVC)
  target_sources(coverbake PRIVATE windows.manifest)
endif()
set_property(SOURCE command_line.cpp APPEND PROPERTY COMPILE_DEFINITIONS COVERBAKE_VERSION="${PROJECT_VERSION}")
# The parser runs once, and is slow to optimise. It cannot have -O0, as the whole program links its copy of std::string.
set_property(SOURCE command_line.cpp APPEND PROPERTY COMPILE_OPTIONS $<$<CONFIG:Release>:$<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O1>>)
set_property(SOURCE command_line.cpp PROPERTY SKIP_PRECOMPILE_HEADERS ON)
