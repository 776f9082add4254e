find_package(Recast REQUIRED COMPONENTS Detour)

coverbake_library(runtime
  names.cpp
  sight.cpp
  world.cpp)
target_link_libraries(coverbake_runtime PRIVATE Recast::Detour)
