// The ready tactics, and the words for what a query gives.
#include "coverbake/query.hpp"

namespace coverbake {
namespace {

constexpr float kWorthMoving = 2;     // Metres toward or away from the threats.
constexpr float kWorthFlanking = 30;  // Degrees.
constexpr float kCloseQuarters = 4;   // Metres. An attack stops this far from a threat.

}  // namespace

CoverQuery makeQuery(Tactic tactic, Vec3 from, std::span<const Vec3> threats) {
  CoverQuery query{from, threats};
  Needs& needs = query.needs;
  Weights& weights = query.weights;
  switch (tactic) {
    case Tactic::takeCover:
      break;
    case Tactic::defend:
      weights.offCenter = -5;
      weights.protection = 2;
      weights.travel = -0.5F;
      break;
    case Tactic::advance:
      needs.minAdvance = kWorthMoving;
      needs.minRange = kCloseQuarters;
      weights.advance = 4;
      break;
    case Tactic::flank:
      needs.shot = true;
      needs.minFlank = kWorthFlanking;
      needs.minRange = kCloseQuarters;
      weights.flank = 4;
      weights.exposure = -3;
      break;
    case Tactic::retreat:
      query.shotsFirst = false;
      needs.maxAdvance = -kWorthMoving;
      weights.shot = 0.5F;
      weights.advance = -4;
      weights.protection = 2;
      weights.exposure = -3;
      break;
  }
  return query;
}

CoverQuery makeSearchQuery(Vec3 lastSeen, std::span<const Vec3> watchers, float metres) {
  constexpr std::size_t kHidingPlaces = 8;
  CoverQuery query{
      .from = lastSeen, .threats = watchers, .radius = metres, .count = kHidingPlaces, .shotsFirst = false};
  query.needs.maxPath = metres;
  query.sightCost = kSightCost;
  query.weights = {.shot = 0, .certainty = 1, .protection = 0, .exposure = 0, .crowding = 0, .held = 0, .favour = 0};
  return query;
}

std::string_view toString(Refuge refuge) {
  constexpr std::array<std::string_view, 3> kWords{"cover", "partial", "open"};
  return kWords[static_cast<std::size_t>(refuge)];
}

std::string_view toString(Tactic tactic) {
  constexpr std::array<std::string_view, 5> kWords{"take-cover", "defend", "advance", "flank", "retreat"};
  return kWords[static_cast<std::size_t>(tactic)];
}

std::string_view toString(CoverStatus status) {
  constexpr std::array<std::string_view, 8> kWords{"found",      "none-suitable",     "none-in-radius",
                                                   "not-loaded", "start-off-navmesh", "invalid",
                                                   "next-best",  "search-limit"};
  return kWords[static_cast<std::size_t>(status)];
}

std::string_view toString(Rejection rejection) {
  constexpr std::array<std::string_view, kRejections> kWords{"kind",      "position",    "destroyed",    "weak",
                                                             "claimed",   "occupied",    "exposed",      "no-shot",
                                                             "criterion", "unreachable", "unsafe-route", "endangered"};
  return kWords[static_cast<std::size_t>(rejection)];
}

}  // namespace coverbake
