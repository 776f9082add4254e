// A point or a line as a flat list of named values in an engine's axes and units. Every export is a way to spell this
// list.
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
using Numbers = std::vector<float>;
using Vectors = std::vector<Vec3>;

struct Field {
  std::string name;  ///< In snake case.
  std::variant<std::string, bool, std::uint32_t, float, Vec3, Words, Numbers, Vectors, std::optional<float>,
               std::optional<Vec3>>
      value;
};

using Record = std::vector<Field>;

// In each record the first field is the id, and all text is valid UTF-8.

/// A new field goes at the end, so that a reader that counts columns keeps working.
Record recordOf(const World& world, const Point& point, const Frame& frame = {});
Record recordOf(const World& world, const Line& line, const Frame& frame = {});

/// Some engines' structs cannot hold "none". For them, a vector gains a flag `has_<name>`, and a number becomes -1.
Record withoutOptionals(const Record& record);

/// Spells a number in the fewest digits that read back as it. It uses no exponent, which not every engine reads.
std::string decimal(float number);

/// Puts text in double quotes, with the backslash escapes that Unreal and Godot share.
std::string stringLiteral(std::string_view text);

/// Spells each of some items, with `separator` between them.
template <class Items, class Spell>
std::string spellAll(const Items& items, Spell spell, std::string_view separator) {
  std::string text;
  for (const auto& item : items) text.append(&item == items.data() ? "" : separator).append(spell(item));
  return text;
}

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
