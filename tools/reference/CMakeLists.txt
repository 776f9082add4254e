find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

add_executable(config_reference config_reference.cpp)
coverbake_target(config_reference)
coverbake_includes(config_reference core text)
coverbake_includes_private(config_reference import)
target_link_libraries(config_reference PRIVATE coverbake::import fmt::fmt nlohmann_json::nlohmann_json)
target_compile_options(config_reference PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)

add_custom_target(renew-reference COMMAND config_reference write ${PROJECT_SOURCE_DIR})
add_test(NAME "import: the config's schema and reference page are current"
         COMMAND config_reference check ${PROJECT_SOURCE_DIR})
