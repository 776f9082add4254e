// JSON that people write, as a tree whose values know their lines and whose objects keep their order.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace coverbake::inline text {

struct JsonTree {
  enum class Kind { null, boolean, number, string, array, object };

  Kind kind = Kind::null;
  std::size_t line = 1;  ///< A member of an object has the line of its key.
  std::string key;       ///< It is empty unless this is a member of an object.
  std::string text;      ///< A string's contents, or another single value as it was written.
  double number = 0;
  std::vector<JsonTree> items;
  std::size_t file = 0;  ///< Whoever merges the trees of several files numbers them here.
};

/// Reads JSON that may have comments and trailing commas. Messages call the file `name`.
JsonTree parseJsonTree(std::string_view name, std::string bytes);

/// What an exception of nlohmann/json says, without its class and number.
std::string_view jsonErrorText(std::string_view message);

/// Throws a `Failure` that blames the settings, and says "<name>:<line>: <what>".
[[noreturn]] void refuseAtLine(std::string code, std::string_view name, std::size_t line, std::string_view what,
                               std::string help);

}  // namespace coverbake::inline text
