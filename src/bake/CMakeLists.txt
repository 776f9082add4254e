find_package(Recast REQUIRED COMPONENTS Recast)
find_package(Threads REQUIRED)  # A static Embree needs this, and does not find it.
find_package(embree REQUIRED)
find_package(TBB REQUIRED)
find_package(fmt REQUIRED)
find_package(meshoptimizer REQUIRED)

coverbake_library(bake
  art/art.cpp
  art/coverage.cpp
  art/simplify.cpp
  bake.cpp
  baker.cpp
  corrections/anchors.cpp
  corrections/check.cpp
  corrections/corrections.cpp
  corrections/turned_box.cpp
  cover/actions.cpp
  cover/angled.cpp
  cover/clearance.cpp
  cover/criteria.cpp
  cover/cull.cpp
  cover/describe.cpp
  cover/find_cover.cpp
  cover/islets.cpp
  cover/manual.cpp
  cover/measures.cpp
  cover/muzzles.cpp
  cover/probes.cpp
  cover/scan.cpp
  cover/shelter.cpp
  cover/surroundings.cpp
  cover/terrain.cpp
  cover/walls.cpp
  ground/enclosure.cpp
  ground/landings.cpp
  ground/ledges.cpp
  intake.cpp
  lines/join.cpp
  lines/links.cpp
  lines/orbit.cpp
  lines/piece.cpp
  lines/slide.cpp
  lines/trace.cpp
  live/live.cpp
  live/trace.cpp
  merge/assemble.cpp
  merge/component_sets.cpp
  merge/components.cpp
  merge/filter.cpp
  merge/islands.cpp
  merge/isolation.cpp
  merge/sealed.cpp
  merge/spacing.cpp
  navmesh/bands.cpp
  navmesh/compact_heightfield.cpp
  navmesh/detail.cpp
  navmesh/erosion.cpp
  navmesh/ground_rules.cpp
  navmesh/heightfield.cpp
  navmesh/nav_shape.cpp
  navmesh/navmesh.cpp
  navmesh/open_ground.cpp
  navmesh/outlines.cpp
  navmesh/polygons.cpp
  navmesh/reach.cpp
  navmesh/regions.cpp
  pipeline.cpp
  rays/embree_scene.cpp
  rays/solid_grid.cpp
  rebake/dirty_tiles.cpp
  rebake/entries.cpp
  rebake/kept_builds.cpp
  rebake/store.cpp
  rebake/tile_cache.cpp
  report/diagnose.cpp
  report/reject_reason.cpp
  report/statistics.cpp
  settings.cpp
  sight/occluders.cpp
  step_runner.cpp
  support/parallel.cpp
  tiles/overlays.cpp
  tiles/selection.cpp
  tiles/tiled_level.cpp
  tiles/tiled_mesh.cpp
  tiles/triangle.cpp
  tiles/triangle_index.cpp
  verify/inspect.cpp)
target_sources(coverbake_bake PRIVATE $<TARGET_OBJECTS:coverbake_mesh> $<TARGET_OBJECTS:coverbake_classify>)
coverbake_includes(coverbake_bake core mesh classify bake)
target_link_libraries(coverbake_bake PUBLIC coverbake::runtime
  PRIVATE Recast::Recast embree TBB::tbb fmt::fmt meshoptimizer::meshoptimizer)
set_property(SOURCE rays/embree_scene.cpp APPEND PROPERTY COMPILE_DEFINITIONS
                                                              COVERBAKE_EMBREE_MAJOR=${embree_VERSION_MAJOR})

# Cache entries are keyed by the code that made them, so that nobody has to remember to raise a number.
# Recast has no version that code can ask for, so its library stands for that.
file(GLOB_RECURSE algorithm *.cpp *.hpp ${PROJECT_SOURCE_DIR}/src/core/*.[ch]pp ${PROJECT_SOURCE_DIR}/src/mesh/*.[ch]pp
                            ${PROJECT_SOURCE_DIR}/include/coverbake/*.hpp)
list(APPEND algorithm ${Recast_Recast_LIBRARY})
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${algorithm})
set(fingerprint "${PROJECT_VERSION} ${embree_VERSION}")
foreach(file IN LISTS algorithm)
  file(SHA1 ${file} digest)
  string(SHA1 fingerprint "${fingerprint}${digest}")
endforeach()
set_property(SOURCE rebake/store.cpp APPEND PROPERTY COMPILE_DEFINITIONS COVERBAKE_ALGORITHM="${fingerprint}")
if(COVERBAKE_SANITIZE MATCHES "thread")
  set_property(SOURCE support/parallel.cpp PROPERTY COMPILE_DEFINITIONS COVERBAKE_VISIBLE_THREADS)
endif()
