find_package(assimp REQUIRED)
find_package(draco CONFIG REQUIRED)
find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json REQUIRED)

coverbake_library(import
  config/config.cpp
  config/config_value.cpp
  formats/assimp_reader.cpp
  formats/collada_reader.cpp
  formats/draco.cpp
  formats/fbx_reader.cpp
  formats/gltf_buffers.cpp
  formats/gltf_reader.cpp
  formats/hierarchy.cpp
  formats/obj_reader.cpp
  formats/polygon.cpp
  import.cpp
  input.cpp
  scene/collision.cpp
  scene/footing.cpp
  scene/markers.cpp
  scene/objects.cpp
  scene/plausibility.cpp
  text.cpp)
coverbake_includes(coverbake_import core import)
target_link_libraries(coverbake_import PUBLIC coverbake::bake
  PRIVATE assimp::assimp draco::draco fmt::fmt meshoptimizer::meshoptimizer
          $<BUILD_INTERFACE:glm::glm> $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
