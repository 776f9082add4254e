# The GDExtension. It needs no godot-cpp, only the header that `godot --headless --dump-gdextension-interface` writes.
add_library(coverbake_godot MODULE answers.cpp help.cpp questions.cpp register.cpp runtime.cpp value.cpp)
coverbake_target(coverbake_godot)
target_include_directories(coverbake_godot SYSTEM PRIVATE ${COVERBAKE_GODOT_HEADERS})
target_link_libraries(coverbake_godot PRIVATE coverbake::runtime)
set_target_properties(coverbake_godot PROPERTIES PREFIX "" COMPILE_WARNING_AS_ERROR ON
                                                 CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)

# A player's machine has none of the compiler's libraries, and Godot has a C++ library of its own.
if(MINGW)
  target_link_options(coverbake_godot PRIVATE -static)
elseif(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  target_link_options(coverbake_godot PRIVATE -static-libstdc++ -static-libgcc LINKER:--exclude-libs,ALL,--gc-sections)
endif()
