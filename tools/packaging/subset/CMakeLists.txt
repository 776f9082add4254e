# Builds part of someone else's library, and installs it under the names that its own CMake package has.
#   TARGET   The target's name, as PACKAGE::NAME.
#   SOURCES  The files to compile.
#   ROOT     The top of its source. Includes start there, or in the folder that Assimp calls `code`.
cmake_minimum_required(VERSION 3.25)
project(subset LANGUAGES C CXX)

string(REGEX MATCH "^(.*)::(.*)$" whole ${TARGET})
set(package ${CMAKE_MATCH_1})
set(name ${CMAKE_MATCH_2})

add_library(${name} STATIC ${SOURCES})
target_include_directories(${name} PUBLIC ${CMAKE_INSTALL_PREFIX}/include PRIVATE ${ROOT} ${ROOT}/code)
install(TARGETS ${name} EXPORT ${name})
install(EXPORT ${name} NAMESPACE ${package}:: DESTINATION lib/cmake/${package} FILE ${package}Config.cmake)
