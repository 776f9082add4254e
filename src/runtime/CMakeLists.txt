find_package(Recast REQUIRED COMPONENTS Detour)

coverbake_library(runtime
  c_api.cpp
  cover/evaluator.cpp
  cover/evaluator_route.cpp
  cover/query.cpp
  cover/squad.cpp
  cover/tactics.cpp
  io/load.cpp
  io/save.cpp
  nav/bend.cpp
  nav/detour_tile.cpp
  nav/digging.cpp
  nav/graph.cpp
  nav/navmesh_set.cpp
  nav/obstacle.cpp
  nav/path.cpp
  nav/router.cpp
  nav/search.cpp
  nav/window.cpp
  state/claims.cpp
  state/damage.cpp
  state/world.cpp)
target_sources(coverbake_runtime PRIVATE $<TARGET_OBJECTS:coverbake_core>)
coverbake_includes(coverbake_runtime core runtime)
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
