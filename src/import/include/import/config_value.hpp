// A config's JSON as a tree whose values know their lines, and whose objects keep their order.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace coverbake::importer {

struct ConfigValue {
  enum class Kind { null, boolean, number, string, array, object };

  Kind kind = Kind::null;
  std::size_t line = 1;  ///< Of its key, if it has one.
  std::string key;       ///< If it is a member of an object.
  std::string text;      ///< A string's contents, or another single value as it was written.
  double number = 0;
  std::vector<ConfigValue> items;
};

/// Reads JSON that may have comments and trailing commas. `name` is the file's, for messages.
ConfigValue parseConfigValue(std::string_view name, std::string bytes);

/// Throws a `Failure` that says "<name>:<line>: <what>".
[[noreturn]] void refuseConfig(std::string code, std::string_view name, std::size_t line, std::string_view what,
                               std::string help);

}  // namespace coverbake::importer
