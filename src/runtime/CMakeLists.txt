# The C interface goes into both of the libraries below.
set(c_calls c/battle.cpp c/cover.cpp c/digging.cpp c/ground.cpp c/points.cpp c/worlds.cpp)
add_library(coverbake_c_calls OBJECT ${c_calls})
set_target_properties(coverbake_c_calls PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
coverbake_target(coverbake_c_calls)
target_include_directories(coverbake_c_calls PRIVATE ${PROJECT_SOURCE_DIR}/include)
coverbake_includes(coverbake_c_calls core)

# It needs only the standard library.
coverbake_library(runtime
  cover/assignment.cpp
  cover/check_cover.cpp
  cover/filter.cpp
  cover/find_cover.cpp
  cover/firing_position.cpp
  cover/holding.cpp
  cover/judge.cpp
  cover/nearby.cpp
  cover/pipeline.cpp
  cover/placing.cpp
  cover/question.cpp
  cover/ranking.cpp
  cover/routing.cpp
  cover/score.cpp
  cover/slide.cpp
  cover/squad.cpp
  cover/stretch.cpp
  cover/tactics.cpp
  draw.cpp
  io/cover_file.cpp
  io/join.cpp
  io/load.cpp
  io/open_file.cpp
  io/save.cpp
  io/sight_loader.cpp
  io/source.cpp
  io/stream.cpp
  nav/cell_map.cpp
  nav/cutout.cpp
  nav/graph.cpp
  nav/graph_ground.cpp
  nav/graph_jumps.cpp
  nav/ground.cpp
  nav/hazards.cpp
  nav/lattice_search.cpp
  nav/obstacle.cpp
  nav/path_finder.cpp
  nav/route.cpp
  nav/router.cpp
  nav/shortest_search.cpp
  nav/smoother.cpp
  nav/trail.cpp
  sight/line_of_sight.cpp
  sight/sight.cpp
  sight/sight_table.cpp
  state/claims.cpp
  state/damage.cpp
  state/digging.cpp
  state/workspace.cpp
  state/world.cpp)
target_sources(coverbake_runtime PRIVATE $<TARGET_OBJECTS:coverbake_core> $<TARGET_OBJECTS:coverbake_c_calls>)
coverbake_includes(coverbake_runtime core runtime)
# Many games build this way, so the runtime always does.
foreach(target IN ITEMS coverbake_runtime coverbake_c_calls)
  target_compile_options(${target} PRIVATE "$<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-fno-exceptions;-fno-rtti>")
endforeach()

# The C interface again as a shared library, which is what C# and most plug-in hosts can load.
if(PROJECT_IS_TOP_LEVEL AND NOT COVERBAKE_SANITIZE)
  if(WIN32)
    # Only a DLL's objects may say that they export, so it compiles its own.
    add_library(coverbake_c SHARED ${c_calls})
    coverbake_target(coverbake_c)
    coverbake_includes(coverbake_c core)
    target_compile_definitions(coverbake_c PRIVATE COVERBAKE_BUILDING_DLL)
  else()
    add_library(coverbake_c SHARED $<TARGET_OBJECTS:coverbake_c_calls>)
    target_link_options(coverbake_c PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs,ALL>)
  endif()
  add_library(coverbake::c ALIAS coverbake_c)
  set_target_properties(coverbake_c PROPERTIES EXPORT_NAME c SOVERSION ${PROJECT_VERSION_MAJOR})
  target_include_directories(coverbake_c INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                                   $<INSTALL_INTERFACE:include>)
  target_link_libraries(coverbake_c PRIVATE coverbake::runtime)
  # A plug-in host looks for coverbake_c.dll, and has none of MinGW's own libraries.
  if(MINGW)
    set_target_properties(coverbake_c PROPERTIES PREFIX "")
    target_link_options(coverbake_c PRIVATE -static)
  endif()
endif()
