#include "simulation/situation.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/bodies.hpp"
#include "core/world_data.hpp"
#include "files/baked_json.hpp"
#include "runtime/obstacle.hpp"
#include "support/choices.hpp"

namespace coverbake::app::inline simulation {
namespace {

/// Declares an option that repeats, and whose value is `count` numbers with commas between. The last of them may be
/// left out, and are then taken from the end of `defaults`. `take` gives false if the numbers are out of range.
void declareNumbers(Options& options, const std::string& name, const std::string& placeholder, std::string_view form,
                    std::size_t count, std::vector<float> defaults, std::function<bool(const std::vector<float>&)> take,
                    std::string help) {
  auto parse = [name, form, count, defaults = std::move(defaults), take = std::move(take)](std::string_view text) {
    std::vector<float> numbers;
    for (std::size_t start = 0; start <= text.size();) {
      const std::size_t end = std::min(text.find(',', start), text.size());
      parseValue(name, text.substr(start, end - start), numbers);
      start = end + 1;
    }
    if (numbers.size() > count || numbers.size() + defaults.size() < count)
      throw wrongOption(fmt::format("{} needs {}, not `{}`", name, form, text));
    numbers.insert(numbers.end(), defaults.end() - static_cast<std::ptrdiff_t>(count - numbers.size()), defaults.end());
    if (!take(numbers))
      throw wrongOption(fmt::format("{} {} has a size below zero, or is too far from the origin", name, text));
  };
  options.custom(name, placeholder, std::move(parse), std::move(help)).repeats = Option::Repeats::collect;
}

Vec3 vectorAt(const std::vector<float>& numbers, std::size_t first) {
  return {numbers[first], numbers[first + 1], numbers[first + 2]};
}

std::vector<NameId> doorsNamed(std::string_view option, const std::vector<std::string>& names, const World& world) {
  std::vector<NameId> doors;
  for (const std::string& name : names)
    if (world.name(doors.emplace_back(nameId(name))).empty())
      throw wrongOption(fmt::format("{} names `{}`, which is not a door", option, name),
                        "make it one with a rule in the config, and bake again");
  return doors;
}

}  // namespace

void declareCapsules(Options& options, const std::string& name, std::vector<Capsule>& capsules, std::string help) {
  const auto take = [&capsules](const std::vector<float>& n) {
    capsules.push_back({vectorAt(n, 0), vectorAt(n, 3), n.back()});
    return runtime::isValid({.capsules = capsules});
  };
  declareNumbers(options, name, "A,B,RADIUS", "two ends and a radius: x,y,z,x,y,z,r", 7, {}, take, std::move(help));
}

void Situation::declareSight(Options& options) {
  const auto takeBox = [this](const std::vector<float>& n) {
    boxes_.push_back({vectorAt(n, 0), vectorAt(n, 3), n.back()});
    return runtime::isValid({boxes_});
  };
  declareNumbers(options, "--box", "CENTER,SIZE[,YAW]", "a centre, a size and maybe a yaw: x,y,z,x,y,z,deg", 7, {0},
                 takeBox, "A solid thing that the bake did not know of, such as a truck. Repeats");
  const auto takeHit = [this](std::string_view text) {
    const std::size_t sign = text.rfind('=');
    float amount = 0;
    if (sign != std::string_view::npos) parseValue("--damage", text.substr(sign + 1), amount);
    if (amount <= 0) throw wrongOption(fmt::format("--damage needs a name, `=` and an amount above 0, not `{}`", text));
    hits_.emplace_back(text.substr(0, sign), amount);
  };
  options.custom("--damage", "OBJECT=AMOUNT", takeHit, "Damage an object first. Repeats").repeats =
      Option::Repeats::collect;
  options.value("--open-door", "OBJECT", openDoorNames_, "A door that stands open, and so stops no sight. Repeats");
}

void Situation::declare(Options& options) {
  const auto takeThreat = [this](const std::vector<float>& n) {
    checkPlace("--threat", threats_.emplace_back(vectorAt(n, 0)));
    const ThreatDetail& detail = threatDetails_.emplace_back(ThreatDetail{n[3], n[4]});
    return detail.weight >= 0 && detail.doubt >= 0 && detail.doubt <= kMaxCoordinate;
  };
  declareNumbers(options, "--threat", "X,Y,Z[,WEIGHT[,DOUBT]]", "three numbers, x,y,z, and maybe a weight and a doubt",
                 5, {ThreatDetail{}.weight, ThreatDetail{}.doubt}, takeThreat,
                 "A threat's eye. Repeats; the main one comes first");
  options.value("--body", "NAME", bodyName_, "Which of the baked bodies asks. The first by default");
  declareSight(options);
  declareCapsules(options, "--capsule", capsules_, "An obstacle that hides nobody, such as a character. Repeats");
  const auto takeDanger = [this](const std::vector<float>& n) {
    dangers_.push_back({vectorAt(n, 0), n.back()});
    return runtime::isValid({.dangers = dangers_});
  };
  declareNumbers(options, "--danger", "X,Y,Z,RADIUS", "a centre and a radius: x,y,z,r", 4, {}, takeDanger,
                 "A sphere to keep out of, or to leave by the shortest way. Repeats");
  options.value("--lock-door", "OBJECT", lockedDoorNames_, "A door that may not be used. Repeats");
  options.value("--lock-link", "N", linkNumbers_,
                "A link that may not be used, counted from 0 in the baked JSON. Repeats");
  options.value("--max-steps", "N", maxSteps_, "A limit on the work, as a game would set")
      .between(1, std::numeric_limits<std::uint32_t>::max());
}

void Situation::resolve(const World& world) {
  body_ = bodyIndex(world, bodyName_);
  damage_ = {};
  for (const auto& [object, amount] : hits_) {
    if (std::isinf(damage_.health(world, nameId(object))))
      throw wrongOption(fmt::format("--damage names `{}`, which is not an object with health", object),
                        "give it health with a rule in the config, and bake again");
    damage_.apply(world, nameId(object), amount);
  }
  lockedDoors_ = doorsNamed("--lock-door", lockedDoorNames_, world);
  openDoors_ = doorsNamed("--open-door", openDoorNames_, world);
  lockedLinks_.clear();
  const std::vector<ListedLink> links = linkNumbers_.empty() ? std::vector<ListedLink>{} : listedLinks(world);
  for (const std::size_t number : linkNumbers_) {
    if (number >= links.size())
      throw wrongOption(fmt::format("--lock-link names link {}, but the file has {}", number, links.size()));
    lockedLinks_.push_back(*links[number].link);
  }
}

std::uint8_t bodyIndex(const World& world, const std::string& name) {
  if (const auto index = findBody(world.bodies(), name)) return *index;
  throw wrongOption(fmt::format("no body named `{}` was baked", name), "the bodies are " + bodyNames(world.bodies()));
}

Bounds reaching(Bounds region, std::span<const Vec3> places) {
  for (const Vec3 place : places) region.add(place);
  return region;
}

void needSight(const World& world, std::string_view feature) {
  if (world.data().version > 1) return;
  throw Failure(Failure::Blame::input,
                {"cover-file-version",
                 fmt::format("{} needs a file of format version 2 or later, and this is version 1", feature),
                 "bake the level again with this version of coverbake"});
}

}  // namespace coverbake::app::inline simulation
