coverbake_app_library(support
  SOURCES
    choices.cpp
    interrupt.cpp
    json.cpp
    options.cpp
    platform.cpp
    progress.cpp
    terminal.cpp
    text.cpp)
target_link_libraries(coverbake_support PRIVATE ${CMAKE_DL_LIBS})
