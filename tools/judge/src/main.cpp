// The judge's command line. A request comes as JSON on standard input, and the answer goes to standard output.
// `answer` lists the commands, and programs.py calls them.
#include <iostream>
#include <nlohmann/json.hpp>

#include "baseline.hpp"
#include "chances.hpp"
#include "fights.hpp"
#include "routes.hpp"
#include "score.hpp"

using nlohmann::json;

template <>
struct nlohmann::adl_serializer<glm::vec3> {
  static void to_json(json& out, const glm::vec3& v) { out = {v.x, v.y, v.z}; }
  static void from_json(const json& in, glm::vec3& v) {
    v = {in.at(0).get<float>(), in.at(1).get<float>(), in.at(2).get<float>()};
  }
};

namespace judge {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Flaw, position, what)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Score, points, truePoints, thin, stacked, lowSpots, lowFound, cornerSpots,
                                   cornersFound, flaws)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Fight, from, eyes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Chance, fight, place)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Pose, feet, facing)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Stance, pose, muzzles)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SightLine, from, to, isClear)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Route, from, to, eye, bestCost, shortestCost)

// A point has the fields that coverbake's JSON gives it.
void to_json(json& out, const Point& point) {
  out = {{"position", point.pose.feet}, {"facing", point.pose.facing}, {"type", point.type},
         {"height", point.height},      {"material", point.material},  {"fire", json::object()}};
  for (const Muzzle& muzzle : point.muzzles) out["fire"][nameOf(muzzle.side)] = muzzle.position;
}

void from_json(const json& in, Point& point) {
  point = {{in.at("position").get<vec3>(), in.at("facing").get<vec3>()},
           in.at("type").get<std::string>(),
           in.at("height").get<float>(),
           in.at("material").get<std::string>()};
  const json& fire = in.at("fire");
  for (Side side : kSides) {
    if (fire.contains(nameOf(side))) point.muzzles.push_back({side, fire[nameOf(side)].get<vec3>()});
  }
}

namespace {

/// Each fight carries the `stance` that was chosen, which is null if there was no answer.
json judgeFights(const Level& level, const json& fights, float crouch) {
  const Rays rays(level);
  int answered = 0;
  int hidden = 0;
  for (const json& entry : fights) {
    if (entry.at("stance").is_null()) continue;
    ++answered;
    hidden += hides(rays, entry.at("stance").get<Stance>(), entry.get<Fight>(), crouch);
  }
  return {{"answered", answered}, {"hidden", hidden}};
}

/// Gives a word for each chance, which carries its `stance` as a fight does.
json judgeChances(const Level& level, const json& chances, float crouch) {
  const Rays rays(level);
  const auto verdictOn = [&](const json& entry) {
    if (entry.at("stance").is_null()) return "unanswered";
    const auto chance = entry.get<Chance>();
    const auto stance = entry.at("stance").get<Stance>();
    if (!hides(rays, stance, chance.fight, crouch)) return "seen";
    if (!hasShot(rays, stance, chance.fight)) return "no shot";
    return isNear(stance, chance) ? "near" : "far";
  };
  json verdicts = json::array();
  for (const json& entry : chances) verdicts.push_back(verdictOn(entry));
  return verdicts;
}

/// Each route carries the `corners` of the path that was found. A path that fails costs what the shortest way does.
json judgeRoutes(const Level& level, const json& routes) {
  const Rays rays(level);
  float cost = 0;
  float bestCost = 0;
  int failed = 0;
  for (const json& entry : routes) {
    const auto route = entry.get<Route>();
    const auto walked = costOfPath(rays, route, entry.at("corners").get<std::vector<vec3>>());
    failed += !walked;
    cost += walked.value_or(route.shortestCost);
    bestCost += route.bestCost;
  }
  return {{"routes", routes.size()}, {"failed", failed}, {"cost", cost}, {"bestCost", bestCost}};
}

json answer(const std::string& command, const json& request) {
  const Level level =
      readLevel(request.at("level").get<std::string>(), request.value("scale", 1.0F), request.value("up", "y") == "z");
  const float crouch = request.value("crouch", human::kCrouch);
  const auto points = [&] { return request.at("points").get<std::vector<Point>>(); };
  const auto count = [&] { return request.at("count").get<size_t>(); };

  if (command == "baseline") return {{"points", bakeBaseline(level, crouch)}};
  if (command == "score") return scorePoints(level, points(), crouch);
  if (command == "stage-fights") return stageFights(level, count());
  if (command == "judge-fights") return judgeFights(level, request.at("fights"), crouch);
  if (command == "stage-chances") return stageChances(level, crouch, count());
  if (command == "judge-chances") return judgeChances(level, request.at("chances"), crouch);
  if (command == "stage-sight") return stageSightLines(level, count());
  if (command == "stage-routes") return stageRoutes(level, count());
  if (command == "judge-routes") return judgeRoutes(level, request.at("routes"));
  if (command == "turn") {
    writeTurned(level, request.at("output").get<std::string>(), request.at("degrees").get<float>());
    return json::object();
  }
  throw std::runtime_error("there is no command " + command);
}

}  // namespace
}  // namespace judge

int main(int argc, char** argv) try {
  if (argc != 2) {
    std::cerr << "usage: judge COMMAND < REQUEST.json\nMost work is easier through tools/judge/figures.\n";
    return 2;
  }
  std::cout << judge::answer(argv[1], json::parse(std::cin)).dump(-1, ' ', false, json::error_handler_t::replace)
            << '\n';
} catch (const std::exception& error) {
  std::cerr << "judge: " << error.what() << '\n';
  return 1;
}
