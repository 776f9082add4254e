find_package(Recast REQUIRED COMPONENTS Detour)

coverbake_library(runtime
  bend.cpp
  bytes.cpp
  claims.cpp
  codec.cpp
  damage.cpp
  detour_tile.cpp
  digging.cpp
  evaluator.cpp
  evaluator_route.cpp
  graph.cpp
  load.cpp
  names.cpp
  navmesh_set.cpp
  obstacle.cpp
  path.cpp
  query.cpp
  router.cpp
  save.cpp
  search.cpp
  sight.cpp
  squad.cpp
  tactics.cpp
  window.cpp
  world.cpp)
target_link_libraries(coverbake_runtime PRIVATE Recast::Detour)
# Many games build this way, so the runtime always does.
target_compile_options(coverbake_runtime PRIVATE "$<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-fno-exceptions;-fno-rtti>")
