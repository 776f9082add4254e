# The language level, warnings and floating-point rules that every target of this project shares.
function(coverbake_target target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4 /fp:precise /utf-8)
  else()
    # Fused multiply-adds would make the baked bytes depend on the compiler's choices.
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
                                             -ffp-contract=off -fno-math-errno)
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
