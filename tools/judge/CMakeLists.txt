# The judge and the baseline. They include none of coverbake's headers and link none of its libraries.
find_package(assimp REQUIRED)
find_package(embree REQUIRED)
find_package(glm REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Recast REQUIRED COMPONENTS Recast)

add_executable(judge
  src/baseline.cpp
  src/chances.cpp
  src/fights.cpp
  src/level.cpp
  src/main.cpp
  src/probes.cpp
  src/rays.cpp
  src/routes.cpp
  src/score.cpp
  src/spots.cpp
  src/walkable.cpp)
coverbake_target(judge)
target_compile_definitions(judge PRIVATE JUDGE_EMBREE_MAJOR=${embree_VERSION_MAJOR})
target_link_libraries(judge PRIVATE assimp::assimp embree glm::glm nlohmann_json::nlohmann_json Recast::Recast)

# The sanitizers have nothing to find in coverbake here that its own tests would not show them sooner.
if(COVERBAKE_SANITIZE)
  set_target_properties(judge PROPERTIES EXCLUDE_FROM_ALL ON)
else()
  find_package(Python3 REQUIRED)
  add_test(NAME "judge: tells true points from false, and prints the table"
           COMMAND Python3::Interpreter -B ${PROJECT_SOURCE_DIR}/tests/judge/judge_test.py ${PROJECT_BINARY_DIR})
endif()
