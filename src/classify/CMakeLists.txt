find_package(fmt REQUIRED)

# These objects go into the baker's archive, since `bake` also takes meshes that no importer has read.
add_library(coverbake_classify OBJECT
  classify.cpp
  colliders.cpp
  decals.cpp
  doors.cpp
  doubts.cpp
  ground.cpp
  guess.cpp
  judge.cpp
  leaf.cpp
  probes.cpp
  rules.cpp
  vocabulary.cpp)
coverbake_target(coverbake_classify)
coverbake_includes(coverbake_classify mesh classify)
target_include_directories(coverbake_classify PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(coverbake_classify PRIVATE fmt::fmt)
