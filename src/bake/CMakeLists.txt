find_package(Recast REQUIRED COMPONENTS Recast)
find_package(embree REQUIRED)
find_package(TBB REQUIRED)
find_package(fmt REQUIRED)

coverbake_library(bake
  bake.cpp
  baker.cpp
  cache/entries.cpp
  cache/store.cpp
  cache/tile_cache.cpp
  cover/describe.cpp
  cover/finder.cpp
  cover/muzzles.cpp
  cover/placer.cpp
  cover/probes.cpp
  cover/scan.cpp
  diagnose.cpp
  geometry/embree_scene.cpp
  geometry/rules.cpp
  geometry/tiled_level.cpp
  geometry/triangle.cpp
  inspect.cpp
  level.cpp
  live.cpp
  merge/corrections.cpp
  merge/islands.cpp
  merge/joined_patches.cpp
  merge/patches.cpp
  merge/publish.cpp
  merge/spacing.cpp
  nav/detail.cpp
  nav/floors.cpp
  nav/nav_shape.cpp
  nav/open_ground.cpp
  nav/polygons.cpp
  nav/voxels.cpp
  parallel.cpp
  settings.cpp
  share.cpp
  sight/caster.cpp
  sight/sight_layer.cpp
  survey.cpp
  verdict.cpp)
coverbake_includes(coverbake_bake core bake)
target_link_libraries(coverbake_bake PUBLIC coverbake::runtime PRIVATE Recast::Recast embree TBB::tbb fmt::fmt)
set_property(SOURCE geometry/embree_scene.cpp APPEND PROPERTY COMPILE_DEFINITIONS
                                                              COVERBAKE_EMBREE_MAJOR=${embree_VERSION_MAJOR})

# Cache entries are keyed by the code that made them, so that nobody has to remember to raise a number.
file(GLOB_RECURSE algorithm *.cpp *.hpp ../core/*.cpp ../core/*.hpp)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${algorithm})
set(fingerprint "${PROJECT_VERSION} ${embree_VERSION}")
foreach(file IN LISTS algorithm)
  file(READ ${file} text)
  string(SHA1 fingerprint "${fingerprint}${text}")
endforeach()
set_property(SOURCE cache/store.cpp APPEND PROPERTY COMPILE_DEFINITIONS COVERBAKE_ALGORITHM="${fingerprint}")
if(COVERBAKE_SANITIZE MATCHES "thread")
  set_property(SOURCE parallel.cpp PROPERTY COMPILE_DEFINITIONS COVERBAKE_VISIBLE_THREADS)
endif()
