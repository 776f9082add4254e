# A level editor, which imports and bakes in its own process.
cmake_minimum_required(VERSION 3.25)
project(editor LANGUAGES C CXX)

find_package(coverbake 1.0 REQUIRED COMPONENTS import)

add_executable(editor editor.cpp)
target_link_libraries(editor PRIVATE coverbake::import)
