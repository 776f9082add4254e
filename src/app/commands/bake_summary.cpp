// The summary's lines, and the report's fields.
#include "bake_summary.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "support/json.hpp"
#include "support/text.hpp"

namespace coverbake::app {
namespace {

constexpr std::size_t kMaxNamesShown = 5;

std::string describePoints(const World& world) {
  const std::vector<const Point*> points = world.points();
  const auto count = [&](auto fits) {
    return withCommas(static_cast<std::size_t>(std::ranges::count_if(points, fits)));
  };
  std::string text = fmt::format("{} ({} low, {} high", counted(points.size(), "point"),
                                 count([](const Point* p) { return p->type == CoverType::low; }),
                                 count([](const Point* p) { return p->type == CoverType::high; }));
  if (const std::string prone = count([](const Point* p) { return p->type == CoverType::prone; }); prone != "0")
    text += fmt::format(", {} prone", prone);
  text += fmt::format(", {} at corners", count([](const Point* p) { return (p->tags & tag::corner) != 0; }));
  for (std::size_t body = 0; world.bodies().size() > 1 && body < world.bodies().size(); ++body)
    text += fmt::format("; {} for {}", count([&](const Point* p) { return p->body == body; }),
                        printable(world.bodies()[body].name));
  const std::size_t lines = world.lines().size();
  return lines == 0 ? text + ")" : fmt::format("{}) and {}", text, counted(lines, "line"));
}

std::size_t countIsolated(const World& world) {
  const auto isIsolated = [](const Point* point) { return (point->tags & tag::isolated) != 0; };
  return static_cast<std::size_t>(std::ranges::count_if(world.points(), isIsolated));
}

/// How many links of each kind the bake found, for all bodies.
std::map<std::string, std::size_t> countFoundLinks(const World& world) {
  std::map<std::string, std::size_t> counts;
  for (std::size_t body = 0; body < world.bodies().size(); ++body)
    for (const Link* link : world.foundLinks(static_cast<std::uint8_t>(body))) ++counts[link->kind];
  return counts;
}

std::string describeLinks(const std::map<std::string, std::size_t>& counts) {
  std::vector<std::string> parts;
  parts.reserve(counts.size());
  for (const auto& [kind, count] : counts) parts.push_back(counted(count, kind));
  return "links found: " + joined(parts, ", ");
}

std::string describeIgnored(const std::vector<std::string>& names) {
  const std::size_t shown = std::min(names.size(), kMaxNamesShown);
  return fmt::format("rules left out {}: {}{}", counted(names.size(), "object"),
                     printable(joined({names.data(), shown}, ", ")), shown < names.size() ? ", ..." : "");
}

std::string describeGuesses(const BakeReport& report) {
  std::vector<std::string> counts;
  for (const auto& [kind, objects] : report.guesses) counts.push_back(fmt::format("{} {}", withCommas(objects), kind));
  return fmt::format("objects not taken as plain solids: {}; `coverbake materials` says why", joined(counts, ", "));
}

std::string describeCulls(const BakeReport& report) {
  const auto culled = static_cast<double>(report.candidates - std::min(report.scanned, report.candidates));
  return fmt::format("{}, {:.0f}% culled before the scan; {} cast", counted(report.candidates, "candidate"),
                     100 * culled / static_cast<double>(report.candidates), counted(report.rays, "ray"));
}

std::string describeChanges(const BakeSummary::Changes& changes) {
  return fmt::format("since the last bake: {} added, {} removed, {} moved, {} otherwise changed",
                     withCommas(changes.added), withCommas(changes.removed), withCommas(changes.moved),
                     withCommas(changes.altered));
}

}  // namespace

std::string BakeSummary::text() const {
  const BakeReport& report = baked.report;
  std::string out = fmt::format(
      "baked {} in {:.2f} s\n",
      shard ? fmt::format("shard {} of {}", shard->index, shard->count) : describePoints(baked.world), seconds);
  const auto line = [&](const std::string& text) { out += "  " + text + '\n'; };
  line(fmt::format("{}; {}, {} rebuilt", counted(triangles, "triangle"), counted(report.tiles, "tile"),
                   withCommas(report.tilesRebuilt)));
  line(fmt::format("the level is {:.1f} by {:.1f} m, and {:.1f} m high", size.x, size.z, size.y));
  for (const std::string& note : notes) line(printable(note));
  if (!report.guesses.empty()) line(describeGuesses(report));
  if (!report.ignored.empty()) line(describeIgnored(report.ignored));
  if (const auto links = countFoundLinks(baked.world); !links.empty()) line(describeLinks(links));
  if (const std::size_t isolated = countIsolated(baked.world); isolated > 0)
    line(fmt::format(
        "{} tagged isolated, since no way leads there from most of the cover; add a link to join them, or a "
        "CB_Seed marker where play starts to drop them",
        counted(isolated, "point")));
  if (report.candidates > 0) line(describeCulls(report));
  if (changes) line(describeChanges(*changes));
  for (const Output& output : outputs)
    line(fmt::format("{} {}", output.written ? "wrote" : "unchanged:", printable(toText(output.file))));
  return out;
}

std::string BakeSummary::json() const {
  const BakeReport& report = baked.report;
  JsonWriter json;
  json.object(JsonWriter::Layout::lines).field("points", baked.world.points().size()).field("triangles", triangles);
  json.field("lines", baked.world.lines().size()).field("isolated", countIsolated(baked.world)).key("links").object();
  for (const auto& [kind, count] : countFoundLinks(baked.world)) json.field(kind, count);
  json.end();
  json.field("size", size);
  json.field("tiles", report.tiles).field("tiles_rebuilt", report.tilesRebuilt);
  json.field("candidates", report.candidates).field("scanned", report.scanned).field("rays", report.rays);

  json.key("rejected").object();
  for (const auto& [reason, count] : report.rejected) json.field(reason, count);
  json.end().key("guesses").object();
  for (const auto& [kind, objects] : report.guesses) json.field(kind, objects);
  json.end().key("seconds").object();
  for (const auto& [stage, time] : report.seconds) json.field(stage, static_cast<float>(time));
  json.field("total", static_cast<float>(seconds)).end();

  json.field("notes", notes).field("ignored", report.ignored);
  json.field("warnings", report.warnings).field("errors", errors).key("changes");
  if (changes) {
    json.object().field("added", changes->added).field("removed", changes->removed);
    json.field("moved", changes->moved).field("altered", changes->altered).end();
  } else {
    json.value(nullptr);
  }
  json.key("outputs").array();
  for (const Output& output : outputs)
    json.object().field("file", toText(output.file)).field("written", output.written).end();
  return json.end().end().finish();
}

}  // namespace coverbake::app
