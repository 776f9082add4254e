# All but the first bake their scenes.
set(sources fixture_test.cpp)
if(NOT COVERBAKE_BAKER)
  coverbake_test(runtime SOURCES ${sources})
  return()
endif()

coverbake_test(runtime
  SOURCES
    ${sources}
    c_api_test.cpp
    changing_test.cpp
    file_test.cpp
    path_test.cpp
    query_test.cpp
    squad_test.cpp
  INCLUDES runtime bake
  PRIVATE_HEADERS runtime
  LIBRARIES coverbake::bake coverbake::detour)

# A program of its own, since it replaces `operator new`, as the sanitizers do too.
if(NOT COVERBAKE_SANITIZE)
  coverbake_test(allocation SOURCES allocation_test.cpp INCLUDES bake LIBRARIES coverbake::bake)
endif()
