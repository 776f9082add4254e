#include "coverbake/settings.hpp"

#include <fmt/core.h>

#include <set>

#include "classify/rules.hpp"
#include "core/bodies.hpp"
#include "core/body_metrics.hpp"
#include "corrections/corrections.hpp"

namespace coverbake {
namespace {

constexpr float kMaxYaw = 360;  // Degrees.
constexpr std::size_t kMostBodies = 16;

void require(bool holds, const std::string& message, std::string help = "") {
  if (!holds) throw Failure(Failure::Blame::settings, {"bad-setting", message, std::move(help)});
}

void inRange(const std::string& name, float value, float low, float high) {
  require(value >= low && value <= high, fmt::format("{} is {}, but must be from {} to {}", name, value, low, high));
}

void inWorld(const std::string& name, Vec3 place) {
  for (const float part : {place.x, place.y, place.z})
    inRange("a coordinate of " + name, part, -kMaxCoordinate, kMaxCoordinate);
}

void knownSurface(const std::string& name, const std::optional<std::string>& surface, const Settings& settings) {
  require(!surface || findSurface(*surface, settings) != nullptr,
          fmt::format("{} names the surface '{}', which is not defined", name, surface.value_or("")),
          fmt::format(R"(use one of {}; or define it under "surfaces")", surfaceNames(settings)));
}

void tagsAreNamed(const std::string& name, const std::vector<std::string>& tags) {
  require(std::ranges::none_of(tags, &std::string::empty), name + " has an empty tag");
}

/// Calls `check(name, item)` for each item of a list.
template <class Item, class Check>
void each(std::string_view list, const std::vector<Item>& items, const Check& check) {
  for (std::size_t i = 0; i < items.size(); ++i) check(fmt::format("{}[{}]", list, i), items[i]);
}

/// Checks the game's own measures, each against the body and the measures before it.
void validateMeasures(const std::string& name, const Body& body) {
  const BodyMetrics metrics(body);
  const auto check = [&](std::string_view key, std::optional<float> metres, float least, float most,
                         std::string_view why) {
    require(!metres || (*metres >= least && *metres <= most),
            fmt::format("{}.{} is {}, but must be from {:.3g} to {:.3g}: {}", name, key, metres.value_or(0), least,
                        most, why));
  };
  const float lowest = body.height / 10;
  constexpr float kWidestInRadii = 5;
  check("crouch", body.crouch, 2 * lowest, body.height, "a crouched body is no taller than a standing one");
  check("prone", body.prone, lowest, metrics.crouchTop - lowest / 2, "a prone body is lower than a crouched one");
  check("standoff", body.standoff, body.radius, kWidestInRadii * body.radius,
        "the body must fit beside its wall, and stay near it");
  check("lean", body.lean, body.radius, kWidestInRadii * body.radius,
        "a muzzle leans out past the body, and stays within its reach");
  check("min_width", body.minWidth, 0, metrics.widthCap, "cover is measured no wider");
  check("high", body.high, metrics.crouchTop, 2 * body.height, "high cover is no lower than the crouched body");
  if (body.low) {
    const auto [least, most] = *body.low;
    check("low[1]", most, metrics.crouchTop, metrics.highCover,
          "low cover hides the crouched body, and is no higher than high cover");
    check("low[0]", least, 0, most, "the lesser height comes first");
  }
  const float tallestLow = body.low ? (*body.low)[0] : 0;
  check("standing_muzzle", body.standingMuzzle, std::max(metrics.crouchTop, tallestLow), body.height + lowest,
        "a standing body fires over the crouched one, and over low cover");
  check("crouched_muzzle", body.crouchedMuzzle, lowest, metrics.aim, "it is no higher than the standing muzzle");
  check("wade", body.wade, 0, kMaxCoordinate, "it is a depth");
  constexpr float kHighestLedgeInHeights = 20;
  for (const auto& [key, ledge] : {std::pair{"drop", body.drop}, {"mantle", body.mantle}})
    check(key, ledge, 0, kHighestLedgeInHeights * body.height, "it is the height of a ledge");
  require(!body.proneMuzzle || body.prone, name + " has a prone_muzzle, but does not lie down", "set its prone too");
  check("prone_muzzle", body.proneMuzzle, lowest / 2, metrics.crouchedAim, "it is no higher than the crouched muzzle");
}

void validateBodies(const Settings& settings) {
  require(!settings.bodies.empty() && settings.bodies.size() <= kMostBodies,
          fmt::format("there must be from 1 to {} bodies", kMostBodies));
  std::set<std::string> names;
  for (const Body& body : settings.bodies) {
    require(!body.name.empty() && names.insert(body.name).second,
            fmt::format("each body needs a name of its own, but one is '{}'", body.name));
    const std::string name = "bodies." + body.name;
    inRange(name + ".radius", body.radius, 0.05F, 3);
    inRange(name + ".height", body.height, 0.2F, 20);
    inRange(name + ".climb", body.climb, 0, body.height);
    inRange(name + ".slope", body.slope, 1, 85);
    validateMeasures(name, body);
    // Spacing is settled between neighbouring tiles.
    inRange("spacing", settings.spacing, 0.5F, std::min(20.0F, std::floor(60 / body.radius) / 10));
  }
}

/// Checks what a placed point and a placed override have in common.
void validatePlace(const std::string& name, const auto& correction, Vec3 position, const Settings& settings) {
  inWorld(name + ".position", position);
  const Vec3 facing = correction.facing;
  require(isFinite(facing) && (facing == Vec3{} || length(flat(facing)) > 0),
          name + ".facing must point sideways, toward the cover");
  require(findBody(settings.bodies, correction.body).has_value(),
          fmt::format("{} names the body '{}', which is not defined", name, correction.body));
  if (const std::optional<Anchor>& anchor = correction.anchor) {
    inWorld(name + ".anchor.center", anchor->box.center);
    inWorld(name + ".anchor.size", anchor->box.size / 2);
    inWorld(name + ".anchor.landmark", anchor->landmark);
    inRange(name + ".anchor.yaw", anchor->box.yaw, -kMaxYaw, kMaxYaw);
  }
}

void validateCorrections(const Settings& settings) {
  each("zones", settings.zones, [](const std::string& name, const Zone& zone) {
    require(!zone.bounds.empty(), name + " is empty: its min must not be past its max");
    inRange(name + ".yaw", zone.yaw, -kMaxYaw, kMaxYaw);
    inRange(name + ".cost", zone.cost, 1, kMaxGroundCost);
    inRange(name + ".favour", zone.favour, -kMostFavour, kMostFavour);
    tagsAreNamed(name, zone.tags);
  });
  each("points", settings.points, [&](const std::string& name, const ManualPoint& point) {
    validatePlace(name, point, point.position, settings);
    tagsAreNamed(name, point.tags);
  });
  each("overrides", settings.overrides, [&](const std::string& name, const Override& change) {
    if (change.position) validatePlace(name, change, *change.position, settings);
    require(change.position || !change.anchor, name + " has an anchor, and so needs a position");
    knownSurface(name, change.surface, settings);
    inRange(name + ".protection", change.protection.value_or(0), 0, 1);
    inRange(name + ".favour", change.favour.value_or(0), -kMostFavour, kMostFavour);
    tagsAreNamed(name, change.tags);
  });
  baker::customTagsOf(settings, {});
}

}  // namespace

void validate(const Settings& settings) {
  validateBodies(settings);
  inRange("min_shelter", settings.minShelter, 0, 1);
  inRange("min_island_area", settings.minIslandArea, 0, 1e6F);
  inRange("sight_range", settings.sightRange, 5, 500);
  inRange("dig_cost", settings.digCost, 1, 10'000);
  for (const Surface& surface : settings.surfaces) {
    require(!surface.name.empty() && findSurface(surface.name, settings) == &surface,
            fmt::format("each surface needs a name of its own, but one is '{}'", surface.name));
    inRange("surfaces." + surface.name + ".protection", surface.protection, 0, 1);
    inRange("surfaces." + surface.name + ".thickness", surface.thickness, 0, 100);
  }
  each("rules", settings.rules, [&](const std::string& name, const Rule& rule) {
    knownSurface(name, rule.surface, settings);
    inRange(name + ".health", rule.health.value_or(0), 0, kInfinity);
    inRange(name + ".cost", rule.cost.value_or(1), 1, kMaxGroundCost);
    inRange(name + ".favour", rule.favour.value_or(0), -kMostFavour, kMostFavour);
    tagsAreNamed(name, rule.tags);
  });
  each("seeds", settings.seeds, inWorld);
  each("links", settings.links, [](const std::string& name, const Link& link) {
    inWorld(name + ".from", link.from);
    inWorld(name + ".to", link.to);
    inRange(name + ".cost", link.cost, 0, 1e6F);
    require(!link.kind.empty(), name + ".kind is empty", R"(give it a word, such as "ladder", or leave it out)");
    require(link.halfWidth == Vec3{}, name + " has a width, which only the links that the bake finds can have");
  });
  validateCorrections(settings);
}

}  // namespace coverbake
