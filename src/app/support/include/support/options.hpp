// How a command declares its options, as plain data that does not depend on the parser.
#pragma once

#include <cstddef>
#include <deque>
#include <filesystem>
#include <functional>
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

/// Each reads all of `text` as the value of the option `name`, or throws. Numbers are finite.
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

  std::string names;        ///< "-o,--output", or "FILE" for a positional argument.
  std::string placeholder;  ///< What the help calls its value. A flag has none.
  std::string help;
  std::function<void(std::string_view text)> take;  ///< The parser calls this for each value, in order.
  Repeats repeats = Repeats::lastWins;
  bool isRequired = false;

  std::string name() const { return names.substr(names.rfind(',') + 1); }
  bool isFlag() const { return placeholder.empty(); }
  bool isPositional() const { return !names.starts_with('-'); }

  Option& required();

  /// These set limits on an option that takes a number.
  Option& positive();
  Option& atLeast(double least);
  Option& between(double least, double most);

 private:
  Option& requireNumber(std::function<bool(double)> fits, std::string what);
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
    std::vector<std::string> words;
    words.reserve(choices.size());
    for (const auto& choice : choices) words.push_back(choice.first);
    std::function<void(std::size_t)> pick = [&target, all = std::move(choices)](std::size_t i) {
      target = all[i].second;
    };
    return oneOf(std::move(names), std::move(words), std::move(pick), std::move(help));
  }

  Option& flag(std::string names, bool& target, std::string help);

  /// Declares `--json`, which every command that prints a result takes.
  Option& json(bool& target) { return flag("--json", target, "Print the result as JSON"); }

  /// Declares an option with a syntax of its own. `take` throws `wrongOption`.
  Option& custom(std::string names, std::string placeholder, std::function<void(std::string_view)> take,
                 std::string help);

  const std::deque<Option>& all() const { return options_; }

 private:
  Option& oneOf(std::string names, std::vector<std::string> words, std::function<void(std::size_t)> pick,
                std::string help);

  std::deque<Option> options_;
};

}  // namespace coverbake::app::inline support
