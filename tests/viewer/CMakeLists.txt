find_program(COVERBAKE_NODE NAMES node nodejs REQUIRED)
find_program(COVERBAKE_CHROMIUM NAMES chromium chromium-browser google-chrome REQUIRED)
foreach(name IN ITEMS page controls served corrections selection fights)
  add_test(NAME "viewer: the ${name} tests in Chromium" COMMAND ${COVERBAKE_NODE} ${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.js)
  set_tests_properties("viewer: the ${name} tests in Chromium" PROPERTIES
    ENVIRONMENT "COVERBAKE=${PROJECT_BINARY_DIR}/coverbake;CHROMIUM=${COVERBAKE_CHROMIUM}" TIMEOUT 600)
endforeach()
