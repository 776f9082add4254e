find_package(assimp REQUIRED)
find_package(draco CONFIG REQUIRED)
find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json REQUIRED)

coverbake_library(import
  assimp_reader.cpp
  collada_reader.cpp
  collision.cpp
  config.cpp
  config_value.cpp
  draco.cpp
  fbx_reader.cpp
  footing.cpp
  gltf_buffers.cpp
  gltf_reader.cpp
  hierarchy.cpp
  import.cpp
  input.cpp
  markers.cpp
  obj_reader.cpp
  objects.cpp
  plausibility.cpp
  polygon.cpp
  text.cpp)
target_link_libraries(coverbake_import PUBLIC coverbake::bake
  PRIVATE assimp::assimp draco::draco fmt::fmt meshoptimizer::meshoptimizer
          $<BUILD_INTERFACE:glm::glm> $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
