# These objects go into the baker's archive.
add_library(coverbake_mesh OBJECT
  instance.cpp
  level.cpp
  shape.cpp)
coverbake_target(coverbake_mesh)
coverbake_includes(coverbake_mesh mesh)
target_include_directories(coverbake_mesh PRIVATE ${PROJECT_SOURCE_DIR}/include)
