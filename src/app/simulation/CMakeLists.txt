coverbake_app_library(simulation
  USES runtime support files
  SOURCES
    actor.cpp
    events.cpp
    sim_world.cpp
    simulation.cpp
    situation.cpp
    wording.cpp)
