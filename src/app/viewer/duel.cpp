// Asks as a game would, through the public headers.
#include "duel.hpp"

#include <fmt/core.h>

#include <set>

#include "columns.hpp"
#include "core/body_metrics.hpp"
#include "core/world_data.hpp"
#include "coverbake/query.hpp"
#include "coverbake/sight.hpp"
#include "support/choices.hpp"
#include "support/json.hpp"
#include "support/options.hpp"

namespace coverbake::app::viewer {
namespace {

constexpr std::size_t kChoicesShown = 3;

struct Duel {
  std::vector<Vec3> threats;
  std::optional<Vec3> npc;
  std::uint8_t body = 0;
  Tactic tactic = Tactic::takeCover;
};

Tactic parseTactic(std::string_view word) {
  for (const auto& [known, tactic] : tacticWords())
    if (known == word) return tactic;
  throw wrongOption(fmt::format("there is no tactic `{}`", word));
}

Duel parseDuel(const World& world, const Parameters& parameters) {
  Duel duel;
  for (const auto& [name, text] : parameters) {
    if (name == "threat") parseValue(name, text, duel.threats);
    if (name == "npc") parseValue(name, text, duel.npc);
    if (name == "body") duel.body = bodyNamed(world.bodies(), text);
    if (name == "tactic") duel.tactic = parseTactic(text);
  }
  if (duel.threats.empty()) throw wrongOption("there is no threat");
  if (world.bodies().empty()) throw wrongOption("there is no bake yet");
  return duel;
}

void writeChoice(JsonWriter& json, const Choice& choice) {
  json.field("id", toString(choice.point->id)).field("target", choice.target);
  json.field("muzzle", choice.side ? std::optional(choice.muzzle) : std::nullopt);
}

/// Judges every point, however far off, and whether or not anyone can reach it.
void writeSafety(JsonWriter& json, const World& world, const Duel& duel, Workspace& workspace) {
  CoverQuery query{.from = duel.threats.front(), .threats = duel.threats, .body = duel.body};
  for (const Point* point : world.points())
    query.radius = std::max(query.radius, distance(point->position, query.from) + 1);
  std::vector<const Point*> inRange;
  pointsWithin(world, query.from, query.radius, duel.body, inRange);
  query.count = inRange.size();
  query.needs.reachable = false;

  std::set<const Point*> safe;
  json.key("safe").array();
  const Answer answer = findCover(world, query, workspace);
  for (const Choice& choice : answer.choices) {
    safe.insert(choice.point);
    writeChoice(json.object(), choice);
    json.end();
  }
  json.end().key("exposed").array();
  for (const Point* point : inRange)  // A query that met its limit has not judged the rest.
    if (!answer.limited && !safe.contains(point)) json.value(toString(point->id));
  json.end();
}

/// Gives the ground on which some threat sees a running body, and says where it would see a crouched one too.
void writeSeenGround(JsonWriter& json, const World& world, const Duel& duel, const SampledGround& ground) {
  constexpr float kRunningChest = 1.2F;  // A human is looked for this many metres above the ground, as paths do.
  const BodyMetrics metrics(world.bodies()[duel.body]);
  const auto isSeen = [&](Vec3 feet, float height) {
    return std::ranges::any_of(duel.threats, [&](Vec3 eye) {
      return testSight(world, {eye, feet + kUp * height}) == Visibility::clear;
    });
  };
  Floats positions;
  Integers crouched;
  for (const GroundSample& sample : ground.samples) {
    if (!isSeen(sample.position, kRunningChest * metrics.heightScale)) continue;
    positions.add(sample.position);
    crouched.add(isSeen(sample.position, metrics.crouchTop) ? 1 : 0);
  }
  positions.write(json.key("seen").object().field("spacing", ground.spacing).key("position"));
  crouched.write(json.key("crouched"));
  json.end();
}

void writeChoices(JsonWriter& json, const World& world, const Duel& duel, Vec3 npc, Workspace& workspace) {
  CoverQuery query = makeQuery(duel.tactic, npc, duel.threats);
  query.body = duel.body;
  query.count = kChoicesShown;
  const Answer answer = findCover(world, query, workspace);
  json.field("status", toString(answer.status)).key("choices").array();
  for (const Choice& choice : answer.choices) {
    writeChoice(json.object(), choice);
    json.field("position", choice.position).field("facing", choice.facing);
    json.field("score", choice.score).field("action", actionName(choice.action)).key("terms").object();
    for (const Term& term : choice.terms) json.field(term.name, term.score);
    const Path path = findPath(world, {.from = npc, .to = choice.position, .body = duel.body}, workspace);
    std::vector corners(path.corners.begin(), path.corners.end());
    corners.push_back(choice.position);  // A stance is closer to its wall than the navmesh is.
    json.end().field("length", choice.pathLength).field("path", corners);
    json.end();
  }
  json.end();
}

}  // namespace

std::string answerDuel(const World& world, std::span<const SampledGround> ground, const Parameters& parameters) {
  const Duel duel = parseDuel(world, parameters);
  Workspace workspace;
  JsonWriter json;
  writeSafety(json.object(), world, duel, workspace);
  writeSeenGround(json, world, duel, ground[duel.body]);
  if (duel.npc) writeChoices(json, world, duel, *duel.npc, workspace);
  return json.end().finish();
}

}  // namespace coverbake::app::viewer
