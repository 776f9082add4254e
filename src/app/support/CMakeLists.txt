if(WIN32)
  set(platform platform_windows.cpp)
else()
  set(platform platform_posix.cpp)
endif()

coverbake_app_library(support
  SOURCES
    choices.cpp
    interrupt.cpp
    json.cpp
    options.cpp
    ${platform}
    progress.cpp
    terminal.cpp
    text.cpp)
