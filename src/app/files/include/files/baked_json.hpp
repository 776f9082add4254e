// The JSON form of a baked level. docs/json.md describes it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "coverbake/world.hpp"
#include "support/json.hpp"

namespace coverbake::app::inline files {

inline constexpr int kBakedJsonVersion = 1;

/// One point of `world`, as a JSON object.
void writePoint(JsonWriter& json, const World& world, const Point& point);

/// The whole file.
std::string bakedJson(const World& world);

/// A world of points alone, with no navmesh or sight tables. `source` names the text in the `Failure` for a fault.
World parseBakedJson(std::string_view text, std::string_view source);

/// By body, then from west to east: the order of every text file, so that a local edit is a small change to it.
std::vector<const Point*> listedPoints(const World& world);

std::vector<std::string_view> actionNames(const Point& point);
std::vector<std::string_view> tagNames(const World& world, const Point& point);

/// "slide" or "dash": how a body gets to a point's neighbour on the left or right.
std::string_view linkKind(const Point& point, Side side);

}  // namespace coverbake::app::inline files
