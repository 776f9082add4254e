# A game, which links only the runtime: an installed one, or one fetched from COVERBAKE_URL.
cmake_minimum_required(VERSION 3.25)
project(game LANGUAGES CXX)

if(COVERBAKE_URL)
  include(FetchContent)
  FetchContent_Declare(coverbake GIT_REPOSITORY ${COVERBAKE_URL} GIT_TAG main)
  FetchContent_MakeAvailable(coverbake)
else()
  find_package(coverbake 1.0 REQUIRED)
  coverbake_bake(levels ALL LEVELS ${CMAKE_BINARY_DIR}/../yard.obj OUTPUTS yard.cover)
endif()

add_executable(game game.cpp)
target_link_libraries(game PRIVATE coverbake::runtime)
