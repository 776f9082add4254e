find_package(Catch2 REQUIRED)
include(Catch)

add_library(test_main STATIC support/main.cpp support/source.cpp)
coverbake_target(test_main)
target_include_directories(test_main PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_main PUBLIC Catch2::Catch2 coverbake::runtime)
set_property(SOURCE support/source.cpp PROPERTY COMPILE_DEFINITIONS COVERBAKE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# Tests spend their time in the libraries, so optimising their own code only slows the build.
target_compile_options(test_main PUBLIC $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)

# One program, `test_<name>`, whose cases CTest lists as `<name>: <case>`. It may include what the
# libraries in INCLUDES offer, and the private headers of those in PRIVATE_HEADERS.
function(coverbake_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES;INCLUDES;PRIVATE_HEADERS")
  add_executable(test_${name} ${arg_SOURCES})
  coverbake_target(test_${name})
  coverbake_includes(test_${name} core ${arg_INCLUDES})
  foreach(folder IN LISTS arg_PRIVATE_HEADERS)
    coverbake_includes_private(test_${name} ${folder})
  endforeach()
  target_link_libraries(test_${name} PRIVATE test_main ${arg_LIBRARIES})
  # CMake splits a name at a semicolon, and Catch would pass the halves for matching no test.
  catch_discover_tests(test_${name} TEST_PREFIX "${name}: " EXTRA_ARGS --warn NoTests)
endfunction()

add_subdirectory(runtime)
if(COVERBAKE_BAKER)
  add_subdirectory(bake)
  add_subdirectory(import)
  add_subdirectory(app)
  add_subdirectory(viewer)
  add_subdirectory(fuzz)
  if(COVERBAKE_INSTALL AND NOT COVERBAKE_SANITIZE)
    add_subdirectory(package)
  endif()
endif()
