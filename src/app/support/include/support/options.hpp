// How a command declares its options. They are plain data, so that only one file has to compile CLI11, which parses
// them and enforces what they ask for.
#pragma once

#include <cstddef>
#include <deque>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "coverbake/diagnostic.hpp"
#include "coverbake/math.hpp"

namespace coverbake::app::inline support {

/// The failure for a command line that makes no sense.
Failure wrongOption(std::string message, std::string help = {});

/// Each reads all of `text` as the value of the option `name`, or throws. The viewer's requests use these too. CLI11's
/// own would take "nan" for a number, and "-1" for a count.
void parseValue(std::string_view name, std::string_view text, std::string& value);
void parseValue(std::string_view name, std::string_view text, std::filesystem::path& value);
void parseValue(std::string_view name, std::string_view text, float& value);
void parseValue(std::string_view name, std::string_view text, int& value);
void parseValue(std::string_view name, std::string_view text, std::size_t& value);
void parseValue(std::string_view name, std::string_view text, Vec3& value);    ///< x,y,z
void parseValue(std::string_view name, std::string_view text, Bounds& value);  ///< Two opposite corners.

template <class T>
void parseValue(std::string_view name, std::string_view text, std::optional<T>& value) {
  parseValue(name, text, value.emplace());
}

template <class T>
void parseValue(std::string_view name, std::string_view text, std::vector<T>& values) {
  parseValue(name, text, values.emplace_back());
}

struct Option {
  enum class Repeats { lastWins, refuse, collect };

  struct Range {
    double least, most;
    std::string inWords;  ///< Such as "a number above 0".
  };

  std::string names;        ///< "-o,--output", or "FILE" for a positional argument.
  std::string placeholder;  ///< What the help calls its value. A flag has none.
  std::string help;
  std::function<void(std::string_view text)> take;  ///< The parser calls this for each value, in order.
  Repeats repeats = Repeats::lastWins;
  bool isRequired = false;
  std::optional<Range> range;
  std::vector<std::string> choices;  ///< If there are any, the value is one of them, in any letter case.

  std::string name() const { return names.substr(names.rfind(',') + 1); }
  bool isFlag() const { return placeholder.empty(); }
  bool isPositional() const { return !names.starts_with('-'); }

  Option& required();

  /// These set limits on an option that takes a number.
  Option& positive();
  Option& atLeast(double least);
  Option& between(double least, double most);
};

class Options {
 public:
  /// Declares an option that takes a value of any type that `parseValue` reads. A vector makes it repeat.
  template <class T>
  Option& value(std::string names, std::string placeholder, T& target, std::string help) {
    Option& option = custom(std::move(names), std::move(placeholder), {}, std::move(help));
    option.take = [name = option.name(), &target](std::string_view text) { parseValue(name, text, target); };
    // If two files were given, using only the last would lose the first in silence.
    if constexpr (std::is_same_v<T, std::filesystem::path>) option.repeats = Option::Repeats::refuse;
    if constexpr (requires { target.emplace_back(); }) option.repeats = Option::Repeats::collect;
    return option;
  }

  /// Declares a required argument that has no dashes, such as "FILE".
  template <class T>
  Option& positional(const std::string& name, T& target, std::string help) {
    return value(name, name, target, std::move(help)).required();
  }

  /// Declares an option whose value is one of a few words. `target` is a `T`, or an optional one.
  template <class T, class Target>
  Option& choice(std::string names, Target& target, std::vector<std::pair<std::string, T>> choices, std::string help) {
    std::function<void(std::string_view)> pick = [&target, values = std::map(choices.begin(), choices.end())](
                                                     std::string_view word) { target = values.at(std::string(word)); };
    Option& option = custom(std::move(names), {}, std::move(pick), std::move(help));
    for (const auto& [word, value] : choices) {
      option.placeholder += (option.choices.empty() ? "" : "|") + word;
      option.choices.push_back(word);
    }
    return option;
  }

  Option& flag(std::string names, bool& target, std::string help);

  /// Declares `--json`, which every command that prints a result takes.
  Option& json(bool& target) { return flag("--json", target, "Print the result as JSON"); }

  /// Declares an option with a syntax of its own. `take` throws `wrongOption`.
  Option& custom(std::string names, std::string placeholder, std::function<void(std::string_view)> take,
                 std::string help);

  const std::deque<Option>& all() const { return options_; }

 private:
  std::deque<Option> options_;
};

}  // namespace coverbake::app::inline support
