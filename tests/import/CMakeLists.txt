find_package(assimp REQUIRED)
find_package(draco CONFIG REQUIRED)
find_package(glm REQUIRED)
find_package(meshoptimizer REQUIRED)

coverbake_test(import
  SOURCES config_test.cpp fbx_collada_test.cpp gltf_test.cpp names_test.cpp obj_test.cpp plausibility_test.cpp
          samples_test.cpp support.cpp
  INCLUDES import
  PRIVATE_HEADERS import
  LIBRARIES coverbake::import test_sandbox assimp::assimp draco::draco glm::glm meshoptimizer::meshoptimizer)
