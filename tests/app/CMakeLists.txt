find_package(nlohmann_json REQUIRED)

# The sandbox runs the real program, as a user would.
add_library(test_sandbox STATIC sandbox.cpp)
coverbake_target(test_sandbox)
target_link_libraries(test_sandbox PUBLIC test_main coverbake::bake nlohmann_json::nlohmann_json)
target_compile_definitions(test_sandbox PRIVATE COVERBAKE_PROGRAM="${PROJECT_BINARY_DIR}/coverbake")
add_dependencies(test_sandbox coverbake)

coverbake_test(app
  SOURCES
    bake_test.cpp
    command_line_test.cpp
    correct_test.cpp
    explain_test.cpp
    export_test.cpp
    farm_test.cpp
    navmesh_test.cpp
    output_test.cpp
    play_test.cpp
    progress_test.cpp
    regression_test.cpp
    released_files_test.cpp
    view_test.cpp
    watch_test.cpp
    windows_test.cpp
  INCLUDES support
  LIBRARIES test_sandbox coverbake_support Recast::Detour)
find_program(JSONSCHEMA jsonschema HINTS /usr/bin REQUIRED)
target_compile_definitions(test_app PRIVATE COVERBAKE_CMAKE="${CMAKE_COMMAND}" COVERBAKE_JSONSCHEMA="${JSONSCHEMA}")
