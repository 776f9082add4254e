# find_package(coverbake [COMPONENTS runtime c detour bake import])
#
# This always gives coverbake::runtime, which needs only the standard library; its C interface as the shared library
# coverbake::c; the program as coverbake::coverbake; and coverbake_bake(). The other three need libraries of their own,
# and so come only when they are asked for.
include(CMakeFindDependencyMacro)

list(APPEND CMAKE_MODULE_PATH ${CMAKE_CURRENT_LIST_DIR})
find_dependency(Threads)
set(_coverbake_parts runtime c)

if("detour" IN_LIST coverbake_FIND_COMPONENTS)
  find_dependency(Recast COMPONENTS Detour)
  list(APPEND _coverbake_parts detour)
endif()
if("bake" IN_LIST coverbake_FIND_COMPONENTS OR "import" IN_LIST coverbake_FIND_COMPONENTS)
  find_dependency(Recast COMPONENTS Recast)
  find_dependency(embree)
  find_dependency(fmt)
  find_dependency(TBB)
  list(APPEND _coverbake_parts bake)
endif()
if("import" IN_LIST coverbake_FIND_COMPONENTS)
  find_dependency(assimp)
  find_dependency(draco CONFIG)
  find_dependency(meshoptimizer)
  list(APPEND _coverbake_parts import)
endif()
list(POP_BACK CMAKE_MODULE_PATH)

foreach(_coverbake_part IN LISTS _coverbake_parts)
  include(${CMAKE_CURRENT_LIST_DIR}/coverbake_${_coverbake_part}Targets.cmake OPTIONAL)
endforeach()
include(${CMAKE_CURRENT_LIST_DIR}/coverbakeTargets.cmake OPTIONAL)
include(${CMAKE_CURRENT_LIST_DIR}/CoverbakeBake.cmake OPTIONAL)

foreach(_coverbake_part IN LISTS coverbake_FIND_COMPONENTS)
  if(TARGET coverbake::${_coverbake_part})
    set(coverbake_${_coverbake_part}_FOUND TRUE)
  elseif(coverbake_FIND_REQUIRED_${_coverbake_part})
    set(coverbake_FOUND FALSE)
    set(coverbake_NOT_FOUND_MESSAGE "This installation of coverbake has no component '${_coverbake_part}'")
  endif()
endforeach()
