#include "answers.hpp"

namespace coverbake::godot {
namespace {

/// These are in the order of COVERBAKE_REJECTED_KIND and the rest.
constexpr std::array kRejections{"kind",    "position", "destroyed", "weak",        "claimed",      "occupied",
                                 "exposed", "no_shot",  "criterion", "unreachable", "unsafe_route", "endangered"};
static_assert(kRejections.size() == COVERBAKE_REJECTED_ENDANGERED + 1);

/// These are in the order of COVERBAKE_DOOR and the rest.
constexpr std::array kCrossings{"door", "dig", "link"};
static_assert(kCrossings.size() == COVERBAKE_LINK + 1);

}  // namespace

Value toValue(const coverbake_point* point) {
  if (point == nullptr) return Value::construct(kDictionary);
  Value muzzles = Value::construct(kDictionary);
  for (const unsigned side : {COVERBAKE_LEFT, COVERBAKE_RIGHT, COVERBAKE_OVER})
    if ((point->sides >> side & 1U) != 0) muzzles.set(side, point->muzzles[side]);
  return Value::dictionary({{"id", point->id},
                            {"line", point->line},
                            {"tags", point->tags},
                            {"neighbours", Value::array(point->neighbours)},
                            {"object", point->object},
                            {"material", point->material},
                            {"surface", point->surface},
                            {"position", point->position},
                            {"facing", point->facing},
                            {"muzzles", muzzles},
                            {"type", point->type},
                            {"body", point->body},
                            {"island", point->island},
                            {"actions", point->actions},
                            {"height", point->height},
                            {"thickness", point->thickness},
                            {"protection", point->protection},
                            {"health", point->health},
                            {"drop", point->drop},
                            {"favour", point->favour},
                            {"shelter", point->shelter},
                            {"width", point->width},
                            {"arc", Value::array(point->arc)},
                            {"openness", Value::array(point->openness)}});
}

Value toValue(const coverbake_line_place* place) {
  if (place == nullptr) return Value::construct(kDictionary);
  return Value::dictionary({{"line", place->line},
                            {"next", Value::array(place->next)},
                            {"position", place->position},
                            {"facing", place->facing},
                            {"along", place->along},
                            {"length", place->length},
                            {"height", place->height},
                            {"end", place->end},
                            {"type", place->type},
                            {"closed", place->closed != 0},
                            {"end_kinds", Value::array(place->end_kinds)}});
}

Value toValue(const coverbake_pick* pick) {
  if (pick == nullptr || pick->refuge == COVERBAKE_REFUGE_NONE) return Value::construct(kDictionary);
  Value terms = Value::construct(kDictionary);
  for (const coverbake_term& term : std::span(pick->terms, pick->term_count)) terms.set(term.name, term.score);
  const coverbake_choice& choice = pick->choice;
  return Value::dictionary(
      {{"id", choice.id},          {"position", choice.position},
       {"facing", choice.facing},  {"muzzle", choice.muzzle},
       {"side", pick->side},       {"target", choice.target},
       {"tags", choice.tags},      {"type", pick->point != nullptr ? pick->point->type : std::uint32_t{COVERBAKE_LOW}},
       {"body", choice.body},      {"score", choice.score},
       {"terms", terms},           {"path_length", choice.path_length},
       {"exposed", pick->exposed}, {"protection", choice.protection},
       {"health", choice.health},  {"object", choice.object},
       {"refuge", pick->refuge},   {"compromised", pick->compromised != 0},
       {"hidden", pick->hidden},   {"shot", pick->shot}});
}

Value toValue(const coverbake_answer* answer) {
  Value rejected = Value::construct(kDictionary);
  for (std::size_t reason = 0; reason < std::min(answer->rejected_count, kRejections.size()); ++reason)
    if (answer->rejected[reason] > 0) rejected.set(kRejections[reason], answer->rejected[reason]);
  const Value picks = Value::array(std::span(answer->picks, answer->pick_count),
                                   [](const coverbake_pick* pick) { return toValue(pick); });
  return Value::dictionary(
      {{"status", answer->status}, {"picks", picks}, {"rejected", rejected}, {"limited", answer->limited != 0}});
}

Value toValue(const coverbake_route* route) {
  const coverbake_path& path = route->path;
  const Value crossings =
      Value::array(std::span(path.crossings, path.crossing_count), [](const coverbake_crossing& crossing) {
        return Value::dictionary({{"kind", kCrossings.at(crossing.kind)},
                                  {"corner", crossing.corner},
                                  {"enter", crossing.enter},
                                  {"exit", crossing.exit},
                                  {"object", crossing.object}});
      });
  return Value::dictionary({{"status", path.status},
                            {"length", path.length},
                            {"corners", Value::vectors({path.corners, path.corner_count})},
                            {"crossings", crossings},
                            {"exposed", route->exposed},
                            {"reached", route->reached != 0},
                            {"limited", route->limited != 0}});
}

Value toValue(const coverbake_link_detail& detail) {
  return Value::dictionary({{"from", detail.link.from},
                            {"to", detail.link.to},
                            {"cost", detail.link.cost},
                            {"one_way", detail.link.one_way != 0},
                            {"half_width", detail.half_width},
                            {"kind", detail.kind}});
}

Value toValue(const char* status, coverbake_vec3 end) {
  return Value::dictionary({{"status", status}, {"position", end}});
}

}  // namespace coverbake::godot
