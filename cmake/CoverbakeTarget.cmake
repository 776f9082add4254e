# The language level, warnings and floating-point rules that every target of this project shares.
function(coverbake_target target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4 /fp:precise /utf-8)
  else()
    # Fused multiply-adds would make the baked bytes depend on the compiler's choices.
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
                                             -ffp-contract=off -fno-math-errno)
    # Nothing replaces our functions at load time, so position-independent code may inline them.
    target_compile_options(${target} PRIVATE $<$<PLATFORM_ID:Linux>:-fno-semantic-interposition>)
  endif()

  if(COVERBAKE_UNITY_BUILD)
    coverbake_unity_build(${target})
  endif()

  # Only the sanitized builds precompile the standard library, so that the others still catch a missing include.
  get_target_property(sources ${target} SOURCES)
  list(LENGTH sources count)
  if(COVERBAKE_SANITIZE AND count GREATER 3)
    foreach(header IN ITEMS algorithm array chrono cmath filesystem functional map memory mutex optional random set span
                            string unordered_map vector)
      target_precompile_headers(${target} PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:<${header}$<ANGLE-R>>")
    endforeach()
  endif()
endfunction()

# A static library `coverbake_<name>`, which users link as `coverbake::<name>`.
function(coverbake_library name)
  add_library(coverbake_${name} STATIC ${ARGN})
  add_library(coverbake::${name} ALIAS coverbake_${name})
  set_target_properties(coverbake_${name} PROPERTIES EXPORT_NAME ${name})
  target_include_directories(coverbake_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                                      $<INSTALL_INTERFACE:include>)
  coverbake_target(coverbake_${name})
endfunction()

# Lets a target include what the named libraries offer to the rest of the project, which is their `include` folder.
# This is not passed on to the target's users, so an include of any other library's header does not compile.
function(coverbake_includes target)
  foreach(library IN LISTS ARGN)
    set(folder ${PROJECT_SOURCE_DIR}/src/${library})
    if(NOT EXISTS ${folder})
      set(folder ${PROJECT_SOURCE_DIR}/src/app/${library})
    endif()
    if(EXISTS ${folder}/include)
      target_include_directories(${target} PRIVATE ${folder}/include)
    endif()
  endforeach()
endfunction()

# Lets a test or a benchmark include the private headers of a library, which is named by its folder under src.
function(coverbake_includes_private target folder)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src/${folder})
endfunction()
