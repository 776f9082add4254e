# Each case uses coverbake from outside its checkout, as another project would.
foreach(case IN ITEMS "program:the installed program bakes and writes its viewer"
                      "runtime:a game finds the runtime alone"
                      "examples:the last release's examples build and run unchanged"
                      "baker:an editor finds the baker and the importer"
                      "fetch:a game fetches the runtime by its git URL"
                      "single:the runtime builds as one file, among an engine's macros"
                      "deb:the Debian package holds a program that works")
  string(REGEX MATCH "^([a-z]+):(.*)" case ${case})
  add_test(NAME "package: ${CMAKE_MATCH_2}"
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run ${CMAKE_MATCH_1} ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
  # Installing writes a manifest into the build folder.
  set_tests_properties("package: ${CMAKE_MATCH_2}" PROPERTIES RESOURCE_LOCK install_manifest)
endforeach()

# Compiled here too, for the warnings and clang-tidy.
add_library(package_users OBJECT editor/editor.cpp game/game.cpp)
coverbake_target(package_users)
set_target_properties(package_users PROPERTIES UNITY_BUILD OFF)  # Each has a `main`.
target_link_libraries(package_users PRIVATE coverbake::import)
