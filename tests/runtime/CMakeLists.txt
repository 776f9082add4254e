set(COVERBAKE_TEST_RECORDED OFF CACHE BOOL "Without the baker, test on the worlds that another build recorded")
mark_as_advanced(COVERBAKE_TEST_RECORDED)

# These need only the runtime, and the worlds that baked.cpp gives them.
set(portable
  baked.cpp
  c_api_test.cpp
  changing_test.cpp
  file_test.cpp
  fixture_test.cpp
  ground_test.cpp
  hazard_test.cpp
  limit_test.cpp
  path_test.cpp
  query_test.cpp
  squad_test.cpp
  stance_test.cpp
  stream_test.cpp
  tactics_test.cpp)

if(COVERBAKE_BAKER)
  coverbake_test(runtime
    SOURCES ${portable} baker_test.cpp checksum_test.cpp detour_test.cpp
    INCLUDES runtime bake
    PRIVATE_HEADERS runtime
    LIBRARIES coverbake::bake coverbake::detour)
  # This is a program of its own, since it replaces `operator new`, as the sanitizers do too.
  if(NOT COVERBAKE_SANITIZE)
    coverbake_test(allocation SOURCES allocation_test.cpp INCLUDES bake LIBRARIES coverbake::bake)
  endif()
elseif(COVERBAKE_TEST_RECORDED)
  coverbake_test(runtime SOURCES ${portable} ${PROJECT_SOURCE_DIR}/src/mesh/level.cpp INCLUDES runtime PRIVATE_HEADERS runtime)
  set_property(SOURCE baked.cpp PROPERTY COMPILE_DEFINITIONS COVERBAKE_TEST_RECORDED)
else()
  coverbake_test(runtime SOURCES fixture_test.cpp)
endif()
