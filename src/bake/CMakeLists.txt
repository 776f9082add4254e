find_package(Recast REQUIRED COMPONENTS Recast)
find_package(embree REQUIRED)
find_package(TBB REQUIRED)
find_package(fmt REQUIRED)

coverbake_library(bake
  level.cpp)
target_link_libraries(coverbake_bake PUBLIC coverbake::runtime PRIVATE Recast::Recast embree TBB::tbb fmt::fmt)
