// `coverbake info`: what a baked file holds.
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "command.hpp"
#include "core/world_data.hpp"
#include "files/baked_file.hpp"
#include "files/baked_json.hpp"
#include "support/terminal.hpp"
#include "support/text.hpp"

namespace coverbake::app {
namespace {

/// Points, by a word that describes them.
using Tally = std::map<std::string_view, std::size_t>;

struct Census {
  std::size_t points = 0, tiles = 0, polygons = 0, islands = 0, destructible = 0;
  Bounds bounds;
  Tally bodies, types, surfaces, actions, tags;

  std::vector<std::pair<std::string_view, const Tally*>> tallies() const {
    return {{"bodies", &bodies}, {"types", &types}, {"surfaces", &surfaces}, {"actions", &actions}, {"tags", &tags}};
  }
};

Census takeCensus(const World& world) {
  Census census;
  std::set<TileCoord> tiles;
  for (const auto& tile : world.data().tiles) {
    tiles.insert(tile->coord);
    census.polygons += tile->nav.polygons.size();
  }
  for (const Body& body : world.bodies()) census.bodies[body.name] = 0;
  std::set<std::pair<std::uint8_t, std::uint32_t>> islands;
  for (const Point* point : world.points()) {
    ++census.points;
    census.destructible += std::isfinite(point->health) ? 1 : 0;
    census.bounds.add(point->position);
    islands.emplace(point->body, point->island);
    ++census.bodies[world.bodies()[point->body].name];
    ++census.types[toString(point->type)];
    ++census.surfaces[world.name(point->surface)];
    for (const std::string_view name : actionNames(*point)) ++census.actions[name];
    for (const std::string_view name : tagNames(world, *point)) ++census.tags[name];
  }
  census.tiles = tiles.size();
  census.islands = islands.size();
  return census;
}

std::string asJson(const Census& census) {
  JsonWriter json;
  json.object(JsonWriter::Layout::lines).field("points", census.points).field("tiles", census.tiles);
  json.field("polygons", census.polygons).field("islands", census.islands);
  json.field("destructible", census.destructible).field("bounds", census.bounds);
  for (const auto& [label, tally] : census.tallies()) {
    json.key(label).object();
    for (const auto& [word, count] : *tally) json.field(word, count);
    json.end();
  }
  return json.end().finish();
}

/// The commonest first, in lines that fit a terminal.
std::string describe(const Tally& tally) {
  constexpr std::size_t kColumns = 66;
  std::multimap<std::size_t, std::string_view, std::greater<>> byCount;
  for (const auto& [word, count] : tally) byCount.emplace(count, word);
  std::vector<std::string> lines(1);
  for (const auto& [count, word] : byCount) {
    const std::string item = fmt::format("{} {}", withCommas(count), word.empty() ? "unnamed" : printable(word));
    if (!lines.back().empty() && lines.back().size() + item.size() > kColumns) lines.emplace_back();
    lines.back() += (lines.back().empty() ? "" : ", ") + item;
  }
  return joined(lines, ",\n            ");
}

std::string asText(const Census& census) {
  std::string text = fmt::format("{} on {}, in {}\n", counted(census.points, "point"),
                                 counted(census.islands, "island"), counted(census.tiles, "tile"));
  const auto line = [&](std::string_view label, const std::string& content) {
    if (!content.empty()) text += fmt::format("  {:<10}{}\n", label, content);
  };
  line("navmesh", census.polygons > 0 ? counted(census.polygons, "polygon") : "none");
  if (!census.bounds.empty()) line("bounds", toText(census.bounds.min) + " to " + toText(census.bounds.max));
  for (const auto& [label, tally] : census.tallies()) line(label, describe(*tally));
  if (census.destructible > 0) line("health", counted(census.destructible, "point") + " behind destructible objects");
  return text;
}

class InfoCommand : public Command {
 public:
  void declare(Options& options) override {
    options.positional("FILE", file_, "A baked .cover or .json file");
    options.json(json_);
  }

  Exit run() override {
    const World world = readBaked(file_);
    const Census census = takeCensus(world);
    printResult(json_ ? asJson(census) : printable(toText(file_)) + ": " + asText(census));
    return Exit::done;
  }

 private:
  std::filesystem::path file_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> infoCommand() { return std::make_unique<InfoCommand>(); }

}  // namespace coverbake::app
