coverbake_app_library(files
  USES bake import runtime support
  SOURCES
    baked_file.cpp
    baked_json.cpp
    baked_json_reader.cpp
    corrections_file.cpp
    json_input.cpp
    level_arguments.cpp
    level_input.cpp
    output.cpp
    watcher.cpp)
target_link_libraries(coverbake_files PRIVATE nlohmann_json::nlohmann_json)
