coverbake_app_library(analysis
  USES runtime bake support files
  SOURCES
    budgets.cpp
    compare.cpp
    compare_lines.cpp
    compare_links.cpp
    corrector.cpp
    explanation.cpp
    exposure.cpp
    materials.cpp
    repeats.cpp)
target_link_libraries(coverbake_analysis PRIVATE Recast::Detour)
