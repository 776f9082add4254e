# Text and files, as the importer and the program both need them.
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(utf8cpp REQUIRED)

coverbake_library(text
  file.cpp
  json_tree.cpp
  read_log.cpp
  utf8.cpp
  words.cpp)
coverbake_includes(coverbake_text text)
# It is installed only because the importer links it.
set_target_properties(coverbake_text PROPERTIES EXPORT_NAME detail_text)
target_link_libraries(coverbake_text
  PRIVATE fmt::fmt $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> $<BUILD_INTERFACE:utf8cpp>)
