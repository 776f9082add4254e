# The adapter for Detour. The program needs it for --navmesh; a game gets it only if it asks.
find_package(Recast REQUIRED COMPONENTS Detour)

coverbake_library(detour areas.cpp detour_mesh.cpp detour_tile.cpp navmesh_set.cpp path_length.cpp)
coverbake_includes(coverbake_detour core runtime)
target_link_libraries(coverbake_detour PUBLIC coverbake::runtime Recast::Detour)
