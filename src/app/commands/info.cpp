// `coverbake info`: what a baked file holds.
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "command.hpp"
#include "core/geometry.hpp"
#include "core/world_data.hpp"
#include "files/baked_file.hpp"
#include "files/baked_json.hpp"
#include "support/terminal.hpp"
#include "support/text.hpp"

namespace coverbake::app {
namespace {

/// How many points each word describes.
using Counts = std::map<std::string_view, std::size_t>;

struct Statistics {
  std::size_t points = 0, tiles = 0, polygons = 0, islands = 0, destructible = 0, lines = 0;
  float lineMetres = 0;
  Bounds bounds;
  Counts bodies, types, surfaces, actions, tags;

  std::vector<std::pair<std::string_view, const Counts*>> countsByWord() const {
    return {{"bodies", &bodies}, {"types", &types}, {"surfaces", &surfaces}, {"actions", &actions}, {"tags", &tags}};
  }
};

Statistics statisticsOf(const World& world) {
  Statistics stats;
  std::set<TileCoord> tiles;
  for (const auto& tile : world.data().tiles) {
    tiles.insert(tile->coord);
    stats.polygons += tile->nav.polygons.size();
  }
  for (const Body& body : world.bodies()) stats.bodies[body.name] = 0;
  std::set<std::pair<std::uint8_t, std::uint32_t>> islands;
  for (const Point* point : world.points()) {
    ++stats.points;
    stats.destructible += std::isfinite(point->health) ? 1 : 0;
    stats.bounds.add(point->position);
    islands.emplace(point->body, point->island);
    ++stats.bodies[world.bodies()[point->body].name];
    ++stats.types[toString(point->type)];
    ++stats.surfaces[world.name(point->surface)];
    for (const std::string_view name : actionNames(*point)) ++stats.actions[name];
    for (const std::string_view name : tagNames(world, *point)) ++stats.tags[name];
  }
  for (const Line* line : world.lines()) {
    ++stats.lines;
    stats.lineMetres += lengthAlong(line->vertices);
    if (line->closed) stats.lineMetres += distance(line->vertices.back(), line->vertices.front());
  }
  stats.tiles = tiles.size();
  stats.islands = islands.size();
  return stats;
}

std::string asJson(const Statistics& stats) {
  JsonWriter json;
  json.object(JsonWriter::Layout::lines).field("points", stats.points).field("tiles", stats.tiles);
  json.field("polygons", stats.polygons).field("islands", stats.islands);
  json.field("destructible", stats.destructible).field("bounds", stats.bounds);
  json.field("lines", stats.lines).field("line_metres", stats.lineMetres);
  for (const auto& [label, counts] : stats.countsByWord()) {
    json.key(label).object();
    for (const auto& [word, count] : *counts) json.field(word, count);
    json.end();
  }
  return json.end().finish();
}

/// Lists the commonest words first, in lines that fit a terminal.
std::string describe(const Counts& counts) {
  constexpr std::size_t kColumns = 66;
  std::multimap<std::size_t, std::string_view, std::greater<>> byCount;
  for (const auto& [word, count] : counts) byCount.emplace(count, word);
  std::vector<std::string> lines(1);
  for (const auto& [count, word] : byCount) {
    const std::string item = fmt::format("{} {}", withCommas(count), word.empty() ? "unnamed" : printable(word));
    if (!lines.back().empty() && lines.back().size() + item.size() > kColumns) lines.emplace_back();
    lines.back() += (lines.back().empty() ? "" : ", ") + item;
  }
  return joined(lines, ",\n            ");
}

/// Lists the measures that the config gave a body. The rest are the default human's, scaled.
std::string measuresOf(const Body& body) {
  std::vector<std::string> measures;
  for (const auto& [key, member] : kBodyMeasures)
    if (const std::optional<float>& metres = body.*member) measures.push_back(fmt::format("{} {}", key, *metres));
  if (body.low) measures.push_back(fmt::format("low {} to {}", (*body.low)[0], (*body.low)[1]));
  return measures.empty() ? "" : fmt::format("{}: {}", printable(body.name), joined(measures, ", "));
}

std::string asText(const Statistics& stats, std::span<const Body> bodies) {
  std::string text = fmt::format("{} on {}, in {}\n", counted(stats.points, "point"), counted(stats.islands, "island"),
                                 counted(stats.tiles, "tile"));
  const auto line = [&](std::string_view label, const std::string& content) {
    if (!content.empty()) text += fmt::format("  {:<10}{}\n", label, content);
  };
  if (stats.lines > 0) line("lines", fmt::format("{}, {:.1f} m in all", withCommas(stats.lines), stats.lineMetres));
  line("navmesh", stats.polygons > 0 ? counted(stats.polygons, "polygon") : "none");
  if (!stats.bounds.empty()) line("bounds", toText(stats.bounds.min) + " to " + toText(stats.bounds.max));
  for (const auto& [label, counts] : stats.countsByWord()) line(label, describe(*counts));
  for (const Body& body : bodies) line("measures", measuresOf(body));
  if (stats.destructible > 0) line("health", counted(stats.destructible, "point") + " behind destructible objects");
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
    const Statistics stats = statisticsOf(world);
    printResult(json_ ? asJson(stats) : printable(toText(file_)) + ": " + asText(stats, world.bodies()));
    return Exit::done;
  }

 private:
  std::filesystem::path file_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> infoCommand() { return std::make_unique<InfoCommand>(); }

}  // namespace coverbake::app
