# The examples of the last release, as it shipped them. They must build and run against the next one.
cmake_minimum_required(VERSION 3.25)
project(released LANGUAGES C CXX)

find_package(coverbake 1.0 REQUIRED)
add_executable(squad squad.cpp)
target_link_libraries(squad PRIVATE coverbake::runtime)
add_executable(take_cover take_cover.c)
target_link_libraries(take_cover PRIVATE coverbake::c)
