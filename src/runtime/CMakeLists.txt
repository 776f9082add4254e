find_package(Recast REQUIRED COMPONENTS Detour)

coverbake_library(runtime
  bytes.cpp
  codec.cpp
  load.cpp
  names.cpp
  save.cpp
  sight.cpp
  world.cpp)
target_link_libraries(coverbake_runtime PRIVATE Recast::Detour)
# Many games build this way, so the runtime always does.
target_compile_options(coverbake_runtime PRIVATE "$<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-fno-exceptions;-fno-rtti>")
