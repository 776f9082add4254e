// The JSON form of a baked level. docs/json.md describes it.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "coverbake/world.hpp"
#include "support/json.hpp"

namespace coverbake::app::inline files {

inline constexpr int kBakedJsonVersion = 1;

/// Says whether a world came from release 1.0, which measured no shelter, width or arc, and made no lines.
bool isVersion1(const World& world);

/// Says whether a world is recent enough that its JSON form lists its links.
bool hasLinks(const World& world);

/// The measures that a body may leave unset, by their keys. `low` is a pair, and is not among them.
inline constexpr std::array<std::pair<std::string_view, std::optional<float> Body::*>, 12> kBodyMeasures{
    {{"crouch", &Body::crouch},
     {"prone", &Body::prone},
     {"standoff", &Body::standoff},
     {"lean", &Body::lean},
     {"min_width", &Body::minWidth},
     {"high", &Body::high},
     {"standing_muzzle", &Body::standingMuzzle},
     {"crouched_muzzle", &Body::crouchedMuzzle},
     {"prone_muzzle", &Body::proneMuzzle},
     {"wade", &Body::wade},
     {"drop", &Body::drop},
     {"mantle", &Body::mantle}}};

/// Writes one point of `world`, as a JSON object.
void writePoint(JsonWriter& json, const World& world, const Point& point);

void writeLine(JsonWriter& json, const World& world, const Line& line);

/// A link, and the body that the bake found it for. One that was placed by hand is for every body.
struct ListedLink {
  const Link* link;
  const Body* body = nullptr;
};

void writeLink(JsonWriter& json, const ListedLink& listed);

/// Returns the text of the whole file.
std::string bakedJson(const World& world);

/// Reads a world that has no navmesh or sight data. If the text is damaged, the `Failure` names it as `source`.
World parseBakedJson(std::string_view text, std::string_view source);

/// Sorts the points by body, and then from west to east. Every text file has this order, so that a local edit of the
/// level is a small change to the file.
std::vector<const Point*> listedPoints(const World& world);
/// Sorts the lines likewise, by their first vertices.
std::vector<const Line*> listedLines(const World& world);
/// Gives the links that were placed by hand, in their order, and then those that the bake found, sorted likewise.
std::vector<ListedLink> listedLinks(const World& world);

std::vector<std::string_view> actionNames(const Point& point);
std::vector<std::string_view> tagNames(const World& world, const Point& point);

/// Says how a body gets to a point's neighbour on the left or right: "slide" or "dash".
std::string_view linkKind(const Point& point, Side side);

}  // namespace coverbake::app::inline files
