# These objects go into the runtime's archive, so that a game links one file.
add_library(coverbake_core OBJECT
  box_tree.cpp
  bytes.cpp
  checksum.cpp
  codec.cpp
  hooks.cpp
  names.cpp
  occluder_codec.cpp
  occluders.cpp)
coverbake_target(coverbake_core)
coverbake_includes(coverbake_core core)
target_include_directories(coverbake_core PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_compile_options(coverbake_core PRIVATE "$<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-fno-exceptions;-fno-rtti>")
