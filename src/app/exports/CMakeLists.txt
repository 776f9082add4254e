coverbake_app_library(exports
  USES support files
  SOURCES
    csv.cpp
    depfile.cpp
    findings.cpp
    gltf.cpp
    godot.cpp
    record.cpp
    unity.cpp
    unreal.cpp)

foreach(script CoverbakeLevel CoverbakeImporter)
  file(READ ${PROJECT_SOURCE_DIR}/integrations/unity/${script}.cs ${script})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/integrations/unity/${script}.cs)
endforeach()
configure_file(unity_scripts.hpp.in generated/unity_scripts.hpp @ONLY)
set_property(SOURCE unity.cpp PROPERTY INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR}/generated)
