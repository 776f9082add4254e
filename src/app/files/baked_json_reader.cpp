// Reads points, lines and links back from JSON.
#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <limits>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "core/world_data.hpp"
#include "coverbake/settings.hpp"
#include "files/baked_json.hpp"
#include "support/text.hpp"

namespace coverbake::app::inline files {
namespace {

/// Numbers go straight to float, so each reads back as exactly what was written.
using Json = nlohmann::basic_json<std::map, std::vector, std::string, bool, std::int64_t, std::uint64_t, float>;

constexpr float kUnitSlack = 0.1F;  // A direction that someone typed may be this far from unit length.
constexpr std::size_t kMaxBodies = std::numeric_limits<decltype(Point::body)>::max() + 1;
constexpr std::size_t kMaxCustomTags = std::countl_zero(std::uint64_t{tag::firstCustom}) + 1;

void require(bool holds, std::string_view key, std::string_view what) {
  if (!holds) throw std::runtime_error(fmt::format("\"{}\" must be {}", key, what));
}

/// Returns a JSON null if the member is absent.
const Json& member(const Json& object, std::string_view key) {
  static const Json kAbsent;
  const auto found = object.find(key);
  return found == object.end() ? kAbsent : *found;
}

const std::string& asText(const Json& value, std::string_view key) {
  require(value.is_string(), key, "text");
  return value.get_ref<const std::string&>();
}

const std::string& text(const Json& object, std::string_view key) { return asText(member(object, key), key); }

float number(const Json& object, std::string_view key, std::optional<float> otherwise = {}) {
  const Json& value = member(object, key);
  if (value.is_null() && otherwise) return *otherwise;
  require(value.is_number(), key, "a number");
  return value.get<float>();
}

Vec3 asVector(const Json& v, std::string_view key) {
  const auto fits = [](const Json& n) { return n.is_number() && std::abs(n.get<float>()) <= kMaxCoordinate; };
  require(v.is_array() && v.size() == 3 && std::all_of(v.begin(), v.end(), fits), key, "three numbers, in range");
  return {v[0].get<float>(), v[1].get<float>(), v[2].get<float>()};
}

Vec3 vector(const Json& object, std::string_view key) { return asVector(member(object, key), key); }

/// An absent list is empty.
const Json& list(const Json& object, std::string_view key) {
  const Json& value = member(object, key);
  require(value.is_array() || value.is_null(), key, "a list");
  return value;
}

std::vector<float> numbers(const Json& object, std::string_view key, std::size_t count) {
  const Json& all = list(object, key);
  const bool areNumbers = std::all_of(all.begin(), all.end(), [](const Json& each) { return each.is_number(); });
  require(areNumbers && all.size() == count, key, fmt::format("{} numbers", count));
  return all.get<std::vector<float>>();
}

std::optional<std::array<float, 2>> optionalPair(const Json& object, std::string_view key) {
  if (member(object, key).is_null()) return std::nullopt;
  const std::vector<float> pair = numbers(object, key, 2);
  return std::array{pair[0], pair[1]};
}

/// Reads one of an enumeration's words.
template <class Enum>
Enum word(const Json& object, std::string_view key, std::initializer_list<Enum> values) {
  std::vector<std::string> known;
  for (const Enum value : values)
    if (known.emplace_back(toString(value)) == text(object, key)) return value;
  throw std::runtime_error(fmt::format("\"{}\" must be one of {}", key, joined(known, ", ")));
}

CoverType coverType(const Json& object) {
  return word(object, "type", {CoverType::low, CoverType::high, CoverType::prone});
}

/// A script that adds points may call them anything. Such a name stands for its hash, so links to it still hold.
PointId pointId(const Json& object, std::string_view key) {
  const std::string& name = text(object, key);
  require(!name.empty(), key, "text that is not empty");
  return parsePointId(name).value_or(static_cast<PointId>(nameId(name)));
}

LineId lineIdOrNone(const Json& object, std::string_view key) {
  return member(object, key).is_null() ? LineId::none : static_cast<LineId>(pointId(object, key));
}

std::uint32_t actionBit(std::string_view name) {
  for (std::uint32_t bit = 1; bit != 0; bit <<= 1U)
    if (actionName(bit) == name) return bit;
  throw std::runtime_error(fmt::format("there is no action \"{}\"", name));
}

class Reader {
 public:
  /// The lists that a file has say which version of the baked data it holds.
  explicit Reader(const Json& root) {
    if (!root.contains("links")) data_->version = root.contains("lines") ? 2 : 1;
  }

  void addBody(const Json& json) {
    require(data_->bodies.size() < kMaxBodies, "bodies", "a shorter list");
    data_->bodies.push_back({text(json, "name"), number(json, "radius"), number(json, "height"), number(json, "climb"),
                             number(json, "slope")});
    Body& body = data_->bodies.back();
    for (const auto& [key, measure] : kBodyMeasures)
      if (!member(json, key).is_null()) body.*measure = number(json, key);
    body.low = optionalPair(json, "low");
    body.vault = member(json, "vault") == true;
    validate({.bodies = {data_->bodies.begin(), data_->bodies.end()}});
  }

  void addPoint(const Json& json) {
    Point point{.id = pointId(json, "id"), .position = vector(json, "position"), .facing = vector(json, "facing")};
    require(std::abs(length(flat(point.facing)) - 1) < kUnitSlack, "facing", "a level unit vector");
    point.body = bodyIndex(text(json, "body"));
    point.type = coverType(json);
    readShelter(json, point);
    readFire(json, point);
    for (const Json& name : list(json, "tags")) point.tags |= tagBit(asText(name, "tags"));
    const Json& island = member(json, "island");
    require(island.is_null() || island.is_number_unsigned(), "island", "a whole number");
    point.island = island.is_null() ? 0 : island.get<std::uint32_t>();
    point.drop = number(json, "drop", 0);
    point.favour = number(json, "favour", 0);
    point.line = lineIdOrNone(json, "line");
    tiles_[{point.body, tileAt(point.position)}].points.push_back(point);
  }

  /// Nothing looks a line up by place in such a world, so only the tile of its first vertex holds it.
  void addLine(const Json& json) {
    std::vector<Vec3> vertices;
    for (const Json& vertex : list(json, "vertices")) vertices.push_back(asVector(vertex, "vertices"));
    require(vertices.size() >= 2, "vertices", "a list of at least two");
    const std::vector<float> heights = numbers(json, "heights", vertices.size());
    Line line{static_cast<LineId>(pointId(json, "id")),
              bodyIndex(text(json, "body")),
              coverType(json),
              member(json, "closed") == true,
              vertices,
              heights};
    const Json& ends = list(json, "ends");
    require(ends.size() == (line.closed ? 0 : line.ends.size()), "ends", "a list of two, or empty on a closed line");
    using Kind = LineEndKind;
    for (std::size_t i = 0; i < ends.size(); ++i)
      line.ends[i] = {word(ends[i], "kind", {Kind::open, Kind::height, Kind::inner, Kind::ledge}),
                      lineIdOrNone(ends[i], "next")};
    tiles_[{line.body, tileAt(vertices.front())}].lines.push_back(shareLine(line));
  }

  void addLink(const Json& json) {
    const Link link{vector(json, "from"), vector(json, "to"),
                    number(json, "cost"), member(json, "one_way") == true,
                    text(json, "kind"),   vector(json, "half_width")};
    if (member(json, "body").is_null())
      data_->links.push_back(link);
    else
      tiles_[{bodyIndex(text(json, "body")), tileAt(link.from)}].links.push_back(link);
  }

  World finish() {
    for (auto& [key, tile] : tiles_) {
      std::tie(tile.body, tile.coord) = key;
      std::ranges::sort(tile.points, {}, &Point::id);
      std::ranges::sort(tile.lines, {}, [](const SharedLine& line) { return line->id; });
      tile.places.resize(tile.points.size());
      data_->tiles.push_back(std::make_shared<Tile>(std::move(tile)));
    }
    data_->catalogue = std::make_shared<Catalogue>(std::move(catalogue_));
    return World(data_);
  }

 private:
  void readShelter(const Json& json, Point& point) {
    point.object = intern(text(json, "object"));
    point.material = intern(text(json, "material"));
    point.surface = intern(text(json, "surface"));
    point.height = number(json, "height");
    point.thickness = number(json, "thickness");
    point.protection = number(json, "protection");
    point.shelter = number(json, "shelter", 0);
    point.width = number(json, "width", 0);
    point.arc = optionalPair(json, "arc").value_or(point.arc);
    point.health = number(json, "health", kInfinity);
    const Json& shields = list(json, "shields");
    require(shields.size() <= point.shields.size(), "shields", "a shorter list");
    for (std::size_t i = 0; i < shields.size(); ++i)
      point.shields[i] = {intern(text(shields[i], "object")), number(shields[i], "share")};
  }

  static void readFire(const Json& json, Point& point) {
    const Json& open = member(json, "openness");
    point.openness = {number(open, "left"), number(open, "right"), number(open, "standing"), number(open, "crouched")};
    const Json& fire = member(json, "fire");
    require(fire.is_object(), "fire", "an object");
    for (const Side side : kSides) {
      const auto index = static_cast<std::size_t>(side);
      if (!member(fire, toString(side)).is_null()) point.muzzles[index] = vector(fire, toString(side));
      const Json& link = member(member(json, "links"), toString(side));
      if (side != Side::over && !link.is_null()) point.neighbours[index] = pointId(link, "to");
    }
    for (const Json& name : list(json, "actions")) point.actions |= actionBit(asText(name, "actions"));
  }

  NameId intern(const std::string& name) {
    const NameId id = nameId(name);
    if (id != NameId::none) catalogue_.names.try_emplace(id, name);
    return id;
  }

  std::uint8_t bodyIndex(const std::string& name) {
    if (data_->bodies.empty()) data_->bodies.emplace_back();
    const auto found = std::ranges::find(data_->bodies, name, &Body::name);
    require(found != data_->bodies.end(), "body", "one of \"bodies\"");
    return static_cast<std::uint8_t>(found - data_->bodies.begin());
  }

  std::uint64_t tagBit(const std::string& name) {
    if (const std::uint64_t bit = World(data_).tag(name)) return bit;
    require(!name.empty() && data_->customTags.size() < kMaxCustomTags, "tags", "among at most 48 names");
    data_->customTags.emplace_back(name);
    return World(data_).tag(name);
  }

  std::shared_ptr<WorldData> data_ = std::make_shared<WorldData>();
  Catalogue catalogue_;
  std::map<std::pair<std::uint8_t, TileCoord>, Tile> tiles_;
};

}  // namespace

World parseBakedJson(std::string_view text, std::string_view source) {
  std::string where;
  const auto damaged = [&](std::string_view why) {
    return Failure(Failure::Blame::input,
                   {"bad-baked-json", fmt::format("{} is not a whole baked file: {}{}", source, where, why),
                    "give a .cover or .json file that `coverbake bake` wrote"});
  };
  try {
    const Json root = Json::parse(text);
    require(member(root, "format") == "coverbake", "format", "\"coverbake\"");
    require(member(root, "version") == kBakedJsonVersion, "version", fmt::format("{}", kBakedJsonVersion));
    require(member(root, "points").is_array(), "points", "a list");
    Reader reader(root);
    for (const Json& body : list(root, "bodies")) reader.addBody(body);
    for (const auto& [key, add] :
         {std::pair{"points", &Reader::addPoint}, {"lines", &Reader::addLine}, {"links", &Reader::addLink}}) {
      where.clear();
      const Json& items = list(root, key);
      for (std::size_t i = 0; i < items.size(); ++i) {
        where = fmt::format("in {}[{}], ", key, i);
        (reader.*add)(items[i]);
      }
    }
    return reader.finish();
  } catch (const Json::exception& error) {
    const std::string_view why = error.what();
    throw damaged(why.substr(why.find(' ') + 1));  // This skips the library's "[json.exception...]".
  } catch (const std::runtime_error& error) {
    throw damaged(error.what());
  } catch (const Failure& error) {
    throw damaged(error.what());
  }
}

}  // namespace coverbake::app::inline files
