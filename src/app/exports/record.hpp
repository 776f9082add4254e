// A point as a flat list of named values in an engine's axes and units. Every export is a way to spell this list.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "coverbake/world.hpp"

namespace coverbake::app::inline exports {

/// An engine's coordinates. Left and right are a character's own, so a reflection does not swap them.
struct Frame {
  Vec3 (*turn)(Vec3) = [](Vec3 v) { return v; };
  float unitsPerMetre = 1;
};

using Words = std::vector<std::string>;

struct Field {
  std::string name;  ///< In snake case.
  std::variant<std::string, bool, std::uint32_t, float, Vec3, Words, std::optional<float>, std::optional<Vec3>> value;
};

using Record = std::vector<Field>;

/// The first field is the id. All text is valid UTF-8.
Record recordOf(const World& world, const Point& point, const Frame& frame = {});

/// The names and types that every record has.
Record blankRecord();

/// Some engines' structs cannot hold "none". For them, a vector gains a flag `has_<name>`, and a number becomes -1.
Record withoutOptionals(const Record& record);

/// Spells a number in the fewest digits that read back as it. It uses no exponent, which not every engine reads.
std::string decimal(float number);

/// Puts text in double quotes, with the backslash escapes that Unreal and Godot share.
std::string stringLiteral(std::string_view text);

/// Joins the `stringLiteral` of each word with `separator`.
std::string stringLiterals(const Words& words, std::string_view separator);

/// Makes one visitor of several lambdas.
template <class... Lambdas>
struct Overloaded : Lambdas... {
  using Lambdas::operator()...;
};
template <class... Lambdas>
Overloaded(Lambdas...) -> Overloaded<Lambdas...>;

/// Calls `visit` with a field's value, looking through an optional; or with `nullptr`, if that is empty.
template <class Visit>
auto visitValue(const Field& field, Visit visit) {
  return std::visit(Overloaded{[&](const auto& value) { return visit(value); },
                               [&]<class T>(const std::optional<T>& v) { return v ? visit(*v) : visit(nullptr); }},
                    field.value);
}

}  // namespace coverbake::app::inline exports
