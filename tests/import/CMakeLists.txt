find_package(assimp REQUIRED)
find_package(draco CONFIG REQUIRED)
find_package(glm REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(Stb REQUIRED)
find_package(WebPDecoder REQUIRED)
find_package(ZLIB REQUIRED)

coverbake_test(import
  SOURCES bodies_test.cpp collision_test.cpp config_test.cpp fbx_collada_test.cpp gltf_test.cpp heightmap_test.cpp
          layers_test.cpp names_test.cpp obj_test.cpp plausibility_test.cpp roles_test.cpp samples_test.cpp support.cpp
          textures_test.cpp
  INCLUDES mesh classify bake text
  PRIVATE_HEADERS import
  LIBRARIES coverbake::import test_sandbox assimp::assimp draco::draco glm::glm meshoptimizer::meshoptimizer
            Stb::Stb WebPDecoder::WebPDecoder ZLIB::ZLIB)
