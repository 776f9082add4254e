#include "query_output.hpp"

#include <fmt/core.h>

#include "files/baked_json.hpp"
#include "simulation/wording.hpp"

namespace coverbake::app {
namespace {

bool fires(const Choice& choice) { return choice.side || choice.refuge == Refuge::open; }

void writeSight(JsonWriter& json, const Choice& choice) {
  json.field("hidden", choice.hidden).field("shot", choice.shot).field("confirmed", choice.confirmed);
  json.field("fire", choice.side ? std::optional(toString(*choice.side)) : std::nullopt);
  json.field("action", choice.side ? std::optional(actionName(choice.action)) : std::nullopt);
  json.field("target", fires(choice) ? std::optional(choice.target) : std::nullopt);
  json.field("protection", choice.protection).field("health", choice.health);
}

}  // namespace

void writePlace(JsonWriter& json, const World& world, const Choice& choice, const CoverQuery& query) {
  if (choice.point != nullptr)
    writePoint(json.key("point"), world, *choice.point);
  else
    json.field("point", nullptr);
  const bool stands = choice.point != nullptr || choice.refuge == Refuge::open;
  json.field("position", stands ? std::optional(choice.position) : std::nullopt);
  json.field("facing", stands ? std::optional(choice.facing) : std::nullopt);
  json.field("muzzle", fires(choice) ? std::optional(choice.muzzle) : std::nullopt);
  if (stands && query.fallback) json.field("refuge", toString(choice.refuge));
}

std::string asJson(const World& world, const Answer& answer, const CoverQuery& query) {
  JsonWriter json;
  json.object(JsonWriter::Layout::lines).key("results").array(JsonWriter::Layout::lines);
  for (const Choice& choice : answer.choices) {
    writePlace(json.object(), world, choice, query);
    json.field("score", choice.score).field("path_length", choice.pathLength);
    if (query.sightCost > 0) json.field("exposed", choice.exposed);
    writeSight(json, choice);
    json.key("why").object();
    for (const Term& term : choice.terms) json.field(term.name, term.score);
    json.end().end();
  }
  json.end().field("status", toString(answer.status)).field("limited", answer.limited);
  if (answer.choices.empty()) json.field("reason", describeNoCover(answer, query));
  return json.end().finish();
}

std::string asText(const World& world, const Answer& answer, const CoverQuery& query) {
  if (answer.choices.empty()) return fmt::format("no cover: {}\n", describeNoCover(answer, query));
  std::string text = answer.status == CoverStatus::nextBest ? "no point will do, so this is the next best\n" : "";
  for (const Choice& choice : answer.choices) {
    if (choice.point == nullptr)
      text += describe(world, choice) + "\n";
    else
      text += fmt::format("{}  {}\n  score {:.2f}: {}\n", toString(choice.point->id), describe(world, choice),
                          choice.score, describeScore(choice));
  }
  return answer.limited ? text + "the query met its limit, so there may be better\n" : text;
}

std::string asJson(const World& world, const CoverCheck& check, const CoverQuery& query) {
  JsonWriter json;
  writePlace(json.object(JsonWriter::Layout::lines), world, check.choice, query);
  writeSight(json, check.choice);
  return json.field("usable", check.usable).field("compromised", check.compromised()).end().finish();
}

std::string asText(const World& world, const CoverCheck& check) {
  const char* verdict = check.compromised() ? "compromised, since a threat sees it" : "hidden";
  if (!check.usable) verdict = "compromised, since it is destroyed, under an obstacle or in a danger";
  return fmt::format("{}: {}\n", verdict, describe(world, check.choice, false));
}

}  // namespace coverbake::app
