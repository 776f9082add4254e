# Benchmarks. Each prints ratios from one run; none is a test.
find_package(fmt REQUIRED)

add_executable(bench_query query_bench.cpp)
coverbake_target(bench_query)
target_link_libraries(bench_query PRIVATE coverbake::import fmt::fmt)
