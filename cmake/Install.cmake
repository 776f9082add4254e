# What `cmake --install` and CPack deliver: the headers, the libraries, the program and a package for find_package.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/coverbake)

# An export for each, so that a game can load the runtime's without finding the baker's dependencies.
if(TARGET coverbake_text)
  install(TARGETS coverbake_text EXPORT coverbake_import COMPONENT libraries)
endif()
foreach(target IN ITEMS coverbake_runtime coverbake_c coverbake_detour coverbake_bake coverbake_import coverbake)
  if(TARGET ${target})
    # The packages for download leave out the component `libraries`, since they hold none of what it needs.
    set(component "")
    if(target MATCHES "_(detour|bake|import)$")
      set(component COMPONENT libraries)
    endif()
    install(TARGETS ${target} EXPORT ${target} ${component})
    install(EXPORT ${target} NAMESPACE coverbake:: DESTINATION ${package_dir} FILE ${target}Targets.cmake ${component})
  endif()
endforeach()
install(DIRECTORY include/coverbake TYPE INCLUDE)

write_basic_package_version_file(coverbakeConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/coverbakeConfig.cmake cmake/FindRecast.cmake cmake/FindStb.cmake cmake/FindWebPDecoder.cmake
              ${PROJECT_BINARY_DIR}/coverbakeConfigVersion.cmake
        DESTINATION ${package_dir})
install(FILES LICENSE TYPE DOC)
if(COVERBAKE_BAKER)
  install(FILES cmake/CoverbakeBake.cmake DESTINATION ${package_dir})
  install(PROGRAMS tools/slurm-bake DESTINATION ${CMAKE_INSTALL_DATADIR}/coverbake)
  install(DIRECTORY integrations/csharp DESTINATION ${CMAKE_INSTALL_DATADIR}/coverbake)
  install(DIRECTORY docs/ TYPE DOC)
  install(FILES CHANGELOG.md TYPE DOC)
  install(DIRECTORY schemas DESTINATION ${CMAKE_INSTALL_DATADIR}/coverbake)
  install(DIRECTORY integrations/blender DESTINATION ${CMAKE_INSTALL_DATADIR}/coverbake PATTERN __pycache__ EXCLUDE)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The coverbake project")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libassimp-dev, libembree-dev, libfmt-dev, libmeshoptimizer-dev, \
libpng-dev, libpugixml-dev, libqhull-dev, librecast-dev, libstb-dev, libtbb-dev, libtinyobjloader-dev, libwebp-dev")
include(CPack)
