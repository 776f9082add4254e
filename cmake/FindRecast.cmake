# Finds Recast and Detour, for which Debian ships no CMake package.
# Components: Recast, Detour. Each becomes the target Recast::<component>.
find_path(Recast_INCLUDE_DIR DetourNavMesh.h PATH_SUFFIXES recastnavigation)

foreach(component IN LISTS Recast_FIND_COMPONENTS)
  find_library(Recast_${component}_LIBRARY ${component})
  if(Recast_INCLUDE_DIR AND Recast_${component}_LIBRARY)
    set(Recast_${component}_FOUND TRUE)
    if(NOT TARGET Recast::${component})
      add_library(Recast::${component} UNKNOWN IMPORTED GLOBAL)
      set_target_properties(Recast::${component} PROPERTIES IMPORTED_LOCATION ${Recast_${component}_LIBRARY}
                                                            INTERFACE_INCLUDE_DIRECTORIES ${Recast_INCLUDE_DIR})
    endif()
  endif()
endforeach()

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(Recast REQUIRED_VARS Recast_INCLUDE_DIR HANDLE_COMPONENTS)
