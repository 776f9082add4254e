# Benchmarks. Each prints ratios from one run; none is a test.
find_package(fmt REQUIRED)
find_package(Recast REQUIRED COMPONENTS Recast)

foreach(name bake fight live path query stream)
  add_executable(bench_${name} ${name}_bench.cpp)
  coverbake_target(bench_${name})
  coverbake_includes(bench_${name} core mesh classify bake)
  target_link_libraries(bench_${name} PRIVATE coverbake::import fmt::fmt)
endforeach()
coverbake_includes_private(bench_bake bake)
target_include_directories(bench_bake PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(bench_bake PRIVATE Recast::Recast)
