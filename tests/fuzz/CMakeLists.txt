# Each <name>_fuzz.cpp here is a libFuzzer program. In the `asan` build, CTest gives it a short pass from a fixed
# seed. Other builds only compile it, for the warnings and clang-tidy.
set(COVERBAKE_FUZZ_RUNS 20000 CACHE STRING "How many inputs each fuzzer tries in its test")
add_custom_target(fuzzers)

# SEEDS are files to start from.
function(coverbake_fuzzer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "LIBRARY" "SEEDS")
  if(COVERBAKE_SANITIZE MATCHES "fuzzer")
    add_executable(fuzz_${name} ${name}_fuzz.cpp)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    add_dependencies(fuzzers fuzz_${name})
    list(JOIN arg_SEEDS "," seeds)
    add_test(NAME "fuzz: ${name}" COMMAND fuzz_${name} -seed=1 -runs=${COVERBAKE_FUZZ_RUNS} -timeout=20
                                          -seed_inputs=${seeds})
    set_tests_properties("fuzz: ${name}" PROPERTIES LABELS fuzz)
  else()
    add_library(fuzz_${name} OBJECT ${name}_fuzz.cpp)
  endif()
  coverbake_target(fuzz_${name})
  target_include_directories(fuzz_${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  coverbake_includes(fuzz_${name} core text mesh classify ${arg_LIBRARY})
  coverbake_includes_private(fuzz_${name} ${arg_LIBRARY})
  target_link_libraries(fuzz_${name} PRIVATE coverbake::${arg_LIBRARY})
endfunction()

set(data ${PROJECT_SOURCE_DIR}/data)
coverbake_fuzzer(config LIBRARY import SEEDS ${data}/yard.json ${data}/depot.json
                                                          ${PROJECT_SOURCE_DIR}/tests/import/every_key.json)
file(GLOB level_seeds levels/*)
coverbake_fuzzer(level LIBRARY import SEEDS ${level_seeds})
coverbake_includes(fuzz_level bake)
find_package(glm REQUIRED)
target_link_libraries(fuzz_level PRIVATE glm::glm)
coverbake_fuzzer(cache LIBRARY bake SEEDS ${data}/yard.mtl)
coverbake_fuzzer(cover LIBRARY runtime SEEDS ${PROJECT_SOURCE_DIR}/tests/runtime/version1.cover
                                             ${PROJECT_SOURCE_DIR}/tests/runtime/version2.cover
                                             ${PROJECT_SOURCE_DIR}/tests/runtime/version3_models.cover)
target_link_libraries(fuzz_cover PRIVATE coverbake::detour)
