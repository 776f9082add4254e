include(GNUInstallDirs)
find_package(Threads REQUIRED)
find_file(COVERBAKE_THREE_JS three.min.js PATHS /usr/share/javascript/three NO_CMAKE_FIND_ROOT_PATH REQUIRED
          DOC "three.js r111, to embed")

coverbake_app_library(viewer
  USES bake support files analysis
  SOURCES
    columns.cpp
    duel.cpp
    editor.cpp
    layer_packs.cpp
    page.cpp
    scene_pack.cpp
    server.cpp
    snapshot.cpp)

function(embed name)
  list(TRANSFORM ARGN PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/ REGEX "^page/" OUTPUT_VARIABLE inputs)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/generated/${name}.cpp)
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DNAME=${name} "-DINPUTS=${inputs}" -DOUTPUT=${output} -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
    DEPENDS ${inputs} embed.cmake
    VERBATIM)
  target_sources(coverbake_viewer PRIVATE ${output})
endfunction()

embed(markup page/page.html)
embed(style page/page.css)
embed(three ${COVERBAKE_THREE_JS})
# The scripts share one scope, and main.js, which starts the rest, comes last.
embed(script
  page/ui/dom.js
  page/data.js
  page/draw/palette.js
  page/draw/shaders.js
  page/draw/glyphs.js
  page/draw/triangles.js
  page/draw/level.js
  page/draw/navmesh.js
  page/draw/points.js
  page/draw/lines.js
  page/draw/figures.js
  page/draw/overlays.js
  page/draw/camera.js
  page/draw/renderer.js
  page/ui/address.js
  page/ui/card.js
  page/ui/corrections.js
  page/ui/input.js
  page/ui/labels.js
  page/ui/panel.js
  page/ui/picking.js
  page/ui/timeline.js
  page/duel.js
  page/filter.js
  page/server.js
  page/viewer.js
  page/main.js)

if(COVERBAKE_HTTP_MODULE)
  # Debian's cpp-httplib brings OpenSSL and Brotli with it. Only --serve loads this module, so no bake waits for them.
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)
  add_library(coverbake_http MODULE http_listener.cpp)
  target_compile_definitions(coverbake_http PRIVATE COVERBAKE_BUILDING_MODULE)
  target_link_libraries(coverbake_http PRIVATE PkgConfig::httplib Threads::Threads)
  set_target_properties(coverbake_http PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  install(TARGETS coverbake_http LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR}/coverbake)

  add_dependencies(coverbake_viewer coverbake_http)
  target_sources(coverbake_viewer PRIVATE http_loader.cpp)
  target_link_libraries(coverbake_viewer PRIVATE ${CMAKE_DL_LIBS})
  file(RELATIVE_PATH module_folder ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR}/coverbake)
  set_property(SOURCE http_loader.cpp PROPERTY COMPILE_DEFINITIONS COVERBAKE_MODULE_FOLDER="${module_folder}"
                                               COVERBAKE_MODULE="coverbake_http${CMAKE_SHARED_MODULE_SUFFIX}")
else()
  find_path(httplib_INCLUDE_DIR httplib.h REQUIRED DOC "The folder of cpp-httplib as one header")
  add_library(coverbake_http STATIC http_listener.cpp)
  target_include_directories(coverbake_http SYSTEM PRIVATE ${httplib_INCLUDE_DIR})
  target_link_libraries(coverbake_http PRIVATE Threads::Threads $<$<PLATFORM_ID:Windows>:ws2_32>)
  target_link_libraries(coverbake_viewer PRIVATE coverbake_http)
endif()
coverbake_target(coverbake_http)
coverbake_includes(coverbake_http viewer)
