# The program's libraries, from the bottom up. Each may include only those that its USES names.
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

function(coverbake_app_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES")
  add_library(coverbake_${name} STATIC ${arg_SOURCES})
  coverbake_target(coverbake_${name})
  coverbake_includes(coverbake_${name} core text mesh classify ${name} ${arg_USES})
  list(TRANSFORM arg_USES PREPEND coverbake_)
  target_link_libraries(coverbake_${name} PUBLIC coverbake::runtime coverbake::text fmt::fmt ${arg_USES})
endfunction()

add_subdirectory(support)
add_subdirectory(files)
add_subdirectory(analysis)
add_subdirectory(exports)
add_subdirectory(simulation)
add_subdirectory(viewer)
add_subdirectory(commands)

# A batched build is for a quick start. These parts take little of a run's time, and are slow to optimise fully.
if(COVERBAKE_UNITY_BUILD AND NOT MSVC)
  foreach(target IN ITEMS coverbake coverbake_exports coverbake_http coverbake_simulation coverbake_viewer)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
  endforeach()
endif()
