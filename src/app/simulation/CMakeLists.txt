coverbake_app_library(simulation
  USES runtime import support files
  SOURCES
    actor.cpp
    events.cpp
    simulation.cpp
    situation.cpp
    stage.cpp)
