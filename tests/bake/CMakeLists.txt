find_package(Recast REQUIRED COMPONENTS Recast)
find_package(TBB REQUIRED)

coverbake_test(bake
  SOURCES agreement_test.cpp
          anchors_test.cpp
          art_test.cpp
          cache_test.cpp
          classify_test.cpp
          corrections_test.cpp
          description_test.cpp
          doors_test.cpp
          ground_test.cpp
          hosted_test.cpp
          inspect_test.cpp
          ledges_test.cpp
          lines_test.cpp
          live_test.cpp
          measures_test.cpp
          missed_cover_test.cpp
          navmesh_test.cpp
          placement_test.cpp
          property_test.cpp
          rays_test.cpp
  INCLUDES mesh classify bake
  PRIVATE_HEADERS bake
  LIBRARIES coverbake::bake Recast::Recast TBB::tbb)
