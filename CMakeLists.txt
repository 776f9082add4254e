cmake_minimum_required(VERSION 3.25)
project(coverbake VERSION 1.0.0 DESCRIPTION "Bakes cover points for game AI" LANGUAGES C CXX)

option(COVERBAKE_BAKER "Build the baker and the program, not just the runtime" ${PROJECT_IS_TOP_LEVEL})
option(COVERBAKE_TESTS "Build the tests, examples and benchmarks" OFF)

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
include(CoverbakeTarget)

add_subdirectory(src/runtime)
if(COVERBAKE_BAKER)
  add_subdirectory(src/bake)
  add_subdirectory(src/import)
  add_subdirectory(src/cli)
endif()
if(COVERBAKE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
