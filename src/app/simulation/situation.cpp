#include "simulation/situation.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/bodies.hpp"
#include "core/tiles.hpp"
#include "runtime/obstacle.hpp"
#include "support/choices.hpp"
#include "support/text.hpp"

namespace coverbake::app::inline simulation {
namespace {

/// Reads two vectors, and a last number that is `fallback` if it is left out.
std::tuple<Vec3, Vec3, float> parseShape(const std::string& name, std::string_view text, std::string_view form,
                                         std::optional<float> fallback) {
  std::vector<float> numbers;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find(',', start), text.size());
    parseValue(name, text.substr(start, end - start), numbers);
    start = end + 1;
  }
  if (numbers.size() == 6 && fallback) numbers.push_back(*fallback);
  if (numbers.size() != 7) throw wrongOption(fmt::format("{} needs {}, not `{}`", name, form, text));
  return {{numbers[0], numbers[1], numbers[2]}, {numbers[3], numbers[4], numbers[5]}, numbers[6]};
}

void checkShapes(std::string_view name, std::string_view text, const Obstacles& shapes) {
  if (!runtime::isValid(shapes))
    throw wrongOption(fmt::format("{} {} has a size below zero, or is too far from the origin", name, text));
}

}  // namespace

void declareCapsules(Options& options, const std::string& name, std::vector<Capsule>& capsules, std::string help) {
  const auto take = [name, &capsules](std::string_view text) {
    const auto [a, b, radius] = parseShape(name, text, "two ends and a radius: x,y,z,x,y,z,r", std::nullopt);
    capsules.push_back({a, b, radius});
    checkShapes(name, text, {.capsules = capsules});
  };
  options.custom(name, "A,B,RADIUS", take, std::move(help)).repeats = Option::Repeats::collect;
}

void Situation::declare(Options& options) {
  options.value("--body", "NAME", body, "Which of the baked bodies asks. The first by default");
  const auto take = [this](std::string_view text) {
    const auto [center, size, yaw] = parseShape("--box", text, "a centre, a size and maybe a yaw: x,y,z,x,y,z,deg", 0);
    boxes.push_back({center, size, yaw});
    checkShapes("--box", text, {.boxes = boxes});
  };
  options.custom("--box", "CENTER,SIZE[,YAW]", take, "An obstacle that the bake did not know of. Repeats").repeats =
      Option::Repeats::collect;
  declareCapsules(options, "--capsule", capsules, "Another obstacle, such as a character. Repeats");
}

std::uint8_t bodyIndex(const World& world, const std::string& name) {
  if (const auto index = findBody(world.bodies(), name)) return *index;
  throw wrongOption(fmt::format("no body named `{}` was baked", name), "the bodies are " + bodyNames(world.bodies()));
}

void checkPlace(std::string_view option, Vec3 place) {
  if (!inRange(place))
    throw wrongOption(fmt::format("{} is further from the origin than any level reaches", option), "give it in metres");
}

std::string describe(const World& world, const Choice& choice) {
  const Point& point = *choice.point;
  const std::string_view object = world.name(point.object);
  return fmt::format("{} cover{} at {}, {:.1f} m away, {}", toString(point.type),
                     object.empty() ? "" : " behind " + printable(object), toText(point.position), choice.pathLength,
                     choice.side ? fmt::format("with a shot by {}", actionName(choice.action)) : "with no shot");
}

std::string describeScore(const Choice& choice) {
  std::vector<std::string> parts;
  for (const Term& term : choice.terms) parts.push_back(fmt::format("{} {:+.2f}", term.name, term.score));
  return joined(parts, ", ");
}

std::string describeNoCover(const Answer& answer, const CoverQuery& query) {
  if (answer.status == CoverStatus::noneInRadius) return fmt::format("there is no point within {} m", query.radius);
  if (answer.status == CoverStatus::startOffNavmesh) return std::string(describe(PathStatus::startOffNavmesh));
  if (answer.status != CoverStatus::noneSuitable) return fmt::format("the query is {}", toString(answer.status));
  constexpr std::array<std::string_view, kRejections> kWhy{
      "of the wrong kind", "out of position",   "destroyed",           "too weak",
      "claimed",           "under an obstacle", "in a threat's sight", "without a shot",
      "filtered out",      "out of reach",      "past a line of fire"};
  std::vector<std::string> parts;
  for (std::size_t i = 0; i < kRejections; ++i)
    if (answer.rejected[i] > 0) parts.push_back(fmt::format("{} {}", withCommas(answer.rejected[i]), kWhy[i]));
  return fmt::format("no point within {} m will do: {}", query.radius, joined(parts, ", "));
}

std::string_view describe(PathStatus status) {
  switch (status) {
    case PathStatus::reached:
      return "the goal is reached";
    case PathStatus::unreachable:
      return "no ground leads to the goal";
    case PathStatus::blocked:
      return "obstacles block the way";
    case PathStatus::notLoaded:
      return "the way leaves the region that was loaded";
    case PathStatus::searchLimit:
      return "the search gave up";
    case PathStatus::startOffNavmesh:
      return "the start is off the navmesh";
    case PathStatus::goalOffNavmesh:
      return "the goal is off the navmesh";
    case PathStatus::invalid:
      break;
  }
  return "a place is out of range";
}

}  // namespace coverbake::app::inline simulation
