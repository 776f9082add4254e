find_package(assimp REQUIRED)
find_package(draco CONFIG REQUIRED)
find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PNG REQUIRED)
find_package(pugixml REQUIRED)
find_package(Qhull REQUIRED)
find_package(Stb REQUIRED)
find_package(tinyobjloader REQUIRED)
find_package(WebPDecoder REQUIRED)
find_package(ZLIB REQUIRED)
find_path(TinyGLTF_INCLUDE_DIR tiny_gltf.h REQUIRED)

coverbake_library(import
  config/config.cpp
  config/import_options.cpp
  config/layers.cpp
  formats/collada/reader.cpp
  formats/collada/tidy.cpp
  formats/fbx/materials.cpp
  formats/fbx/meshes.cpp
  formats/fbx/objects.cpp
  formats/fbx/reader.cpp
  formats/fbx/records.cpp
  formats/fbx/transform.cpp
  formats/formats.cpp
  formats/gltf/buffers.cpp
  formats/gltf/document.cpp
  formats/gltf/draco.cpp
  formats/gltf/materials.cpp
  formats/gltf/meshes.cpp
  formats/gltf/meshopt.cpp
  formats/gltf/physics.cpp
  formats/gltf/reader.cpp
  formats/gltf/tinygltf.cpp
  formats/heightmap.cpp
  formats/image.cpp
  formats/obj/materials.cpp
  formats/obj/reader.cpp
  formats/source.cpp
  geometry/convex_hull.cpp
  geometry/polygon.cpp
  import.cpp
  limits.cpp
  scene/alpha_cut.cpp
  scene/bodies.cpp
  scene/collision.cpp
  scene/conventions.cpp
  scene/doorways.cpp
  scene/footing.cpp
  scene/hulls.cpp
  scene/link_markers.cpp
  scene/markers.cpp
  scene/opacity.cpp
  scene/owners.cpp
  scene/placement.cpp
  scene/plausibility.cpp
  scene/properties.cpp
  scene/scene.cpp
  scene/steps.cpp
  scene/unseen.cpp)
coverbake_includes(coverbake_import core text mesh classify bake)
target_include_directories(coverbake_import SYSTEM PRIVATE ${TinyGLTF_INCLUDE_DIR})
# tinygltf opens no file and decodes no image. Its namespace is renamed, as an editor may link a copy of its own.
target_compile_definitions(coverbake_import PRIVATE TINYGLTF_NO_FS TINYGLTF_NO_STB_IMAGE TINYGLTF_NO_STB_IMAGE_WRITE
                                                    tinygltf=coverbake_tinygltf)
target_link_libraries(coverbake_import PUBLIC coverbake::bake
  PRIVATE coverbake::text assimp::assimp draco::draco fmt::fmt meshoptimizer::meshoptimizer pugixml::pugixml
          Qhull::qhull_r PNG::PNG Stb::Stb tinyobjloader::tinyobjloader WebPDecoder::WebPDecoder ZLIB::ZLIB
          $<BUILD_INTERFACE:glm::glm> $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
