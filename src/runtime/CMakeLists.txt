find_package(Recast REQUIRED COMPONENTS Detour)

coverbake_library(runtime
  bend.cpp
  bytes.cpp
  c_api.cpp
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

# The C interface again as a shared library, which is what C# and most plug-in hosts can load.
if(PROJECT_IS_TOP_LEVEL AND NOT COVERBAKE_SANITIZE)
  add_library(coverbake_c SHARED c_api.cpp)
  add_library(coverbake::c ALIAS coverbake_c)
  coverbake_target(coverbake_c)
  set_target_properties(coverbake_c PROPERTIES WINDOWS_EXPORT_ALL_SYMBOLS ON SOVERSION ${PROJECT_VERSION_MAJOR})
  target_include_directories(coverbake_c INTERFACE ${PROJECT_SOURCE_DIR}/include)
  target_link_libraries(coverbake_c PRIVATE coverbake::runtime)
endif()
